import { grown } from './columns.ts'

const FEW = 24
const MAX_DIGIT_BITS = 11
const starts = new Int32Array(1 << MAX_DIGIT_BITS)
let spare = new Int32Array(0)

/** Sorts the first `count` ids in place, in linear time. The built-in sort is several times slower, and needs a view. */
export function sortIds(ids: Int32Array, count: number): void {
  if (count <= FEW) insertionSort(ids, count)
  else radixSort(ids, count)
}

function insertionSort(ids: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const id = ids[i]
    let place = i
    for (; place > 0 && ids[place - 1] > id; place--) ids[place] = ids[place - 1]
    ids[place] = id
  }
}

function radixSort(ids: Int32Array, count: number): void {
  let allBits = ids[0]
  let descents = 0
  for (let i = 1; i < count; i++) {
    allBits |= ids[i]
    descents |= ids[i] - ids[i - 1]
  }
  if (descents >= 0) return
  spare = grown(spare, count)
  const bits = 32 - Math.clz32(allBits)
  // Digits are about as many as the ids, and the passes come in pairs, so that the result ends up in `ids`.
  const widest = Math.min(MAX_DIGIT_BITS, 34 - Math.clz32(count))
  const width = Math.ceil(bits / (2 * Math.ceil(bits / (2 * widest))))
  for (let shift = 0; shift < bits; shift += 2 * width) {
    distribute(ids, spare, count, shift, width)
    distribute(spare, ids, count, shift + width, width)
  }
}

function distribute(from: Int32Array, to: Int32Array, count: number, shift: number, width: number): void {
  const mask = (1 << width) - 1
  for (let digit = 0; digit <= mask; digit++) starts[digit] = 0
  for (let i = 0; i < count; i++) starts[(from[i] >> shift) & mask]++
  for (let digit = 0, sum = 0; digit <= mask; digit++) {
    const size = starts[digit]
    starts[digit] = sum
    sum += size
  }
  for (let i = 0; i < count; i++) to[starts[(from[i] >> shift) & mask]++] = from[i]
}

const NEAR = 64

/**
 * The first place from `start` on whose id is not below this one, or `end`. It is quickest when that is near. Each place
 * takes `width` elements, of which the id is the first.
 */
export function placeOfId(ids: Int32Array, start: number, end: number, id: number, width = 1): number {
  let low = start
  let length = end - start
  if (length > NEAR && ids[(start + NEAR - 1) * width] >= id) length = NEAR
  if (length === 0) return start
  // The sign of the difference picks the half: a branch on it would be mispredicted every other time.
  for (let half = length >> 1; half > 0; half = length >> 1) {
    low = (low + (half & ((ids[Math.imul(low + half - 1, width)] - id) >> 31))) | 0
    length = (length - half) | 0
  }
  return low - ((ids[low * width] - id) >> 31)
}

/** The place of an id among the first `count` of an ascending list, or -1. */
export function findId(ids: Int32Array, count: number, id: number): number {
  const place = placeOfId(ids, 0, count, id)
  return place < count && ids[place] === id ? place : -1
}
