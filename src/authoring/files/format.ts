// A file says what it is with `bitstate: tree/1`. One that does not is of version 1, and known by its keys.
import { Problems } from '../../machine/define/problems.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { type FileSource, LocatedDocument } from './document.ts'
import type { FileProblem } from './problem.ts'

/** The newest version of each format. */
const VERSIONS = { machine: 1, tree: 1, wiring: 1 }
export type FileKind = keyof typeof VERSIONS

/** Top-level keys that belong to the file and not to what it defines. */
export const HEADER_KEYS = ['bitstate', '$schema']

/** What `bitstate check` and `bitstate graph` need from a format. `Given` is the host's names, or stand-ins. */
export interface Format<Given = unknown> {
  /** Errors and warnings. It may throw a `FileError` instead. */
  check(document: LocatedDocument, given: Given): readonly FileProblem[]
  /** Mermaid text, of a document in which `check` found no error. */
  graph(document: LocatedDocument, given: Given): string
}

/** The value of the `bitstate` key in a file written today. */
export const headerOf = (kind: FileKind): string => `${kind}/${VERSIONS[kind]}`

const KINDS = Object.keys(VERSIONS) as FileKind[]

/** Throws a `FileError` for a kind or a version that this release cannot read. */
export function kindOf(document: LocatedDocument): FileKind {
  const { bitstate: header, root, wires } = document.value
  if (header === undefined) return root !== undefined ? 'tree' : wires !== undefined ? 'wiring' : 'machine'
  const [, name, version] = /^(\w+)\/([1-9]\d*)$/.exec(typeof header === 'string' ? header : '') ?? []
  const kind = KINDS.find((known) => known === name)
  const problems = new Problems()
  if (!kind)
    problems.unknown(
      ['bitstate'],
      'format',
      String(JSON.stringify(header)).replaceAll('"', ''),
      KINDS.map(headerOf),
    )
  else if (Number(version) > VERSIONS[kind]) {
    problems.add(
      ['bitstate'],
      `this release reads up to ${headerOf(kind)}. Upgrade bitstate to read ${header}.`,
    )
  }
  document.refuse(problems.found)
  return kind ?? 'machine'
}

/** Reads a file that must be of one kind. `file` is its name in errors. Throws a `FileError`. */
export function openDocument(source: FileSource, kind: FileKind, file: string = kind): LocatedDocument {
  const document = new LocatedDocument(source, file)
  const found = kindOf(document)
  if (found === kind) return document
  const message =
    document.value.bitstate === undefined
      ? `this reads as a ${found} file. If it is a ${kind} file, put "bitstate: ${headerOf(kind)}" at its top.`
      : `expected a ${kind} file, but this is a ${found} file.`
  document.refuse([{ place: ['bitstate'], message }])
  return document
}

/** The `format` option of a call that writes a file. */
export function checkedFormat(call: string, format: unknown): 'yaml' | 'json' | undefined {
  if (format === undefined || format === 'yaml' || format === 'json') return format
  throw new BitstateError(`${call}: format must be "yaml" or "json", but is ${shown(format)}.`)
}
