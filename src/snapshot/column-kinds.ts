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

/** Any typed array. Those of bigints are only ever copied, so they pass as arrays of numbers. */
export type Column = Float64Array

export const isColumn = (value: unknown): value is Column => ArrayBuffer.isView(value) && kindOf(value) >= 0

/** The place in COLUMN_KINDS, or -1. */
export function kindOf(view: ArrayBufferView): number {
  const exact = (COLUMN_KINDS as readonly unknown[]).indexOf(view.constructor)
  return exact >= 0
    ? exact
    : COLUMN_KINDS.findIndex(({ name }) => name === (view as Column)[Symbol.toStringTag])
}

export const viewOf = (kind: number, buffer: ArrayBufferLike, byteOffset: number, length: number): Column =>
  new (COLUMN_KINDS[kind] as Float64ArrayConstructor)(buffer, byteOffset, length)
