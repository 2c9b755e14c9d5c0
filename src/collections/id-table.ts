import { grown } from './columns.ts'
import { placeOfId, sortIds } from './sort-ids.ts'

/** The value of an id that is not in the table, and of one whose value has yet to be looked up again. */
export const NONE = 0
export const STALE = -1
/** Fewer pairs than this are quicker to move in a loop than by the built-in copy. */
const SHORT_RUN = 16

/**
 * A cache of a whole number for each of some ids, in ascending order of id. Like an `IdSet`, it logs the ids that
 * change, and looks their values up when it is next read.
 */
export class IdTable {
  /** `count` pairs of id and value, and then one whose value is NONE. */
  pairs = new Int32Array(2)
  count = 0
  /** While it is pinned, the value of an id that changes becomes STALE. */
  private isPinned = false
  private changes = new Int32Array(0)
  private changeCount = 0
  private readonly lookUp: (id: number) => number

  constructor(lookUp: (id: number) => number) {
    this.lookUp = lookUp
  }

  /** Call it after the id's value may have changed. */
  touch(id: number): void {
    if (this.isPinned) this.overwrite(id, STALE)
    if (this.changeCount === this.changes.length) {
      if (this.isPinned || this.changeCount < 16 + this.count / 4)
        this.changes = grown(this.changes, this.changeCount + 1, 8)
      else this.merge()
    }
    this.changes[this.changeCount++] = id
  }

  /** Changes what the reader of a pinned table will find for an id. Once that is NONE, it stays so. */
  overwrite(id: number, value: number): void {
    const { pairs } = this
    const at = 2 * placeOfId(pairs, 0, this.count, id, 2)
    if (pairs[at] === id && pairs[at + 1] !== NONE) pairs[at + 1] = value
  }

  clear(): void {
    this.count = this.changeCount = 0
    this.pairs[1] = NONE
  }

  /** Brings the table up to date, and keeps its ids as they are until `unpin`. */
  pin(): void {
    if (this.changeCount !== 0) this.merge()
    this.isPinned = true
  }

  unpin(): void {
    this.isPinned = false
  }

  private merge(): void {
    const { changes, changeCount, count } = this
    sortIds(changes, changeCount)
    const end = count + changeCount
    this.pairs = grown(this.pairs, 2 * end + 2, 16)
    const { pairs } = this
    // The pairs move up out of the way, and are merged back down.
    this.move(0, count, changeCount)
    let from = changeCount
    let to = 0
    for (let i = 0; i < changeCount; i++) {
      const id = changes[i]
      if (i > 0 && changes[i - 1] === id) continue
      const place = placeOfId(pairs, from, end, id, 2)
      to = this.move(from, place, to)
      from = place < end && pairs[2 * place] === id ? place + 1 : place
      const value = this.lookUp(id)
      if (value === NONE) continue
      pairs[2 * to] = id
      pairs[2 * to + 1] = value
      to++
    }
    this.count = this.move(from, end, to)
    pairs[2 * this.count + 1] = NONE
    this.changeCount = 0
  }

  /** Returns where the pairs end afterwards. */
  private move(start: number, end: number, to: number): number {
    const { pairs } = this
    if (to < start && end - start < SHORT_RUN) {
      for (let i = 0; i < 2 * (end - start); i += 2) {
        pairs[2 * to + i] = pairs[2 * start + i]
        pairs[2 * to + i + 1] = pairs[2 * start + i + 1]
      }
    } else if (to !== start) pairs.copyWithin(2 * to, 2 * start, 2 * end)
    return to + end - start
  }
}
