import { grown } from './columns.ts'
import { findId, sortIds } from './sort-ids.ts'

/** A cursor past every id. */
export const PAST_ALL = 0x3fffffff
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
    const { changes, changeCount, count } = this
    sortIds(changes, changeCount)
    const end = count + changeCount
    const ids = grown(this.ids, end, 8)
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
      for (; from < end; from++) {
        const member = ids[from]
        if (member >= id) break
        ids[to++] = member
      }
      if (from < end && ids[from] === id) from++
      else ids[to++] = id
    }
    ids.copyWithin(to, from, end)
    this.ids = ids
    this.count = to + end - from
    this.changeCount = 0
  }
}
