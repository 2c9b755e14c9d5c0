// Comments belong to entries: a key with its value, or an item of a list. The YAML library hangs some of them on the
// collection or on a neighbour, where a move would leave them behind. So they are read from the text again, kept by
// each entry's value node, and put back on the nodes only for printing.
import {
  CST,
  type Document,
  isCollection,
  isNode,
  isPair,
  isScalar,
  Lexer,
  type Node,
  type Pair,
  Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'

/** Each is in the library's form: lines without their `#`, and an empty line for a blank one. */
interface Comments {
  above?: string
  /** At the end of the entry's line. */
  beside?: string
  /** On later lines, indented further than the entry. */
  below?: string
  /** Whether a blank line comes first. */
  isSpaced?: boolean
}

type Collection = YAMLMap | YAMLSeq

interface Entry {
  readonly holder: Collection
  readonly parent: Entry | undefined
  readonly key: Node | undefined
  readonly value: Node
}

const kept = new WeakMap<Node, Comments>()

function commentsOf(node: Node): Comments {
  if (!kept.has(node)) kept.set(node, {})
  return kept.get(node) as Comments
}

const joined = (...parts: (string | undefined)[]) => parts.filter(Boolean).join('\n') || undefined
export const isBlock = (node: unknown): node is Collection =>
  isCollection(node) && !node.flow && node.items.length > 0
const isEmpty = (node: Node) => isScalar(node) && node.value === null && node.source === ''
const startOf = ({ key, value }: Entry) => (key ?? value).range?.[0] ?? 0

/** In document order, an entry before those inside it. */
function entriesOf(holder: unknown, parent?: Entry, found: Entry[] = []): Entry[] {
  if (!isCollection(holder)) return found
  for (const item of holder.items as (Pair<Node, Node> | Node)[]) {
    if (isPair(item)) item.value ??= new Scalar(null)
    const [key, value] = isPair(item) ? [item.key, item.value as Node] : [undefined, item]
    const entry = { holder, parent, key, value }
    found.push(entry)
    entriesOf(value, entry, found)
  }
  return found
}

function* commentsIn(text: string): Generator<{ at: number; words: string }> {
  let at = 0
  let isScalarNext = false
  for (const lexeme of new Lexer().lex(text)) {
    const isMarker: boolean = !isScalarNext && [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR].includes(lexeme)
    if (!isScalarNext && lexeme.startsWith('#')) yield { at, words: lexeme.slice(1) || ' ' }
    isScalarNext = isMarker && lexeme === CST.SCALAR
    if (!isMarker) at += lexeme.length
  }
}

/** Takes the comments off the nodes of a document that has just been parsed from `text`. */
export function readComments(yaml: Document, text: string): void {
  const entries = entriesOf(yaml.contents)
  const [first] = entries
  if (!first) return
  const lineStart = (at: number) => text.lastIndexOf('\n', at - 1) + 1
  const opensLine = (at: number) => /^[\s-]*$/.test(text.slice(lineStart(at), at))
  const followsBlank = (at: number) =>
    lineStart(at) > 1 && text.slice(lineStart(lineStart(at) - 1), lineStart(at)).trim() === ''
  const indentAt = (at: number) => text.slice(lineStart(at), at + 1).search(/\S/)
  const indentOf = (entry: Entry) =>
    entry.key ? startOf(entry) - lineStart(startOf(entry)) : indentAt(startOf(entry))
  const add = (old: string | undefined, at: number, words: string) =>
    old === undefined ? words : `${old}${followsBlank(at) ? '\n\n' : '\n'}${words}`

  // What stands before the first key is the library's to divide between that key and the file's heading.
  commentsOf(first.value).above = first.key?.commentBefore ?? undefined
  const root = yaml.contents as Collection
  root.comment = yaml.comment = null
  for (const { key, value } of entries) {
    if (key) Object.assign(key, { comment: null, commentBefore: null, spaceBefore: false })
    Object.assign(value, { comment: null, commentBefore: null, spaceBefore: false })
  }

  const tops = new Map<Entry, number>()
  let index = 0
  for (const { at, words } of commentsIn(text)) {
    while (index < entries.length && startOf(entries[index]) < at) index++
    const [previous, next] = [entries[index - 1], entries[index]]
    if (!previous) continue
    if (!opensLine(at)) {
      let owner = previous
      while (owner.parent && owner.holder.flow && (owner.holder.range?.[1] ?? 0) <= at) owner = owner.parent
      commentsOf(owner.value).beside = joined(commentsOf(owner.value).beside, words)
      continue
    }
    let owner: Entry | undefined = previous
    while (owner && owner !== next?.parent && indentOf(owner) >= indentAt(at)) owner = owner.parent
    if (owner && owner !== next?.parent && !(next && (tops.has(next) || indentAt(at) <= indentOf(next)))) {
      commentsOf(owner.value).below = add(commentsOf(owner.value).below, at, words)
    } else if (next) {
      if (!tops.has(next)) tops.set(next, at)
      commentsOf(next.value).above = add(commentsOf(next.value).above, at, words)
    } else {
      const end = yaml.comment || followsBlank(at) || root.flow ? yaml : root
      end.comment = add(end.comment ?? undefined, at, words)
    }
  }

  for (const [i, entry] of entries.entries()) {
    const start = startOf(entry)
    if (i === 0 || startOf(entries[i - 1]) >= lineStart(start)) continue
    const comments = commentsOf(entry.value)
    const top = tops.get(entry)
    const isSpaced = followsBlank(top ?? start)
    if (entries[i - 1] === entry.parent) entry.holder.spaceBefore = isSpaced && entry.parent.key !== undefined
    else comments.isSpaced = isSpaced
    if (top !== undefined && followsBlank(start)) comments.above += '\n'
  }
}

/** Puts the comments where the library prints them in their places. */
export function writeComments(yaml: Document, text: string): void {
  const entries = entriesOf(yaml.contents)
  for (const entry of entries) {
    const { above, beside, below } = commentsOf(entry.value)
    // A collection on one line has no room for a comment.
    for (let at: Entry | undefined = entry; at && (above || beside || below); at = at.parent) {
      const [from, to] = at.holder.range ?? [0, 0]
      if (at.holder.flow && !text.slice(from, to).includes('\n')) at.holder.flow = false
    }
  }
  for (const { holder, key, value } of entries) {
    const { above, beside, below, isSpaced } = commentsOf(value)
    const [head] = holder.items
    const isFirst = (isPair(head) ? head.value : head) === value
    if (!isBlock(value)) value.spaceBefore = false
    Object.assign(key ?? value, { commentBefore: above, spaceBefore: isSpaced && !isFirst })
    if (key && below && isEmpty(value)) [key.comment, value.commentBefore] = [beside, below]
    else if (!isBlock(value)) value.comment = joined(beside, below)
    else {
      value.comment = below
      if (key) key.comment = beside
      else value.commentBefore = joined(above, beside)
    }
  }
}

/** For a node that takes the place of another. */
export function passComments(from: Node, to: Node): void {
  kept.set(to, commentsOf(from))
  kept.delete(from)
}

/** For a value that becomes the first item of a list under its key. What stands above the key stays there. */
export function passCommentsAbove(item: Node, list: Node): void {
  const { above, isSpaced, ...rest } = commentsOf(item)
  kept.set(list, { above, isSpaced })
  kept.set(item, rest)
}

/** Puts all the comments of an entry that is going above those of another. */
export function inheritComments(gone: unknown, heir: Node): void {
  if (!isNode(gone)) return
  const { above, beside, below } = commentsOf(gone)
  commentsOf(heir).above = joined(above, beside, below, commentsOf(heir).above)
}

export const hasCommentBeside = (node: Node): boolean => commentsOf(node).beside !== undefined
