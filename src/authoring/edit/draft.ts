// A file being changed. The plain value is the truth; the YAML nodes are kept in step for their comments and style.
import { type Document, isMap, isNode, isScalar, isSeq, type Node, type Pair } from 'yaml'
import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { LocatedDocument } from '../files/document.ts'
import { inheritComments, readComments, writeComments } from './comments.ts'
import { reconcile } from './reconcile.ts'
import { print } from './style.ts'

type Holder = Record<string | number, unknown>

/** Plain assignment would take `__proto__` for the prototype. */
const put = (holder: object, key: string | number, value: unknown) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true })

const childOf = (holder: unknown, key: string | number): unknown =>
  Object(holder) === holder && Object.hasOwn(holder as object, key) ? (holder as Holder)[key] : undefined

/** Matches each string, so that what is in one is skipped, and each comma before a closing bracket. */
const TRAILING_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*")|,(?=\s*[}\]])/g

/** A trailing comma does not make it YAML. */
export function isJson(text: string): boolean {
  if (!/^\s*[{[]/.test(text)) return false
  try {
    JSON.parse(text.replace(TRAILING_COMMA, '$1'))
    return true
  } catch {
    return false
  }
}

export class Draft {
  readonly value: Record<string, unknown>
  private readonly text: string
  private readonly yaml: Document
  /** Whether the value has changes that the nodes lack. */
  private isAhead = false
  /** For an object or a list, the node that last moved out of it. */
  private readonly leavers = new Map<unknown, Node>()

  /** Throws a `FileError` if the text cannot be parsed. Other mistakes do not stop an edit. */
  constructor(text: string) {
    const document = new LocatedDocument(text, 'file')
    this.text = document.text
    this.value = document.value
    this.yaml = document.parsed.yaml as Document
    if (!isJson(this.text)) readComments(this.yaml, this.text)
  }

  get(path: Place): unknown {
    return path.reduce<unknown>(childOf, this.value)
  }

  /** Makes the objects and lists on the way. A list grows by one at its end. */
  set(path: Place, value: unknown): void {
    const key = path.at(-1)
    if (key === undefined) throw new BitstateError('An edit needs a path with at least one key.')
    const above = path.slice(0, -1)
    if ((this.get(above) ?? null) === null) this.set(above, typeof key === 'number' ? [] : {})
    const holder = this.get(above)
    const fits = Array.isArray(holder)
      ? Number.isInteger(key) && +key >= 0 && +key <= holder.length
      : isRecord(holder)
    if (!fits)
      throw new BitstateError(
        `Cannot set ${path.join('.')}: ${above.join('.')} is ${shown(holder)}, with no such place.`,
      )
    const states = childOf(holder, 'states')
    const isNewSetting = isRecord(states) && childOf(holder, key) === undefined && above.at(-1) !== 'states'
    put(holder as object, key, value)
    // A state's new key goes before its states, which may run on for pages.
    if (isNewSetting && Object.keys(holder as object).at(-2) === 'states') {
      delete (holder as Holder).states
      put(holder as object, 'states', states)
    }
    this.isAhead = true
  }

  /** Does nothing if it is absent. If a move has left it empty, its comments go after what moved. */
  remove(path: Place): void {
    const value = this.get(path)
    if (path.length === 0 || value === undefined) return
    this.catchUp()
    const above = path.slice(0, -1)
    const heir = this.leavers.get(value)
    if (heir && Object.keys(value as object).length === 0) {
      inheritComments(this.nodeAt(path), heir)
      this.leavers.set(this.get(above), heir)
    }
    this.takeOut(this.get(above), this.nodeAt(above), path[path.length - 1])
  }

  /**
   * Moves a key or an item of a list, with its comments. A key that stays in its object keeps its position. An item
   * is put into a list before the one that is there, and within its own list it ends up at that position.
   */
  move(from: Place, to: Place): void {
    const refuse = (why: string) => new BitstateError(`Cannot move ${from.join('.')}${why}.`)
    const [source, target] = [from.slice(0, -1), to.slice(0, -1)]
    const [oldKey, newKey] = [from[source.length], to[target.length]]
    const [holder, receiver, value] = [this.get(source), this.get(target), this.get(from)]
    if (from.length === 0 || value === undefined || (Array.isArray(holder) && oldKey === 'length'))
      throw refuse(': there is no such key')
    if (!Array.isArray(receiver) && this.get(to) !== undefined) throw refuse(`: ${to.join('.')} is taken`)
    if (from.every((key, i) => String(key) === String(to[i]))) throw refuse(' into itself')
    this.catchUp()
    const [holderNode, node, key] = [this.nodeAt(source), this.nodeAt(from), this.pairAt(from)?.key]

    if (holder === receiver && isRecord(holder)) {
      for (const [name, item] of Object.entries(holder)) {
        delete holder[name]
        put(holder, name === String(oldKey) ? newKey : name, item)
      }
      if (isScalar(key)) key.value = String(newKey)
      this.isAhead = true
    } else if (Array.isArray(receiver)) {
      const last = receiver.length - Number(holder === receiver)
      if (typeof newKey !== 'number' || !Number.isInteger(newKey) || newKey < 0 || newKey > last)
        throw refuse(`: the list ${target.join('.')} has no position ${newKey}`)
      const list = this.nodeAt(target)
      this.takeOut(holder, holderNode, oldKey)
      receiver.splice(newKey, 0, value)
      if (isSeq(list)) list.items.splice(newKey, 0, node)
      this.isAhead = true
    } else {
      this.set(to, value)
      this.catchUp()
      const [pair, list] = [this.pairAt(to), this.nodeAt(target)]
      if (node && pair) pair.value = node
      else if (node && isSeq(list)) list.items[0] = node
      this.takeOut(holder, holderNode, oldKey)
      this.isAhead = true
    }
    if (isNode(node)) this.leavers.set(holder, node)
  }

  toString(): string {
    if (isJson(this.text))
      return `${JSON.stringify(this.value, null, /^[\t ]+(?=")/m.exec(this.text)?.[0] ?? 2)}\n`
    reconcile(this.yaml, this.value)
    writeComments(this.yaml, this.text)
    return print(this.yaml, this.text)
  }

  private catchUp(): void {
    if (this.isAhead) reconcile(this.yaml, this.value)
    this.isAhead = false
  }

  private takeOut(holder: unknown, node: unknown, key: string | number): void {
    if (Array.isArray(holder)) holder.splice(Number(key), 1)
    else delete (holder as Holder)[key]
    if (isSeq(node) || isMap(node)) node.delete(isSeq(node) ? key : String(key))
  }

  /** Undefined for what an alias or a merge brought in. */
  private nodeAt(path: Place): unknown {
    return path.reduce<unknown>(
      (node, key) =>
        isSeq(node) ? node.items[Number(key)] : isMap(node) ? node.get(String(key), true) : undefined,
      this.yaml.contents,
    )
  }

  private pairAt(path: Place): Pair | undefined {
    const map = this.nodeAt(path.slice(0, -1))
    return isMap(map)
      ? map.items.find(({ key }) => isScalar(key) && key.value === String(path.at(-1)))
      : undefined
  }
}
