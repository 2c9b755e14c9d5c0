import { grown } from './columns.ts'

/**
 * A set of entity ids that reads in ascending order, whatever order they came in. A second level marks the
 * words in use, so an empty stretch of 1,024 ids costs one test.
 */
export class Bitset {
  /** Two words for each 32 ids: the members, then the ids that were added since `mark`. */
  private words = new Int32Array(0)
  /** A bit for each pair of words that may hold a member. Reads clear the stale ones. */
  private used = new Int32Array(0)
  size = 0

  /** `eid` must not be a member. */
  add(eid: number): void {
    const at = (eid >>> 5) << 1
    if (at >= this.words.length) this.reserve(eid)
    const words = this.words
    words[at] |= 1 << eid
    words[at + 1] |= 1 << eid
    this.used[eid >>> 10] |= 1 << (eid >>> 5)
    this.size++
  }

  /** `eid` must be a member. */
  delete(eid: number): void {
    this.words[(eid >>> 5) << 1] &= ~(1 << eid)
    this.size--
  }

  discard(eid: number): void {
    if (this.has(eid)) this.delete(eid)
  }

  has(eid: number): boolean {
    const at = (eid >>> 5) << 1
    return at < this.words.length && (this.words[at] & (1 << eid)) !== 0
  }

  /** Whether `eid` has been a member without a break since `mark`. */
  hasStayed(eid: number): boolean {
    const at = (eid >>> 5) << 1
    return at < this.words.length && (this.words[at] & ~this.words[at + 1] & (1 << eid)) !== 0
  }

  /** The lowest id above `eid` that has stayed, or 0. The set must not be empty. */
  nextStayed(eid: number): number {
    const { words } = this
    const at = (eid >>> 5) << 1
    const bits = words[at] & ~words[at + 1] & (-2 << eid)
    return bits !== 0 ? (eid | 31) ^ Math.clz32(bits & -bits) : this.firstStayed((eid >>> 5) + 1)
  }

  private firstStayed(firstPair: number): number {
    const { words, used } = this
    for (let block = firstPair >>> 5, mask = -1 << firstPair; block < used.length; block++, mask = -1) {
      for (let rest = used[block] & mask; rest !== 0; rest &= rest - 1) {
        const pair = (block << 5) | lowestBit(rest)
        const bits = words[pair << 1] & ~words[(pair << 1) + 1]
        if (bits !== 0) return (pair << 5) | lowestBit(bits)
        if (words[pair << 1] === 0) used[block] &= ~(1 << pair)
      }
    }
    return 0
  }

  mark(): void {
    // Nothing reads an empty set, so its stale bits of `used` would be walked on every tick.
    if (this.size > 0) this.zero(1)
  }

  clear(): void {
    this.zero(0)
    this.used.fill(0)
    this.size = 0
  }

  /** Clears the first or the second word of each pair in use. */
  private zero(word: number): void {
    const { words, used } = this
    for (let block = 0; block < used.length; block++) {
      for (let rest = used[block]; rest !== 0; rest &= rest - 1)
        words[(((block << 5) | lowestBit(rest)) << 1) | word] = 0
    }
  }

  /** Writes the members, or only those that have stayed, in ascending order, and returns how many. */
  list(into: Uint32Array, stayedOnly: boolean): number {
    const { words, used } = this
    const skipAdded = stayedOnly ? -1 : 0
    let count = 0
    for (let block = 0; block < used.length; block++) {
      for (let rest = used[block]; rest !== 0; rest &= rest - 1) {
        const pair = (block << 5) | lowestBit(rest)
        if (words[pair << 1] === 0) used[block] &= ~(1 << pair)
        const last = (pair << 5) | 31
        for (
          let bits = words[pair << 1] & ~(words[(pair << 1) + 1] & skipAdded);
          bits !== 0;
          count = (count + 1) | 0
        ) {
          const lowest = bits & -bits
          into[count] = last ^ Math.clz32(lowest)
          bits ^= lowest
        }
      }
    }
    return count
  }

  addAll(other: Bitset): void {
    if (other.size === 0) return
    if (other.words.length > this.words.length) this.reserve(other.words.length * 16 - 1)
    const { words, used } = this
    for (let block = 0; block < other.used.length; block++) {
      for (let rest = other.used[block]; rest !== 0; rest &= rest - 1) {
        const pair = (block << 5) | lowestBit(rest)
        const theirs = other.words[pair << 1]
        if (theirs === 0) other.used[block] &= ~(1 << pair)
        else used[block] |= 1 << pair
        for (let fresh = theirs & ~words[pair << 1]; fresh !== 0; fresh &= fresh - 1) this.size++
        words[pair << 1] |= theirs
      }
    }
  }

  private reserve(eid: number): void {
    this.used = grown(this.used, (eid >>> 10) + 1, 1)
    const words = new Int32Array(this.used.length * 64)
    words.set(this.words)
    this.words = words
  }
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits)
