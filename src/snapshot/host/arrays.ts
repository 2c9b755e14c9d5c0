// The host's arrays are saved whole: with what removed entities left, since bitecs hands that to the next entity
// with the id, and with what lies past the last id, which may be a table or several values an entity.
import type { Column } from '../codec/column-kinds.ts'
import { Hash } from '../codec/hash.ts'
import type { ValueHasher } from './hash-values.ts'
import type { Packer } from './pack.ts'
import type { HostArray } from './shape.ts'
import type { Unpacker } from './unpack.ts'
import { isPrimitive } from './value-kinds.ts'

/** Up to this many values, copying them all is quicker than making a view of fewer. */
const SHORT_ARRAY = 128
/** This many equal values at the end of an array are taken for spare room. */
const SPARE_RUN = 3

/** Where the run of equal values that ends an array begins. */
export function finalRunOf(array: HostArray): number {
  let start = array.length - 1
  if (start < 0) return 0
  const last = array[start]
  const stepBack = (limit: number) => {
    while (start > limit && Object.is(array[start - 1], last)) start--
    return start === limit
  }
  if (!Array.isArray(array) && start > SHORT_ARRAY && stepBack(start - 32)) start = skipWords(array, start)
  stepBack(0)
  return start
}

/** Passes over spare room by whole words, since hosts often make arrays far longer than they need. */
function skipWords(column: Column, start: number): number {
  const size = column.BYTES_PER_ELEMENT
  if (column.byteOffset % 4 !== 0) return start
  const words = new Int32Array(column.buffer, column.byteOffset, Math.floor(column.byteLength / 4))
  let at = 2 * Math.ceil((start * size) / 8)
  const a = words[at]
  const b = words[at + 1]
  for (; at >= 8; at -= 8) {
    const early = (words[at - 8] ^ a) | (words[at - 7] ^ b) | (words[at - 6] ^ a) | (words[at - 5] ^ b)
    if ((early | (words[at - 4] ^ a) | (words[at - 3] ^ b) | (words[at - 2] ^ a) | (words[at - 1] ^ b)) !== 0)
      break
  }
  return (at * 4) / size
}

/** The start of an array. Its last value also stands for all that follow. A typed one is a view, not a copy. */
export function saveArray(array: HostArray, label: string, packer: Packer): HostArray {
  if (!Array.isArray(array))
    return array.length <= SHORT_ARRAY ? array : array.subarray(0, finalRunOf(array) + 1)
  const values = array.slice(0, isPrimitive(array.at(-1)) ? finalRunOf(array) + 1 : array.length)
  for (let i = 0; i < values.length; i++) {
    if (!isPrimitive(values[i])) values[i] = packer.at(label, i).pack(values[i])
  }
  return values
}

/** How many values an array has before its spare room. */
export function usedLengthOf(array: HostArray, length = array.length): number {
  const start = finalRunOf(array)
  return array[start] && length - start < SPARE_RUN ? length : start
}

/** Whether it holds anything past the last id. One step between two runs is only room that was added later. */
export function reachesPastIds(array: HostArray, maxId: number): boolean {
  if (array.length <= maxId + 2) return false
  let at = finalRunOf(array) - 1
  if (at > maxId && isPrimitive(array.at(-1)) && usedLengthOf(array) === array.length) return true
  const before = array[at]
  while (at > maxId && Object.is(array[at], before)) at--
  return at > maxId && isPrimitive(before)
}

export function hashArray(array: HostArray, label: string, hash: Hash, values: ValueHasher): void {
  const used = usedLengthOf(array)
  for (let i = 0; i < used; i++) values.at(label, i).add(hash, array[i])
  if (used < array.length && array[used]) values.at(label, used).add(hash, array[used])
}

/** What writing an array needs to know of the restore. */
export interface Writing {
  readonly format: number
  /** Whether this world made the save, so that its arrays can differ only by what has happened since. */
  readonly isOwn: boolean
  /** The highest id in the save, and the highest that either it or the world has issued. */
  readonly maxId: number
  lastId: number
  readonly values: Unpacker
}

/** `length` is that of the array that was saved. A typed array is never made shorter: the host may count on it. */
export function writeColumn(target: Column, source: Column, length: number, writing: Writing): void {
  const count = source.length
  const spare = target.length > length ? spareValueOf(target, source, length, writing) : undefined
  target.set(count > target.length ? source.subarray(0, target.length) : source)
  if (count > 0 && count < length) target.fill(source[count - 1], count, length)
  if (spare !== undefined) target.fill(spare, length, writing.isOwn ? target.length : writing.lastId + 1)
}

/** What the host fills new room with; undefined if that is a table, whose values are left as they are. */
function spareValueOf(target: Column, source: Column, length: number, writing: Writing): number | undefined {
  const unissued = target.length - writing.lastId - 1
  if (unissued > 0)
    return target.length - finalRunOf(target) >= Math.min(unissued, SPARE_RUN) ? target.at(-1) : undefined
  // With none to spare now, the saved array's spare room tells, or else its place 0, which no entity has.
  return (
    source.at(length > writing.maxId + 1 ? -1 : 0) ?? ((typeof target[0] === 'bigint' ? 0n : 0) as number)
  )
}

export function writeList(
  target: unknown[],
  source: readonly unknown[],
  length: number,
  writing: Writing,
): void {
  const { values, lastId } = writing
  const keepsRoom = hasMoreRoom(target, source, length, writing)
  const end = keepsRoom ? Math.max(length, lastId + 1) : length
  const last = source.length - 1
  for (let i = 0; i < end; i++) {
    const value = source[Math.min(i, last)]
    if (!isPrimitive(value)) target[i] = values.unpack(value, target[i])
    else if (value !== undefined || target[i] !== undefined) target[i] = value
  }
  if (!keepsRoom) target.length = length
}

/** Whether both arrays were made ahead of the ids, and this world's with more room, which it keeps. */
function hasMoreRoom(
  target: unknown[],
  source: readonly unknown[],
  length: number,
  writing: Writing,
): boolean {
  if (writing.isOwn || target.length <= length || length <= writing.maxId + 1) return false
  if (writing.format === 1 || ArrayBuffer.isView(target.at(-1))) return true
  const [saved, spare] = [writing.values.unpack(source.at(-1)), target.at(-1)].map((value) =>
    new Hash().value(value),
  )
  return saved.low === spare.low
}
