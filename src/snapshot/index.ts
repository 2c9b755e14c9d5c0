export { checksum } from './checksum.ts'
export { type RestoreOptions, restore } from './restore.ts'
export { snapshot } from './snapshot.ts'
export { trackComponents } from './tracked.ts'
