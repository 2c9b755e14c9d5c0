import { grown } from '../../collections/columns.ts'
import { placeOfId } from '../../collections/sort-ids.ts'

/** A view of up to this many entities is kept, as making it would cost more than updating them. */
const SHORT_LIST = 64

/** The list of entities that a system is working through. Systems do not nest, so one serves them all. */
export class Batch {
  eids = new Uint32Array(0)
  count = 0
  /** The same entities, in an array that the hook cannot change. */
  private ids: Int32Array = new Int32Array(0)
  /** The same again as bits, if they are many. */
  private bitmap: Int32Array | null = null
  /** Where the last search ended. A hook goes through its entities in order, so the next is seldom far on. */
  private place = 0
  private readonly shortLists: Uint32Array[] = []

  /** Makes room for that many, and returns the array to fill. */
  reserve(count: number): Uint32Array {
    if (count > this.eids.length) {
      this.eids = grown(this.eids, count)
      this.shortLists.length = 0
    }
    return this.eids
  }

  /** Returns a copy of the first `count` ids, which ascend, for an `updateAll`. */
  begin(ids: Int32Array, count: number, bitmap: Int32Array | null): Uint32Array {
    const eids = this.reserve(count)
    const { shortLists } = this
    this.ids = ids
    this.bitmap = bitmap
    this.count = count
    this.place = 0
    if (count > SHORT_LIST) {
      eids.set(ids.subarray(0, count))
      return eids.subarray(0, count)
    }
    for (let i = 0; i < count; i++) eids[i] = ids[i]
    while (shortLists.length <= count) shortLists.push(eids.subarray(0, shortLists.length))
    return shortLists[count]
  }

  /** Whether the `updateAll` that is running was given this entity. */
  includes(eid: number): boolean {
    const { bitmap } = this
    return bitmap === null
      ? this.search(eid)
      : eid >> 5 < bitmap.length && (bitmap[eid >> 5] & (1 << eid)) !== 0
  }

  private search(eid: number): boolean {
    const { ids, count } = this
    const place = placeOfId(ids, ids[this.place] <= eid ? this.place : 0, count, eid)
    if (place === count) return false
    this.place = place
    return ids[place] === eid
  }
}
