import { lowestBit } from './id-bits.ts'

/** Up to this many ids are sorted by counting those below each. */
const FEW = 12

/** Sorts short lists of distinct ids without allocating, and with few branches that depend on the ids. */
export class IdSorter {
  /** A bit for each id, and a bit for each word of those. Both are empty between sorts. */
  private words = new Int32Array(0)
  private used = new Int32Array(0)

  /** Makes room for ids up to this one. */
  reserve(id: number): void {
    if (id >> 10 < this.used.length) return
    this.used = new Int32Array((id >> 9) + 1)
    this.words = new Int32Array(this.used.length << 5)
  }

  /** Writes the first `count` of `ids` to `into`, ascending. */
  sort(ids: Uint32Array, count: number, into: Uint32Array): void {
    if (count > FEW) {
      this.sortByBits(ids, count, into)
      return
    }
    for (let i = 0; i < count; i++) {
      const id = ids[i] | 0
      let place = 0
      for (let j = 0; j < count; j++) place = (place + (((ids[j] | 0) - id) >>> 31)) | 0
      into[place] = id
    }
  }

  /** A `Bitset` could do this, but its checks and its separate pass to clear make a crowded query a third slower. */
  private sortByBits(ids: Uint32Array, count: number, into: Uint32Array): void {
    const { words, used } = this
    for (let i = 0; i < count; i++) {
      const id = ids[i] | 0
      words[id >> 5] |= 1 << id
      used[id >> 10] |= 1 << (id >> 5)
    }
    for (let block = 0, place = 0; place < count; block++) {
      let rest = used[block]
      used[block] = 0
      for (; rest !== 0; rest &= (rest - 1) | 0) {
        const word = (block << 5) | lowestBit(rest)
        let bits = words[word]
        words[word] = 0
        do {
          into[place] = (word << 5) | lowestBit(bits)
          place = (place + 1) | 0
          bits &= (bits - 1) | 0
        } while (bits !== 0)
      }
    }
  }
}
