// Makes the host's values again from what pack.ts saved.
import { damaged, isCount, listIn, refuse } from '../codec/checks.ts'
import { type Column, isColumn, kindOf, viewOf } from '../codec/column-kinds.ts'
import { Link } from '../codec/encoding.ts'
import { type Buffers, isView } from './buffers.ts'
import type { Constants } from './constants.ts'
import { CONSTANT_ENTRY, SHARED_ENTRY, VIEW_ENTRY } from './pack.ts'
import { isMap, isPlainObject, isPrimitive, isSet } from './value-kinds.ts'

const WHAT = 'its shared objects'

type ViewEntry = readonly [
  kind: typeof VIEW_ENTRY,
  values: Column,
  buffer: string | number,
  byteOffset: number,
  bufferBytes: number,
  isShared: boolean,
]

export class Unpacker {
  /** Whether an array that was saved with no buffer fills the view that is in its place. */
  fillsViews = false
  private readonly table: readonly (readonly unknown[])[]
  private readonly constants: Constants
  /** Null for another world's save, whose numbers mean nothing here. */
  private readonly ownBuffers: Buffers | null
  private readonly buffers = new Map<string | number, ArrayBufferLike>()
  private readonly taken = new Set<ArrayBufferLike>()
  private readonly made = new Map<number, unknown>()

  /** `unknown` hears of each constant that the save names and the world lacks. */
  constructor(
    table: unknown,
    constants: Constants,
    ownBuffers: Buffers | null,
    unknown: (name: string) => void,
  ) {
    this.table = listIn(table, WHAT).map((entry) => listIn(entry, WHAT))
    this.constants = constants
    this.ownBuffers = ownBuffers
    for (const entry of this.table) {
      const [kind, name] = entry
      if (kind === VIEW_ENTRY) this.checkView(entry as ViewEntry, unknown)
      else if (kind === CONSTANT_ENTRY && typeof name === 'string') {
        if (!constants.byName.has(name)) unknown(name)
      } else if (kind !== SHARED_ENTRY) damaged(WHAT)
    }
  }

  /** From here on, shared objects are made afresh. */
  restart(): void {
    if (this.made.size > 0) this.made.clear()
  }

  /** A copy that shares nothing with the save. `old` is what its place holds now, and tells where a view belongs. */
  unpack(value: unknown, old?: unknown): unknown {
    if (isPrimitive(value)) return value
    if (value instanceof Link)
      return value.index < 0 ? this.unpack(value.value, old) : this.follow(value.index, old)
    const oldAt = (key: unknown) =>
      old instanceof Map ? old.get(key) : isPrimitive(old) ? undefined : (old as never)[key as never]
    if (Array.isArray(value)) return value.map((inner, i) => this.unpack(inner, oldAt(i)))
    if (isSet(value)) return new Set(Array.from(value, (inner) => this.unpack(inner)))
    if (isMap(value))
      return new Map(Array.from(value, ([key, inner]) => [this.unpack(key), this.unpack(inner, oldAt(key))]))
    if (isColumn(value)) {
      // Version 1 saved a view as any other array.
      if (!isLike(old, value) || !isView(old) || !this.fillsViews) return value.slice()
      old.set(value)
      return old
    }
    if (!isPlainObject(value)) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, this.unpack(inner, oldAt(key))]),
    )
  }

  private follow(index: number, old: unknown): unknown {
    if (this.made.has(index)) return this.made.get(index)
    // No save that we wrote has an entry that links to itself, or a link to nothing.
    this.made.set(index, undefined)
    const entry = this.table[index] ?? []
    const [kind, first] = entry
    if (kind === CONSTANT_ENTRY) this.made.set(index, this.constants.byName.get(first as string))
    else
      this.made.set(index, kind === VIEW_ENTRY ? this.view(entry as ViewEntry, old) : this.unpack(first, old))
    return this.made.get(index)
  }

  private checkView(
    [, values, key, byteOffset, bufferBytes]: ViewEntry,
    unknown: (name: string) => void,
  ): void {
    const isWhole = isColumn(values) && isCount(byteOffset) && isCount(bufferBytes)
    if (!isWhole || byteOffset % values.BYTES_PER_ELEMENT !== 0) damaged(WHAT)
    if (byteOffset + values.byteLength > bufferBytes) damaged(WHAT)
    if (typeof key !== 'string') return
    const buffer = this.constants.byName.get(key) as ArrayBufferLike | undefined
    if (buffer === undefined) unknown(key)
    else if (!(buffer.byteLength >= byteOffset + values.byteLength))
      refuse(`the constant "${key}" is too small a buffer for the snapshot's views of it`)
  }

  private view(entry: ViewEntry, old: unknown): Column {
    const [, values, key, byteOffset] = entry
    const isInPlace = isLike(old, values) && old.byteOffset === byteOffset
    const buffer = this.buffers.get(key) ?? this.findBuffer(entry, isInPlace ? old : null)
    this.buffers.set(key, buffer)
    this.taken.add(buffer)
    if (byteOffset + values.byteLength > buffer.byteLength) return values.slice()
    const view =
      isInPlace && old.buffer === buffer ? old : viewOf(kindOf(values), buffer, byteOffset, values.length)
    view.set(values)
    return view
  }

  /** In another world, the view that is in the same place tells which buffer is meant. */
  private findBuffer([, , key, , bufferBytes, isShared]: ViewEntry, old: Column | null): ArrayBufferLike {
    if (typeof key === 'string')
      return (this.constants.byName.get(key) as ArrayBufferLike) ?? new ArrayBuffer(0)
    const own = this.ownBuffers?.find(key)
    if (own !== undefined) return own
    if (old !== null && !this.taken.has(old.buffer)) return old.buffer
    // A page that is not isolated has no shared buffers, nor any thread to share one with.
    return new ((isShared && globalThis.SharedArrayBuffer) || ArrayBuffer)(bufferBytes)
  }
}

const isLike = (old: unknown, values: Column): old is Column =>
  isColumn(old) && old.length === values.length && kindOf(old) === kindOf(values)
