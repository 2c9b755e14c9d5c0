import type { Place, Problem } from '../../machine/define/problems.ts'
import { BitstateError, listed, shown } from '../../world/error.ts'
import { nearestName } from '../../world/options.ts'

/** A mistake before it is located. */
export interface Finding extends Problem {
  /** Where in the text at `place` it is, for a mistake inside an expression: from, and up to. */
  readonly span?: readonly [number, number]
}

/** One mistake or warning in a file. */
export interface FileProblem {
  readonly severity: 'error' | 'warning'
  readonly file: string
  /** Both count from 1. */
  readonly line: number
  readonly column: number
  /** Offsets from, and up to, in the text without a byte order mark and with `\n` for each line end. */
  readonly range: readonly [number, number]
  /** Keys and list positions from the top of the file. */
  readonly path: Place
  /** What is wrong and how to mend it, the nearest name included. */
  readonly message: string
  /** For a name that does not exist, the valid one most like it, if any is close. */
  readonly nearest?: string
}

/** A problem as one line: `file:line:column: error: path: message`. */
export function formatProblem({ file, line, column, severity, path, message }: FileProblem): string {
  const where = path.length > 0 ? `${path.join('.')}: ` : ''
  return withoutControls(`${file}:${line}:${column}: ${severity}: ${where}${message}`)
}

/** Names come from the file, and must not break a line or drive a terminal. */
export const withoutControls = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** A file that cannot be loaded. Its message has a line for each mistake. */
export class FileError extends BitstateError {
  /** In the order of the file. */
  readonly problems: readonly FileProblem[]

  constructor(problems: readonly FileProblem[]) {
    super(problems.map(formatProblem).join('\n'))
    this.problems = problems
  }
}

/** A longer name gets no suggestion, which bounds the work for a huge one. */
const COMPARED_LENGTH = 80

function nearestOf(name: string, valid: readonly string[]): string | undefined {
  if (name.length > COMPARED_LENGTH) return undefined
  const comparable = valid.filter(({ length }) => length <= COMPARED_LENGTH)
  return valid.find((path) => path.endsWith(`.${name}`)) ?? nearestName(name, comparable)
}

/** A finding's message, with advice on the name that it could not find. */
export function advised({ message, unknown }: Finding): Pick<FileProblem, 'message' | 'nearest'> {
  if (!unknown || unknown.valid.length === 0) return { message }
  const nearest = nearestOf(unknown.name, unknown.valid)
  if (nearest === undefined) return { message: `${message} Valid here: ${listed(unknown.valid)}.` }
  return { message: `${message} Did you mean ${shown(nearest)}?`, nearest }
}
