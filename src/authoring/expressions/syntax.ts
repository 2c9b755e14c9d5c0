// jsep parses; this file adds where each node was written, which jsep does not keep.
import jsep from 'jsep'
import type { Finding } from '../files/problem.ts'

/** Characters. It also bounds how deep the parser and the closures recurse. */
const MAX_LENGTH = 1000

export type Span = readonly [from: number, to: number]

export type Node = { span?: Span } & (
  | { type: 'Literal'; value: unknown }
  | { type: 'Identifier'; name: string }
  | { type: 'MemberExpression'; computed: boolean; optional?: boolean; object: Node; property: Node }
  | { type: 'CallExpression'; callee: Node; arguments: Node[] }
  | { type: 'UnaryExpression'; operator: string; argument: Node }
  | { type: 'BinaryExpression'; operator: string; left: Node; right: Node }
  | { type: 'ConditionalExpression'; test: Node; consequent: Node; alternate: Node }
  | { type: 'ThisExpression' | 'ArrayExpression' | 'SequenceExpression' }
)

/** What is wrong with an expression. It is thrown while compiling, and caught where the place is known. */
export class ExpressionError extends Error {
  readonly span: Span
  readonly unknown: Finding['unknown']

  constructor(at: Node | Span, message: string, unknown?: Finding['unknown']) {
    super(message)
    this.span = 'type' in at ? spanOf(at) : at
    this.unknown = unknown
  }
}

export function spanOf(node: Node): Span {
  if (node.span) return node.span
  if (node.type === 'BinaryExpression') return [spanOf(node.left)[0], spanOf(node.right)[1]]
  if (node.type === 'ConditionalExpression') return [spanOf(node.test)[0], spanOf(node.alternate)[1]]
  if (node.type === 'MemberExpression') return [spanOf(node.object)[0], spanOf(node.property)[1]]
  return node.type === 'CallExpression' ? spanOf(node.callee) : [0, 1]
}

interface Parser {
  index: number
  readonly expr: string
  gobbleSpaces(): void
  gobbleExpression(): Node | false
  gobbleToken(): Node | false
  gobbleIdentifier(): Node
}

// A subclass, because jsep's hooks are global and would change the host's own use of it.
const { Jsep } = jsep as unknown as { Jsep: new (text: string) => Parser }

class SpanParser extends Jsep {
  override gobbleToken(): Node | false {
    this.gobbleSpaces()
    const from = this.index
    const node = super.gobbleToken()
    if (node) node.span ??= [from, this.expr.slice(0, this.index).trimEnd().length]
    return node
  }

  override gobbleIdentifier(): Node {
    const from = this.index
    return { ...super.gobbleIdentifier(), span: [from, this.index] }
  }

  expression(): Node {
    const node = this.gobbleExpression()
    if (!node) throw new ExpressionError([this.index, this.index + 1], 'expected a value here.')
    return node
  }

  end(): void {
    const rest = this.expr.slice(this.index)
    if (rest === '') return
    const [word] = /^\w+|^./su.exec(rest) ?? [rest]
    const advice = INSTEAD.get(word) ?? 'Expected an operator or the end'
    throw new ExpressionError([this.index, this.index + word.length], `unexpected "${word}". ${advice}.`)
  }
}

const INSTEAD = new Map([
  ['=', 'Compare with =='],
  ['and', 'Use &&'],
  ['or', 'Use ||'],
  [';', 'Give each assignment an action of its own'],
])

/** jsep takes a no-break or a wide space for a letter. Those inside quotes are left. */
const withPlainSpaces = (text: string): string =>
  text.replace(/(["'])(?:\\.|(?!\1)[^\\])*\1|\s/gs, (match) => (match.length === 1 ? ' ' : match))

function parsed<Result>(text: string, read: (parser: SpanParser) => Result): Result {
  if (text.length > MAX_LENGTH) {
    throw new ExpressionError(
      [0, 1],
      `an expression may have ${MAX_LENGTH} characters. Move the rest into a function.`,
    )
  }
  const parser = new SpanParser(withPlainSpaces(text))
  try {
    const result = read(parser)
    parser.end()
    return result
  } catch (error) {
    const { index, description } = error as { index?: number; description: string }
    if (index === undefined) throw error
    const words = description.trim() === 'Unexpected' ? 'the expression ends too soon' : description
    throw new ExpressionError([index, index + 1], `${words[0].toLowerCase()}${words.slice(1)}.`)
  }
}

export const parseExpression = (text: string): Node => parsed(text, (parser) => parser.expression())

/** `Health.value -= 5` gives the field, and `Health.value - 5` as the value. */
export function parseAssignment(text: string): { field: Node; value: Node } {
  return parsed(text, (parser) => {
    const field = parser.gobbleToken()
    const [sign, operator] = /^([-+*/%]?)=(?!=)/.exec(text.slice(parser.index)) ?? []
    if (!field || sign === undefined) {
      const message = 'an action assigns to a field with = += -= *= /= or %=, as in "Health.value -= 5".'
      throw new ExpressionError([parser.index, parser.index + 1], message)
    }
    parser.index += sign.length
    const right = parser.expression()
    return { field, value: operator ? { type: 'BinaryExpression', operator, left: field, right } : right }
  })
}
