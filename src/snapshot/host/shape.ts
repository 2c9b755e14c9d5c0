// Finds the fields of a host's component. They are looked up at each use, as a host may add or replace one.
import { BitstateError, shown } from '../../world/error.ts'
import { type Column, isColumn } from '../codec/column-kinds.ts'
import { isMap, isPlainObject, isSet } from './value-kinds.ts'

export type HostArray = Column | unknown[]
export type Collection = HostArray | Map<unknown, unknown> | Set<unknown>
export type Group = Record<string, unknown>

export const isHostArray = (value: unknown): value is HostArray => Array.isArray(value) || isColumn(value)
const isCollection = (value: unknown): value is Collection =>
  isHostArray(value) || isMap(value) || isSet(value)
export const isGroup = (value: unknown): value is Group =>
  Object.prototype.toString.call(value) === '[object Object]'
export const isId = (key: string): boolean => /^\d+$/.test(key)

export interface Field {
  readonly path: readonly string[]
  /** The path with dots, and the same after the component's name. */
  readonly name: string
  readonly label: string
  /** A collection, or else the group at `path`. */
  readonly value: Collection | Group
  /** For a declared typed array: its length when it was tracked. */
  readonly firstLength?: number
  /** For a group: the keys that hold something other than fields, such as a value for each entity. */
  readonly keys?: readonly string[]
}

export interface Fields {
  /** The collections that the component had when it was tracked, in order of their paths. */
  readonly declared: readonly Field[]
  /** All that has come since, and whatever is no collection. */
  readonly extra: readonly Field[]
}

/** A group as the last walk saw it. One with keys that `for…in` skips never counts as unchanged. */
interface Seen {
  readonly group: Group
  readonly keys: readonly string[]
  readonly values: readonly unknown[]
}

const MAX_NESTING = 8

export class Shape {
  readonly name: string
  readonly component: object
  /** The names of the declared fields, as a file has them. */
  signature = ''
  /** The length of each declared array in the save that is being written; negative for a typed one that has grown. */
  lengths = new Int32Array(0)
  private readonly ignored: ReadonlySet<unknown>
  /** The names of the declared fields, the groups around them and their lone values, each with whether it is a field. */
  private readonly declared = new Map<string, boolean>()
  private readonly firstLengths = new Map<string, number>()
  private found: Fields = { declared: [], extra: [] }
  private seen: Seen[] | null = null

  /** `model` is a fresh one of the same kind, if the component may have gained fields already. */
  constructor(
    name: string,
    component: object,
    ignored: ReadonlySet<unknown>,
    call: string,
    model = component,
  ) {
    this.name = name
    this.component = component
    this.ignored = ignored
    this.declare(model, [])
    this.fields(call)
  }

  /** Leaves out the fields that have since been added to the ignored ones. */
  reconsider(): void {
    this.seen = null
    for (const name of [...this.declared.keys()]) {
      const path = name.split('.')
      if (path.some((_, i) => this.ignored.has(valueAt(this.component, path.slice(0, i + 1)))))
        this.declared.delete(name)
    }
  }

  isDeclared(name: string): boolean {
    return this.declared.has(name)
  }

  fields(call: string): Fields {
    if (this.seen?.every(isUnchanged)) return this.found
    const found = { declared: [] as Field[], extra: [] as Field[] }
    const seen: Seen[] = []
    this.walk(this.component, [], found, seen, call)
    for (const [name, isField] of this.declared) {
      if (!isField || found.declared.some((field) => field.name === name)) continue
      const value = valueAt(this.component, name.split('.'))
      throw new BitstateError(`${call}: ${this.name}.${name} was an array, but is now ${shown(value)}.`)
    }
    this.seen = found.extra.some((field) => field.keys) ? null : seen
    this.found = found
    this.signature = found.declared.map((field) => field.name).join(', ')
    if (this.lengths.length !== found.declared.length) this.lengths = new Int32Array(found.declared.length)
    return found
  }

