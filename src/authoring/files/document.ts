import { isAlias, isMap, isScalar, isSeq, LineCounter, type Pair, type ParsedNode, type Scalar } from 'yaml'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { decodeFile, type FileSource } from './decode.ts'
import { isMergeKey, type Parsed, parse } from './parse.ts'
import { advised, FileError, type FileProblem, type Finding } from './problem.ts'

/** Problems of one severity that are located. The rest are counted. */
const MAX_PROBLEMS = 200

export type { FileSource }

type Range = readonly [number, number]
type ParsedPair = Pair<ParsedNode, ParsedNode | null>

/** A file's plain value, with the way back from a place in that value to a line and column. */
export class LocatedDocument {
  readonly file: string
  /** Without a byte order mark, and with `\n` for each line end. */
  readonly text: string
  readonly parsed: Parsed
  /** A tree of plain objects, lists and scalars. Any key may be a user's name, so look up with `Object.hasOwn`. */
  readonly value: Record<string, unknown>
  private readonly lines = new LineCounter()

  /** Throws a `FileError` unless the source is one object in JSON or YAML, within the limits. */
  constructor(source: FileSource, file: string) {
    this.file = file
    this.lines.addNewLine(0)
    const refuse = (at: number, message: string) => new FileError([this.at([at, at + 1], [], { message })])
    this.text = decodeFile(source, file)
    for (const { index } of this.text.matchAll(/\n/g)) this.lines.addNewLine(index + 1)

    this.parsed = parse(this.text)
    const { value, flaws } = this.parsed
    if (flaws.length > 0) {
      const kept = flaws.slice(0, MAX_PROBLEMS)
      throw new FileError(kept.map(({ at, path, message }) => this.at([at, at + 1], path, { message })))
    }
    if (value === null) throw refuse(0, 'the file is empty.')
    if (!isRecord(value))
      throw refuse(0, `expected keys such as "id: name", but the file holds ${kindOf(value)}.`)
    this.value = value
  }

  /** Gives each finding its position and nearest name. The result is in the order of the file. */
  locate(findings: readonly Finding[], severity: FileProblem['severity'] = 'error'): FileProblem[] {
    const problems = findings
      .slice(0, MAX_PROBLEMS)
      .map((finding) => this.at(this.rangeOf(finding), finding.place, advised(finding), severity))
      .sort((a, b) => a.range[0] - b.range[0])
    const end = this.text.length
    const message = `and ${findings.length - MAX_PROBLEMS} more.`
    if (findings.length > MAX_PROBLEMS) problems.push(this.at([end, end], [], { message }, severity))
    return problems
  }

  /** Throws one `FileError` with all the findings, if there are any. */
  refuse(findings: readonly Finding[]): void {
    if (findings.length > 0) throw new FileError(this.locate(findings))
  }

  private at(
    range: Range,
    path: Place,
    words: Pick<FileProblem, 'message' | 'nearest'>,
    severity: FileProblem['severity'] = 'error',
  ): FileProblem {
    const { line, col } = this.lines.linePos(range[0])
    return { severity, file: this.file, line, column: col, range, path, ...words }
  }

  /** A place that the file lacks gives the deepest one that it has. */
  private rangeOf({ place, unknown, span }: Finding): Range {
    let node = this.parsed.yaml?.contents ?? null
    let key: ParsedNode | null = null
    for (const step of place) {
      const pair = this.pairOf(node, String(step))
      const item = isSeq(node) ? (node.items[Number(step)] as ParsedNode | undefined) : undefined
      if (!pair && !item) break
      key = pair?.key ?? null
      node = this.resolved(pair ? pair.value : (item ?? null))
    }
    const aboutKey = unknown !== undefined && isScalar(key) && key.value === unknown.name && !span
    if (isScalar(node) && node.range[0] < node.range[1] && !aboutKey) {
      if (!span) return [node.range[0], node.range[1]]
      const from = this.offsetIn(node, span[0])
      return [from, Math.max(from, this.offsetIn(node, span[1] - 1)) + 1]
    }
    const [start, end] = (key ?? node)?.range ?? [0, 0]
    const lineEnd = this.text.indexOf('\n', start)
    return [start, lineEnd < 0 ? end : Math.min(end, lineEnd)]
  }

  private resolved(node: ParsedNode | null): ParsedNode | null {
    return isAlias(node) ? (this.parsed.aliased.get(node) ?? null) : node
  }

  private pairOf(node: ParsedNode | null, name: string): ParsedPair | undefined {
    if (!isMap(node)) return undefined
    const pairs = node.items as ParsedPair[]
    const own = pairs.find(({ key }) => isScalar(key) && key.value === name)
    if (own) return own
    return pairs
      .filter(({ key }) => isMergeKey(key))
      .map(({ value }) => this.resolved(value))
      .flatMap((merged) => (isSeq(merged) ? (merged.items as ParsedNode[]) : [merged]))
      .map((merged) => this.pairOf(this.resolved(merged), name))
      .find(Boolean)
  }

  /** Where a character of a scalar's value was written, past quotes, escapes and folded lines. */
  private offsetIn(node: Scalar.Parsed, index: number): number {
    const value = String(node.value)
    const [start, end] = node.range
    let at = node.type?.startsWith('BLOCK') ? this.text.indexOf('\n', start) : start
    if (node.type?.startsWith('QUOTE')) at++
    for (let i = 0; i < value.length && at < end; i++) {
      if (/\s/.test(value[i])) continue
      while (at < end && /\s/.test(this.text[at])) at++
      const escaped = node.type === 'QUOTE_DOUBLE' && this.text[at] === '\\'
      if (escaped && 'nt\n'.includes(this.text[at + 1])) {
        at += 2
        i--
      } else if (i >= index) break
      else if (escaped) at += this.text[at + 1] === 'u' ? 6 : 2
      else at += node.type === 'QUOTE_SINGLE' && value[i] === "'" ? 2 : 1
    }
    return Math.min(at, end)
  }
}

const kindOf = (value: unknown): string => (Array.isArray(value) ? 'a list' : 'plain text')

/** Any JSON or YAML file of keys as plain data, read as a machine file is. Throws a `FileError`. */
export function parseFile(source: FileSource, file = 'file'): Record<string, unknown> {
  return new LocatedDocument(source, file).value
}
