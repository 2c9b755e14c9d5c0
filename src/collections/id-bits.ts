import type { SpareWords } from './spare.ts'

/** A set of entity ids as it is saved: bit `eid % 32` of word `eid / 32`. */
export type Ids = Int32Array

export const NOBODY: Ids = new Int32Array(0)

export function noIds(maxId: number, spare?: SpareWords): Ids {
  if (spare === undefined) return new Int32Array((maxId >>> 5) + 1)
  const ids = spare.take((maxId >>> 5) + 1)
  for (let i = 0; i < ids.length; i++) ids[i] = 0
  return ids
}

export function isEmpty(ids: Ids): boolean {
  for (let i = 0; i < ids.length; i++) if (ids[i] !== 0) return false
  return true
}

/** The sets must be of one length. */
export function overlap(a: Ids, b: Ids): boolean {
  for (let i = 0; i < a.length; i++) if ((a[i] & b[i]) !== 0) return true
  return false
}

export const hasId = (ids: Ids, eid: number): boolean =>
  eid >>> 5 < ids.length && (ids[eid >>> 5] & (1 << eid)) !== 0

export function addId(ids: Ids, eid: number): void {
  ids[eid >>> 5] |= 1 << eid
}

/** The place of the lowest bit that is set. One must be. */
export const lowestBit = (bits: number): number => 31 ^ Math.clz32(bits & ((0 - bits) | 0))

function countIds(ids: Ids): number {
  let count = 0
  for (let i = 0; i < ids.length; i++) {
    if (ids[i] === -1) count += 32
    else for (let bits = ids[i]; bits !== 0; bits &= bits - 1) count++
  }
  return count
}

/** Ascending. */
export function listIds(ids: Ids, spare?: SpareWords): Int32Array {
  const eids = spare ? spare.take(countIds(ids)) : new Int32Array(countIds(ids))
  for (let i = 0, count = 0; i < ids.length; i++) {
    for (let bits = ids[i]; bits !== 0; bits &= bits - 1) eids[count++] = (i << 5) | lowestBit(bits)
  }
  return eids
}

export function areEqual(a: Int32Array, b: Int32Array): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}

export function idsWithout(ids: Ids, others: Ids): Ids {
  const rest = new Int32Array(ids.length)
  for (let i = 0; i < ids.length; i++) rest[i] = i < others.length ? ids[i] & ~others[i] : ids[i]
  return rest
}
