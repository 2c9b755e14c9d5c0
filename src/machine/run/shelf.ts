// Machines whose rows are equally long share one array, their shelf. With an array each, twenty kinds of agent
// with mixed ids would take twenty times the memory, and miss the cache on every event. A shelf has one row an
// id, so a machine leaves it for good when one of its entities has a second machine.
import { SEVERAL } from '../../../components/owners.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** The store must be installed, and have no entity yet. */
export function joinShelf({ stores, owners }: Runtime, store: Store): void {
  if (store.slot >= SEVERAL) return
  const mate = stores.find(({ shelf, stride }) => shelf !== null && stride === store.stride)
  store.shelf = mate?.shelf ?? []
  store.shelf.push(store)
  if (mate === undefined) return
  store.rows = mate.rows
  store.owners = mate.owners = owners
}

export function leaveShelf(store: Store): void {
  const { shelf, rows, stride, owners } = store
  if (shelf === null) return
  shelf.splice(shelf.indexOf(store), 1)
  store.shelf = store.owners = null
  if (owners === null) return
  store.rows = new Int32Array(0)
  for (let eid = 1, at = stride; at + stride <= rows.length; eid++, at += stride) {
    if (owners.slotOf(eid) !== store.slot) continue
    store.reserve(eid)
    store.rows.set(rows.subarray(at, at + stride), at)
    rows.fill(0, at, at + stride)
  }
}

/** Comes before the entity's row is reserved and written. */
export function claimRow({ stores, owners }: Runtime, store: Store, eid: number): void {
  const before = owners.slotOf(eid)
  if (before === store.slot) return
  let slot = store.slot
  for (let i = 0; before !== 0 && i < stores.length; i++) {
    if (!stores[i].has(eid)) continue
    leaveShelf(stores[i])
    leaveShelf(store)
    slot = SEVERAL
  }
  owners.set(eid, slot)
}
