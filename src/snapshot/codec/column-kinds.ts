/** A file names a typed array's kind by its place here. */
export const COLUMN_KINDS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
] as const

export const ITEM_BYTES = COLUMN_KINDS.map((Kind) => Kind.BYTES_PER_ELEMENT)

/** Any typed array. Those of bigints are only ever copied, so they pass as arrays of numbers. */
export type Column = Float64Array

export const isColumn = (value: unknown): value is Column => ArrayBuffer.isView(value) && kindOf(value) >= 0

/** The place in COLUMN_KINDS, or -1. */
export function kindOf(view: ArrayBufferView): number {
  const Kind = view.constructor
  for (let kind = 0; kind < COLUMN_KINDS.length; kind++) if (COLUMN_KINDS[kind] === Kind) return kind
  return kindNamed((view as Column)[Symbol.toStringTag])
}

/** For a subclass, or an array from another realm. */
const kindNamed = (tag: string): number => COLUMN_KINDS.findIndex(({ name }) => name === tag)

export const viewOf = (kind: number, buffer: ArrayBufferLike, byteOffset: number, length: number): Column =>
  new (COLUMN_KINDS[kind] as Float64ArrayConstructor)(buffer, byteOffset, length)
