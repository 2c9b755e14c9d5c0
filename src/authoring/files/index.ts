export { type FileSource, LocatedDocument } from './document.ts'
export { checkedFormat, type Format, HEADER_KEYS, headerOf, openDocument } from './format.ts'
export { mermaidText } from './mermaid.ts'
export { FileError, type FileProblem, type Finding } from './problem.ts'
