// What the commands do with a file of any kind, with none of the host's code.
import { graphMachine } from './analysis/graph.ts'
import { type FileSource, LocatedDocument } from './files/document.ts'
import { type FileKind, type Format, kindOf } from './files/format.ts'
import { FileError, type FileProblem } from './files/problem.ts'
import { buildMachine } from './machine/load.ts'
import { treeFormat } from './tree/index.ts'
import { wiringFormat } from './wiring/file.ts'

const FORMATS: Record<FileKind, Format> = {
  tree: treeFormat,
  wiring: wiringFormat,
  machine: {
    check: (document) => buildMachine(document, { standIns: true }).warn(),
    graph: (document) => graphMachine(buildMachine(document, { standIns: true }).machine),
  },
}

const formatOf = (document: LocatedDocument): Format => FORMATS[kindOf(document)]

/** The errors and warnings of a machine, tree or wiring file. Names that the host must bind are taken on trust. */
export function checkFile(source: FileSource, file = 'file'): readonly FileProblem[] {
  try {
    const document = new LocatedDocument(source, file)
    return formatOf(document).check(document)
  } catch (error) {
    if (error instanceof FileError) return error.problems
    throw error
  }
}

/** A machine, tree or wiring file as Mermaid text. Throws a `FileError` if it has an error. */
export function graphFile(source: FileSource, file = 'file'): string {
  const document = new LocatedDocument(source, file)
  const format = formatOf(document)
  const errors = format.check(document).filter(({ severity }) => severity === 'error')
  if (errors.length > 0) throw new FileError(errors)
  return format.graph(document)
}
