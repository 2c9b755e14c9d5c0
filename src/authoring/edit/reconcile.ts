import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Pair,
  Scalar,
  type YAMLMap,
} from 'yaml'
import { isRecord } from '../../world/error.ts'
import { isMergeKey } from '../files/parse.ts'
import { hasCommentBeside, inheritComments, isBlock, passComments, passCommentsAbove } from './comments.ts'
import { createNode } from './style.ts'

function isSame(a: unknown, b: unknown): boolean {
  if (Object(a) !== a || Object(b) !== b) return Object.is(a, b)
  const [left, right] = [Object.entries(a as object), Object.entries(b as object)]
  if (Array.isArray(a) !== Array.isArray(b) || left.length !== right.length) return false
  return left.every(([key, value], i) => key === right[i][0] && isSame(value, right[i][1]))
}

const nameOf = ({ key }: Pair) => String(isScalar(key) ? key.value : (key ?? ''))
const isIndex = (key: string) => /^(0|[1-9]\d*)$/.test(key)

/** When a list is set to a shorter one, the items that stay keep their own nodes. */
function withoutDropped(nodes: unknown[], wanted: unknown[]): unknown[] {
  const kept: unknown[] = []
  let spare = nodes.length - wanted.length
  for (const node of nodes) {
    if (spare > 0 && JSON.stringify(node) !== JSON.stringify(wanted[kept.length])) spare--
    else kept.push(node)
  }
  return kept
}

/**
 * Changes as few nodes as it can for the document to read as `value`. An alias or a merge stays only while it
 * still gives the right value, so an edit in one place never shows up in another.
 */
export function reconcile(yaml: Document, value: unknown): void {
  /** What each anchor met so far now holds. */
  const anchors = new Map<string, unknown>()

  function update(node: unknown, wanted: unknown): unknown {
    if (isAlias(node) && anchors.has(node.source) && isSame(anchors.get(node.source), wanted)) return node
    if (isNode(node) && !isAlias(node) && node.anchor) anchors.delete(node.anchor)
    if (isMap(node) && isRecord(wanted)) updateMap(node, wanted)
    else if (isSeq(node) && Array.isArray(wanted)) {
      const items = withoutDropped(node.items, wanted)
      node.items = wanted.map((item, i) => update(items[i], item))
    } else if (!isScalar(node) || !Object.is(node.value, wanted)) return replace(node, wanted)
    // What is on one line opens up when something inside it has.
    if (isCollection(node) && node.items.some((item) => isBlock(isPair(item) ? item.value : item)))
      node.flow = false
    if (node.anchor) anchors.set(node.anchor, wanted)
    return node
  }

  function replace(old: unknown, wanted: unknown): unknown {
    if (!isNode(old)) return createNode(yaml, wanted)
    // One action or transition becoming a list of them keeps its own comments.
    const head = Array.isArray(wanted) ? wanted[0] : undefined
    if (isMap(old) ? isRecord(head) : isScalar(old) && old.value === head && hasCommentBeside(old)) {
      const list = Object.assign(yaml.createNode([]), { items: [old] })
      passCommentsAbove(old, list)
      return update(list, wanted)
    }
    const node = createNode(yaml, wanted)
    passComments(old, node)
    return node
  }

  function updateMap(map: YAMLMap, wanted: Record<string, unknown>): void {
    const merges = map.items.filter(({ key }) => isMergeKey(key))
    const pairs = new Map(
      map.items.filter((pair) => !merges.includes(pair)).map((pair) => [nameOf(pair), pair]),
    )
    const merged = new Map<string, unknown>()
    const kept = merges.filter(({ value }) => {
      const sources = (isSeq(value) ? value.items : [value]).map(
        (each) => isAlias(each) && anchors.get(each.source),
      )
      const entries = sources.flatMap((source) => Object.entries(source || {}))
      if (!sources.every(isRecord) || !entries.every(([key]) => Object.hasOwn(wanted, key))) return false
      for (const [key, item] of entries) if (!merged.has(key)) merged.set(key, item)
      return true
    })
    // The order of states has a meaning, and JavaScript has lost that of keys such as the delays of `after`.
    const order = (keys: Iterable<string>) => [...new Set(keys)].filter((key) => !isIndex(key))
    const own = (key: string) => pairs.has(key) || !merged.has(key) || !isSame(merged.get(key), wanted[key])
    const asWritten = [...new Set([...pairs.keys(), ...Object.keys(wanted).filter(own)])].filter((key) =>
      Object.hasOwn(wanted, key),
    )
    const inOrder = isSame(order([...merged.keys(), ...asWritten]), order(Object.keys(wanted)))
    const wasEmpty = map.items.length === 0
    const items = (inOrder ? asWritten : Object.keys(wanted)).map((key) => {
      const pair =
        pairs.get(key) ?? new Pair(Object.assign(new Scalar(key), key === '<<' && { type: 'QUOTE_DOUBLE' }))
      pair.value = update(pair.value, wanted[key])
      return pair
    })
    // A value that was only wrapped, as a guard is by `not`, leaves its comments on the whole.
    for (const [key, { value }] of pairs) {
      if (
        !Object.hasOwn(wanted, key) &&
        JSON.stringify(wanted).includes(JSON.stringify({ [key]: value }).slice(1, -1))
      )
        inheritComments(value, map)
    }
    map.items = inOrder ? [...kept, ...items] : items
    // A state that was `{}`, or on one line, opens up as it gets states or transitions.
    const grew = items.some((pair) => !pairs.has(nameOf(pair)) && !isScalar(pair.value))
    if (wasEmpty || grew) map.flow &&= items.every((pair) => isScalar(pair.value))
  }

  yaml.contents = update(yaml.contents, value) as Document['contents']
}
