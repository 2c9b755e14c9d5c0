import { grown } from './columns.ts'
import { findId, placeOfId, sortIds } from './sort-ids.ts'

/** The value of an id that is not in the table, and of one whose value has yet to be looked up again. */
export const NONE = 0
export const STALE = -1
/** Fewer pairs than this are quicker to move in a loop than by the built-in copy. */
const SHORT_RUN = 48

/**
 * A cache of a whole number for each of some ids, in ascending order of id. Like an `IdSet`, it logs the ids that
 * change, and looks their values up when it is next read.
 */
export class IdTable {
  /** The first `count` pairs of id and value. */
  ids = new Int32Array(0)
  values = new Int32Array(0)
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
    const place = findId(this.ids, this.count, id)
    if (place >= 0 && this.values[place] !== NONE) this.values[place] = value
  }

  clear(): void {
    this.count = this.changeCount = 0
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
    this.ids = grown(this.ids, end, 8)
    this.values = grown(this.values, end, 8)
    const { ids, values } = this
    // The pairs move up out of the way, and are merged back down.
    this.move(0, count, changeCount)
    let from = changeCount
    let to = 0
    for (let i = 0; i < changeCount; i++) {
      const id = changes[i]
      if (i > 0 && changes[i - 1] === id) continue
      const place = placeOfId(ids, from, end, id)
      to = this.move(from, place, to)
      from = place < end && ids[place] === id ? place + 1 : place
      const value = this.lookUp(id)
      if (value === NONE) continue
      ids[to] = id
      values[to++] = value
    }
    this.count = this.move(from, end, to)
    this.changeCount = 0
  }

  /** Returns where the pairs end afterwards. */
  private move(start: number, end: number, to: number): number {
    const { ids, values } = this
    if (to < start && end - start < SHORT_RUN) {
      for (let i = 0; i < end - start; i++) {
        ids[to + i] = ids[start + i]
        values[to + i] = values[start + i]
      }
    } else if (to !== start) {
      ids.copyWithin(to, start, end)
      values.copyWithin(to, start, end)
    }
    return to + end - start
  }
}
