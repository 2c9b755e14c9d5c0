import { grown } from '../../collections/columns.ts'
import { findId } from '../../collections/sort-ids.ts'
import type { State } from '../compile/chart.ts'
import type { Store } from './store.ts'

/** A view of up to this many entities is kept, as making it would cost more than updating them. */
const SHORT_LIST = 64

/** The list of entities that a system is working through. Systems do not nest, so one serves them all. */
export class Batch {
  eids = new Uint32Array(0)
  count = 0
  /** While an `updateAll` runs with everyone who was in a state: which, and on what tick. */
  private store: Store | null = null
  private state: State | null = null
  private tick = 0
  private readonly shortLists: Uint32Array[] = []

  /** Makes room for that many, and returns the array to fill. */
  reserve(count: number): Uint32Array {
    if (count > this.eids.length) {
      this.eids = grown(this.eids, count)
      this.shortLists.length = 0
    }
    return this.eids
  }

  /** Returns the first `count` as an array for `updateAll`. */
  begin(count: number, store: Store, state: State, tick: number): Uint32Array {
    const { eids, shortLists } = this
    this.count = count
    this.store = store
    this.state = state
    this.tick = tick >>> 0
    if (count > SHORT_LIST) return eids.subarray(0, count)
    while (shortLists.length <= count) shortLists.push(eids.subarray(0, shortLists.length))
    return shortLists[count]
  }

  /** Whether the `updateAll` that is running was given this entity. */
  includes(eid: number): boolean {
    return this.hasWaited(eid) || findId(this.eids, this.count, eid) >= 0
  }

  /** One that has been in the state since an earlier tick needs no search. */
  private hasWaited(eid: number): boolean {
    const { store, state } = this
    if (store === null || state === null || state.every !== null) return false
    const row = store.rowOf(eid)
    if (row === 0 || store.isFinishedRow(row)) return false
    const { cells } = store
    const deepest = cells[row + state.lane]
    return deepest >= state.index && deepest <= state.last && cells[row + state.sinceCell] >>> 0 !== this.tick
  }
}
