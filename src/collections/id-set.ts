import { grown } from './columns.ts'
import { findId, sortIds } from './sort-ids.ts'

/** A cursor past every id. */
export const PAST_ALL = 0x3fffffff
/** A set has a bitmap from when one id in this many is a member, until it is four times thinner. */
const DENSE = 16
const EMPTY = new Int32Array(0)

/**
 * A set of ids that reads in ascending order, and whose memory follows its size. A change is only logged; the log is
 * merged into the sorted array when the set is next read, so a set that nobody changes costs nothing.
 */
export class IdSet {
  size = 0
  /** The first `count` are the members as of the last merge. */
  ids = EMPTY
  count = 0
  /** While it is pinned, its reader has come this far. Members beyond are flagged in `left` if they leave. */
  cursor = PAST_ALL
  /** By place in `ids`. Null while none is flagged. */
  left: Uint8Array | null = null
  private flags = new Uint8Array(0)
  isPinned = false
  /** The ids added or deleted since the last merge. Two mentions of one cancel out. */
  private changes = EMPTY
  private changeCount = 0
  /** The same members as `ids`, a bit each, while that takes less memory than they do. */
  bitmap: Int32Array | null = null

  /** `id` must not be a member. */
  add(id: number): void {
    this.log(id)
    this.size++
  }

  /** `id` must be a member. */
  delete(id: number): void {
    if (id > this.cursor) this.flag(id)
    this.log(id)
    this.size--
  }

  clear(): void {
    this.size = this.count = this.changeCount = 0
    this.bitmap = null
  }

  /** Brings `ids` up to date, and keeps them as they are until `unpin`. */
  pin(): void {
    if (this.changeCount !== 0) this.merge()
    this.isPinned = true
    this.cursor = 0
  }

  unpin(): void {
    this.left?.fill(0, 0, this.count)
    this.left = null
    this.isPinned = false
    this.cursor = PAST_ALL
  }

  /** The members now, ascending, in a new array. */
  toArray(): Uint32Array {
    const set = this.isPinned && this.changeCount !== 0 ? this.copy() : this
    if (set.changeCount !== 0) set.merge()
    return new Uint32Array(set.ids.subarray(0, set.count))
  }

  private copy(): IdSet {
    const copy = new IdSet()
    copy.ids = this.ids.slice(0, this.count)
    copy.count = this.count
    copy.size = this.size
    copy.changes = this.changes.slice(0, this.changeCount)
    copy.changeCount = this.changeCount
    return copy
  }

  private log(id: number): void {
    if (this.changeCount === this.changes.length) this.makeRoom()
    this.changes[this.changeCount++] = id
  }

  private makeRoom(): void {
    if (this.isPinned || this.changeCount < 16 + this.count / 4)
      this.changes = grown(this.changes, this.changeCount + 1, 8)
    else this.merge()
  }

  private flag(id: number): void {
    const place = findId(this.ids, this.count, id)
    if (place < 0) return
    this.left = this.flags = grown(this.flags, this.count)
    this.left[place] = 1
  }

  private merge(): void {
    const { ids, count, changes, changeCount } = this
    let highest = count === 0 ? 0 : ids[count - 1]
    for (let i = 0; i < changeCount; i++) if (changes[i] > highest) highest = changes[i]
    const isDense = this.size * DENSE * (this.bitmap === null ? 1 : 4) > highest
    this.ids = grown(ids, count + changeCount + OVERSHOOT, 8)
    if (isDense) this.mergeByBitmap((highest >> 5) + 1)
    else this.mergeBySorting()
    this.changeCount = 0
  }

  private mergeByBitmap(words: number): void {
    const { ids, count, changes, changeCount } = this
    const bitmap = grown(this.bitmap ?? EMPTY, words, 1)
    if (this.bitmap === null) for (let i = 0; i < count; i++) bitmap[ids[i] >> 5] |= 1 << ids[i]
    for (let i = 0; i < changeCount; i++) bitmap[changes[i] >> 5] ^= 1 << changes[i]
    this.bitmap = bitmap
    this.count = listBits(bitmap, words, ids)
  }

  private mergeBySorting(): void {
    const { ids, count, changes, changeCount } = this
    const end = count + changeCount
    sortIds(changes, changeCount)
    // The members move up out of the way, and are merged back down.
    ids.copyWithin(changeCount, 0, count)
    let from = changeCount
    let to = 0
    for (let i = 0; i < changeCount; i++) {
      const id = changes[i]
      if (i + 1 < changeCount && changes[i + 1] === id) {
        i++
        continue
      }
      let member = 0
      for (; from < end; from = (from + 1) | 0, to = (to + 1) | 0) {
        member = ids[from]
        if (member >= id) break
        ids[to] = member
      }
      // 1 if it was a member, and so goes.
      const goes = ((member ^ id) - 1) >>> 31
      ids[to] = id
      from += goes
      to += 1 - goes
    }
    ids.copyWithin(to, from, end)
    this.bitmap = null
    this.count = to + end - from
  }
}

/** How many places past the end `listBits` may write. */
const OVERSHOOT = 4

/** It writes four at a time, whether or not they are there, as a loop that ends anywhere is mispredicted more often. */
function listBits(bitmap: Int32Array, words: number, into: Int32Array): number {
  let count = 0
  for (let word = 0; word < words; word++) {
    const last = (word << 5) | 31
    let bits = bitmap[word]
    const end = (count + countBits(bits)) | 0
    for (; count < end; count = (count + 4) | 0) {
      const second = bits & (bits - 1)
      const third = second & (second - 1)
      const fourth = third & (third - 1)
      const rest = fourth & (fourth - 1)
      into[count] = last ^ Math.clz32(bits ^ second)
      into[count + 1] = last ^ Math.clz32(second ^ third)
      into[count + 2] = last ^ Math.clz32(third ^ fourth)
      into[count + 3] = last ^ Math.clz32(fourth ^ rest)
      bits = rest
    }
    count = end
  }
  return count
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}
