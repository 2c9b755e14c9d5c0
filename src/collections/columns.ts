type Column = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array

/** The column itself if it holds `length` values, else a longer copy padded with zeros. */
export function grown<C extends Column>(column: C, length: number, least = 64): C {
  if (length <= column.length) return column
  const Longer = column.constructor as new (length: number) => C
  const longer = new Longer(Math.max(length, column.length + (column.length >>> 1), least))
  longer.set(column)
  return longer
}
