// What every scene offers. The match's own entry is ../index.ts.
export { headless } from './headless.ts'
