export type { FileSource } from './files/document.ts'
export { FileError, type FileProblem, formatProblem } from './files/problem.ts'
