// Text to YAML nodes, and those to plain values. JSON is read as the YAML that it is, so both have positions.
import {
  type Alias,
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type ParsedNode,
  Parser,
  type Scalar,
  type YAMLMap,
} from 'yaml'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord, shown } from '../../world/error.ts'

/** Levels of lists and objects. A machine nested as deep as it may be takes about 70. */
export const MAX_DEPTH = 200
/** Values, and characters of text, that aliases may add to a file. */
const MAX_ALIASED_VALUES = 200_000
const MAX_ALIASED_CHARACTERS = 4_000_000
const TOO_DEEP = `lists and objects may nest ${MAX_DEPTH} deep at most.`
const QUOTE = 'Put text in quotes if it starts with one of ! * & # or holds ": ".'
const CURED_BY_QUOTES = /ALIAS|TAG|BLOCK_AS_IMPLICIT_KEY|BLOCK_IN_FLOW|BAD_SCALAR_START/
/** What pasting leaves in a file, and the parser's own messages do not name. */
const SLIPS: [sign: RegExp, advice: string][] = [
  [/^\s*```/, 'Take away the ``` lines around it.'],
  [/^[ \t]*\/[/*]/m, 'A comment starts with #.'],
  [/(:|^ *)\u00a0/m, 'It has a no-break space where a plain one belongs.'],
]

export interface Flaw {
  readonly at: number
  readonly path: Place
  readonly message: string
}

export interface Parsed {
  readonly yaml: Document.Parsed | null
  readonly value: unknown
  /** The node that each alias stands for. */
  readonly aliased: ReadonlyMap<Alias, ParsedNode>
  readonly flaws: readonly Flaw[]
}

export function parse(text: string): Parsed {
  const refused = (...flaws: Flaw[]): Parsed => ({ yaml: null, value: null, aliased: new Map(), flaws })
  // YAML would read a comment in JSON as part of the next key.
  const comment = /^\s*\{/.test(text) ? /^[ \t]*\/[/*]/m.exec(text) : null
  if (comment)
    return refused({
      at: comment.index,
      path: [],
      message: 'not valid YAML or JSON. A comment starts with #.',
    })
  const parser = new Parser()
  const tokens: CST.Token[] = []
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme))
    if (parser.stack.length > MAX_DEPTH) return refused({ at: parser.offset, path: [], message: TOO_DEEP })
    if (tokens.at(-1)?.type === 'error') break
  }
  tokens.push(...parser.end())
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, stringKeys: true, schema: 'core', merge: false })
  const [yaml, ...others] = composer.compose(tokens, true, text.length)
  const second = others.find(({ contents }) => contents && contents.range[0] < contents.range[1])
  if (second) return refused({ at: second.range[0], path: [], message: 'a file holds one document only.' })
  // What follows a syntax error is mostly its echo.
  const [error] = [...yaml.errors, ...yaml.warnings.filter(({ code }) => CURED_BY_QUOTES.test(code))].sort(
    (a, b) => a.pos[0] - b.pos[0],
  )
  if (error) {
    const slip =
      SLIPS.find(([sign]) => sign.test(text))?.[1] ?? (CURED_BY_QUOTES.test(error.code) ? QUOTE : '')
    const advice = slip && ` ${slip}`
    return refused({
      at: error.pos[0],
      path: [],
      message: `not valid YAML or JSON: ${error.message}.${advice}`,
    })
  }
  const builder = new ValueBuilder(text)
  return { yaml, value: builder.read(yaml.contents, []), aliased: builder.aliased, flaws: builder.flaws }
}

export const isMergeKey = (key: unknown): boolean =>
  isScalar(key) && key.value === '<<' && key.type === 'PLAIN'

/** Copies what an alias names, so that the value is a tree with no shared parts and no cycles. */
class ValueBuilder {
  readonly aliased = new Map<Alias, ParsedNode>()
  readonly flaws: Flaw[] = []
  private readonly text: string
  private readonly anchors = new Map<string, ParsedNode>()
  /** The outermost alias being copied. */
  private copying: Alias.Parsed | null = null
  private values = 0
  private characters = 0
  private stopped = false

  constructor(text: string) {
    this.text = text
  }

  read(node: ParsedNode | null, path: Place): unknown {
    if (node === null || this.stopped) return null
    if (this.copying) this.charge(this.copying, node, path)
    else if (!isAlias(node) && node.anchor) this.anchors.set(node.anchor, node)
    if (isAlias(node)) return this.copy(node, path)
    if (isMap(node)) return this.readMap(node, path)
    if (isSeq(node)) return node.items.map((item, i) => this.read(item, [...path, i]))
    const [start, end] = node.range
    if (start === end && /^ *#[^\s#]\S*$/.test(this.text.slice(start, start + 200).split('\n')[0])) {
      this.flag(node, path, 'YAML reads "#" as the start of a comment. Put the id in quotes.')
    }
    return typeof node.value === 'object' && node.value !== null ? node.source : node.value
  }

  private charge(alias: ParsedNode, node: ParsedNode, path: Place): void {
    if (isScalar(node)) this.characters += node.range[1] - node.range[0]
    const large = ++this.values > MAX_ALIASED_VALUES || this.characters > MAX_ALIASED_CHARACTERS
    if (!large && path.length <= MAX_DEPTH) return
    const message = large
      ? 'its aliases repeat too much of the file.'
      : `this alias holds itself, or ${TOO_DEEP}`
    this.flaws.push({ at: alias.range[0], path: [], message })
    this.stopped = true
  }

  private copy(alias: Alias.Parsed, path: Place): unknown {
    const node = this.aliased.get(alias) ?? this.anchors.get(alias.source)
    if (!node) return this.flag(alias, path, `no anchor &${alias.source} comes before this alias. ${QUOTE}`)
    this.aliased.set(alias, node)
    const outer = this.copying
    this.copying ??= alias
    const value = this.read(node, path)
    this.copying = outer
    return value
  }

  /** `Object.fromEntries` makes `__proto__` a key like any other. */
  private readMap(map: YAMLMap.Parsed, path: Place): unknown {
    const entries = new Map<string, unknown>()
    const own = new Set<string>()
    for (const { key, value } of map.items) {
      const name = String((key as Scalar | null)?.value ?? '')
      if (this.copying) this.characters += name.length
      if (isMergeKey(key)) {
        for (const merged of [this.read(value, path)].flat()) {
          if (!isRecord(merged)) this.flag(key, path, '"<<" takes an object or a list of objects.')
          else for (const [k, v] of Object.entries(merged)) if (!entries.has(k)) entries.set(k, v)
        }
        continue
      }
      if (own.has(name)) this.flag(key ?? map, [...path, name], `${shown(name)} is given twice. Keep one.`)
      own.add(name)
      entries.set(name, this.read(value, [...path, name]))
    }
    return Object.fromEntries(entries)
  }

  private flag(node: ParsedNode, path: Place, message: string): null {
    if (!this.copying && !this.stopped) this.flaws.push({ at: node.range[0], path, message })
    return null
  }
}
