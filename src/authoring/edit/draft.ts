// A file being changed. The plain value is the truth; the YAML nodes are kept in step for their comments and style.
import { type Document, isMap, isScalar, isSeq, type Pair } from 'yaml'
import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { LocatedDocument } from '../files/document.ts'
import { reconcile } from './reconcile.ts'
import { print } from './style.ts'

type Holder = Record<string | number, unknown>

/** Plain assignment would take `__proto__` for the prototype. */
const put = (holder: object, key: string | number, value: unknown) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true })

const childOf = (holder: unknown, key: string | number): unknown =>
  Object(holder) === holder && Object.hasOwn(holder as object, key) ? (holder as Holder)[key] : undefined

export function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

export class Draft {
  readonly value: Record<string, unknown>
  private readonly text: string
  private readonly yaml: Document

  /** Throws a `FileError` if the text cannot be parsed. Other mistakes do not stop an edit. */
  constructor(text: string) {
    const document = new LocatedDocument(text, 'file')
    this.text = document.text
    this.value = document.value
    this.yaml = document.parsed.yaml as Document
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
    put(holder as object, key, value)
  }

  /** Does nothing if it is absent. */
  remove(path: Place): void {
    if (path.length === 0 || this.get(path) === undefined) return
    const [holder, key] = [this.get(path.slice(0, -1)), path[path.length - 1]]
    if (Array.isArray(holder)) holder.splice(Number(key), 1)
    else delete (holder as Holder)[key]
    const node = this.nodeAt(path.slice(0, -1))
    if (isSeq(node) || isMap(node)) node.delete(isSeq(node) ? key : String(key))
  }

  /** Moves one key of an object, with its comments. Within one object it keeps its position. */
  move(from: Place, to: Place): void {
    const [source, target] = [from.slice(0, -1), to.slice(0, -1)]
    const [oldKey, newKey] = [String(from.at(-1)), String(to.at(-1))]
    const holder = this.get(source)
    if (!isRecord(holder) || !Object.hasOwn(holder, oldKey))
      throw new BitstateError(`Cannot move ${from.join('.')}: there is no such key.`)
    if (this.get(to) !== undefined)
      throw new BitstateError(`Cannot move ${from.join('.')}: ${to.join('.')} is taken.`)
    if (from.every((key, i) => key === to[i]))
      throw new BitstateError(`Cannot move ${from.join('.')} into itself.`)
    const pair = this.pairAt(from)
    if (holder === this.get(target)) {
      for (const [key, value] of Object.entries(holder)) {
        delete holder[key]
        put(holder, key === oldKey ? newKey : key, value)
      }
    } else {
      this.set(to, holder[oldKey])
      this.remove(from)
      reconcile(this.yaml, this.value)
      const made = this.pairAt(to)
      if (made && pair) Object.assign(made, pair)
    }
    if (isScalar(pair?.key)) pair.key.value = newKey
  }

  toString(): string {
    if (isJson(this.text))
      return `${JSON.stringify(this.value, null, /^[\t ]+(?=")/m.exec(this.text)?.[0] ?? 2)}\n`
    reconcile(this.yaml, this.value)
    return print(this.yaml, this.text)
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