  /** Under an id, anything but arrays is that entity's own value. */
  private declare(value: unknown, path: readonly string[]): void {
    if (this.ignored.has(value) && path.length > 0) return
    if (isColumn(value)) this.firstLengths.set(path.join('.'), value.length)
    if (isCollection(value)) this.declared.set(path.join('.'), true)
    else if ((path.length === 0 || isGroup(value)) && path.length < MAX_NESTING) {
      this.declared.set(path.join('.'), false)
      for (const [key, inner] of Object.entries(value as Group)) {
        if (!isId(key) || holdsOnlyArrays(inner, path.length)) this.declare(inner, [...path, key])
      }
    } else this.declared.set(path.join('.'), false)
  }

  private walk(
    value: object,
    path: readonly string[],
    found: { declared: Field[]; extra: Field[] },
    seen: Seen[],
    call: string,
  ): void {
    const name = path.join('.')
    const label = [this.name, ...path].join('.')
    if (isCollection(value)) {
      found[this.declared.get(name) ? 'declared' : 'extra'].push({
        path,
        name,
        label,
        value,
        firstLength: this.firstLengths.get(name),
      })
      return
    }
    const fault = path.length < MAX_NESTING ? faultOf(value) : 'nested too deep'
    if (fault !== '') {
      throw new BitstateError(
        `${call}: ${label} is ${fault}, which cannot be saved. A component is a tag, an array, a Map, a Set, a ` +
          'plain object of those, or a relation.',
      )
    }
    const group = value as Group
    const all = typeof value === 'function' ? Object.keys(group) : Object.getOwnPropertyNames(group)
    const [inner, keys]: string[][] = [[], []]
    for (const key of all) {
      const isOwnValue = isId(key) && !this.declared.has([...path, key].join('.'))
      if (isOwnValue) keys.push(key)
      else if (this.ignored.has(group[key])) continue
      else if (isCollection(group[key]) || isGroup(group[key])) inner.push(key)
      else keys.push(key)
    }
    seen.push({ group, keys: all, values: all.map((key) => group[key]) })
    const isNew = inner.length === 0 && !this.declared.has(name)
    if (keys.length > 0 || isNew) found.extra.push({ path, name, label, value: group, keys })
    for (const key of inner.sort()) this.walk(group[key] as object, [...path, key], found, seen, call)
  }
}

export function valueAt(component: object, path: readonly string[]): unknown {
  let value: unknown = component
  for (let i = 0; i < path.length; i++) value = (value as Group | undefined)?.[path[i]]
  return value
}

function isUnchanged({ group, keys, values }: Seen): boolean {
  let at = 0
  for (const key in group) if (key !== keys[at] || group[key] !== values[at++]) return false
  return at === keys.length
}

const holdsOnlyArrays = (value: unknown, depth: number): boolean =>
  isHostArray(value) ||
  (isGroup(value) &&
    depth < MAX_NESTING &&
    Object.keys(value).length > 0 &&
    Object.values(value).every((inner) => holdsOnlyArrays(inner, depth + 1)))

/** Describes what keeps an object's data out of sight of a walk over its own keys, or returns ''. */
function faultOf(group: object): string {
  if (typeof group === 'function') return ''
  const instance = `an instance of ${group.constructor?.name}`
  if (!isGroup(group)) return instance
  for (const key of Object.getOwnPropertySymbols(group)) {
    if (typeof group[key as never] === 'object') return 'an object with data under a symbol'
  }
  const own = Object.values(group)
  for (let above: object = group; !isPlainObject(above); ) {
    above = Object.getPrototypeOf(above)
    const members = Object.getOwnPropertyNames(above).filter((key) => key !== 'constructor')
    const hides = (key: string) => typeof group[key] === 'object' && !own.includes(group[key])
    const isPrivate = /\.#\w/.test(String(above.constructor))
    if (isPrivate || members.some(hides) || (own.length === 0 && members.length > 0))
      return `${instance} with private or inherited data`
  }
  return ''
}
