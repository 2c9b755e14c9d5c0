// What the commands do with a file of any kind.
import type { EventDefinition } from '../events/define.ts'
import { graphMachine } from './analysis/graph.ts'
import { type Bindings, tablesOf } from './bindings/bindings.ts'
import { type FileSource, LocatedDocument } from './files/document.ts'
import { type FileKind, type Format, kindOf } from './files/format.ts'
import { FileError, type FileProblem } from './files/problem.ts'
import { buildMachine } from './machine/load.ts'
import { treeFormat } from './tree/index.ts'
import { wiringFormat } from './wiring/file.ts'

const FORMATS: Record<FileKind, Format<Bindings>> = {
  tree: treeFormat,
  wiring: wiringFormat,
  machine: {
    check: (document, bindings) => buildMachine(document, bindings).warn(),
    graph: (document, bindings) => graphMachine(buildMachine(document, bindings).machine),
  },
}

function open(source: FileSource, given: string | Bindings) {
  const bindings = typeof given === 'string' ? { file: given, standIns: true } : given
  tablesOf(bindings)
  const document = new LocatedDocument(source, bindings.file ?? 'file')
  return { document, bindings, format: FORMATS[kindOf(document)] }
}

/**
 * The errors and warnings of a machine, tree or wiring file. Given only the file's name, it takes the names that
 * the host must bind on trust. Given bindings, it checks those too.
 */
export function checkFile<W, Events extends readonly EventDefinition[]>(
  source: FileSource,
  file: string | Bindings<W, Events> = 'file',
): readonly FileProblem[] {
  try {
    const { document, bindings, format } = open(source, file as Bindings)
    return format.check(document, bindings)
  } catch (error) {
    if (error instanceof FileError) return error.problems
    throw error
  }
}

/** A machine, tree or wiring file as Mermaid text. Throws a `FileError` if `checkFile` finds an error. */
export function graphFile<W, Events extends readonly EventDefinition[]>(
  source: FileSource,
  file: string | Bindings<W, Events> = 'file',
): string {
  const { document, bindings, format } = open(source, file as Bindings)
  const errors = format.check(document, bindings).filter(({ severity }) => severity === 'error')
  if (errors.length > 0) throw new FileError(errors)
  return format.graph(document, bindings)
}
