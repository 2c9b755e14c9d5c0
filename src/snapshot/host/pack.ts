// Turns the host's values into plain data for one save. An object that is met twice, a constant and a view of a
// buffer each get an entry in the save's table of objects, and every place that holds one links to it.
import { type Column, isColumn } from '../codec/column-kinds.ts'
import { Link } from '../codec/encoding.ts'
import { type Buffers, isSharedBuffer, isView } from './buffers.ts'
import type { Constants } from './constants.ts'
import { isMap, isPrimitive, isSet, ValueWalk } from './value-kinds.ts'

/** The first item of an entry in the table. */
export const CONSTANT_ENTRY = 0
export const SHARED_ENTRY = 1
export const VIEW_ENTRY = 2

export class Packer extends ValueWalk {
  private readonly constants: Constants
  private readonly buffers: Buffers
  private readonly links = new Map<object, Link>()
  private readonly columns: Column[] = []
  private readonly table: unknown[] = []

  constructor(call: string, constants: Constants, buffers: Buffers) {
    super(call)
    this.constants = constants
    this.buffers = buffers
  }

  /** A copy that shares nothing with the value. */
  pack(value: unknown, depth = 0): unknown {
    if (isPrimitive(value)) return value
    const known = this.links.get(value as object)
    if (known !== undefined) {
      if (known.index < 0) this.enter(known, [SHARED_ENTRY, known.value ?? this.refuseCycle()])
      return known
    }
    const link = new Link(-1)
    this.links.set(value as object, link)
    const name = this.constants.names.get(value as object)
    if (name !== undefined) this.enter(link, [CONSTANT_ENTRY, name])
    else {
      this.check(value, depth)
      link.value = this.contents(value, depth + 1)
    }
    return link
  }

  /** Packs what a collection holds, for one that stays in its place. */
  contents(value: object, depth = 1): object {
    const pack = (inner: unknown) => this.pack(inner, depth)
    if (Array.isArray(value)) return Array.from(value, pack)
    if (isMap(value)) return new Map(Array.from(value, ([key, inner]) => [pack(key), pack(inner)]))
    if (isSet(value)) return new Set(Array.from(value, pack))
    if (!isColumn(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, pack(inner)]))
    this.columns.push(value)
    // A Node Buffer's own `slice` makes no copy.
    return Float64Array.prototype.slice.call(value)
  }

  /** The table of objects. Call it once, after the last value. */
  finish(): unknown[] {
    const viewed = new Set(this.columns.filter(isView).map(({ buffer }) => buffer))
    for (const column of this.columns) {
      const { buffer, byteOffset } = column
      const name = this.constants.names.get(buffer)
      if (name === undefined && !viewed.has(buffer)) continue
      const link = this.links.get(column) as Link
      const key = name ?? this.buffers.numberOf(buffer)
      this.enter(link, [VIEW_ENTRY, link.value, key, byteOffset, buffer.byteLength, isSharedBuffer(buffer)])
    }
    return this.table
  }

  private enter(link: Link, entry: unknown[]): void {
    if (link.index < 0) link.index = this.table.length
    this.table[link.index] = entry
  }
}
