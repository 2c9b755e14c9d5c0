import { grown } from './columns.ts'
import { addId, hasId, lowestBit } from './id-bits.ts'

/**
 * A set of entity ids that reads in ascending order, whatever order they came in. A second level marks the
 * words in use, so an empty stretch of 1,024 ids costs one test.
 */
export class Bitset {
  private words = new Int32Array(0)
  /** A bit for each word that has held a member since the set was cleared. */
  private used = new Int32Array(0)
  size = 0

  add(eid: number): void {
    if (this.has(eid)) return
    if (eid >>> 5 >= this.words.length) {
      this.words = grown(this.words, (eid >>> 5) + 1)
      this.used = grown(this.used, (this.words.length >>> 5) + 1, 1)
    }
    addId(this.words, eid)
    addId(this.used, eid >>> 5)
    this.size++
  }

  discard(eid: number): void {
    if (!this.has(eid)) return
    this.words[eid >>> 5] &= ~(1 << eid)
    this.size--
  }

  has(eid: number): boolean {
    return hasId(this.words, eid)
  }

  clear(): void {
    const { words, used } = this
    for (let block = 0; block < used.length; block++) {
      for (let rest = used[block]; rest !== 0; rest &= rest - 1) words[(block << 5) | lowestBit(rest)] = 0
      used[block] = 0
    }
    this.size = 0
  }

  /** Writes the members in ascending order, and returns how many. */
  list(into: Uint32Array): number {
    const { words, used } = this
    let count = 0
    for (let block = 0; block < used.length; block++) {
      for (let rest = used[block]; rest !== 0; rest &= rest - 1) {
        const word = (block << 5) | lowestBit(rest)
        for (let bits = words[word]; bits !== 0; bits &= bits - 1)
          into[count++] = (word << 5) | lowestBit(bits)
      }
    }
    return count
  }
}
