// Who has the `components` of states. That follows from the rows, but for what the host has done itself.

import { addId, areEqual, type Ids, idsWithout, listIds, NOBODY, noIds } from '../collections/id-bits.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import { holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import type { Changes } from '../world/changes.ts'

/** For each component that a state lists, the entities in such a state. */
export function listedTags(rt: Runtime): Map<object, Ids> {
  const maxId = maxIdOf(rt.world)
  const listed = new Map<object, Ids>()
  for (const store of rt.stores) {
    for (const [component, states] of store.chart.tagged) {
      const ids = listed.get(component) ?? noIds(maxId)
      listed.set(component, ids)
      for (const eid of store.members.toArray()) {
        for (const state of states) if (eid <= maxId && store.isActive(eid, state)) addId(ids, eid)
      }
    }
  }
  return listed
}

/** The entities that the host has given a state's component outside the state, and those it has taken it from. */
export type Exceptions = readonly [given: Int32Array, taken: Int32Array]

export function exceptionsTo(rt: Runtime, component: object, listed: Ids = NOBODY): Exceptions {
  const holders = holdersOf(rt.world, component, maxIdOf(rt.world))
  if (areEqual(holders, listed)) return [NOBODY, NOBODY]
  return [listIds(idsWithout(holders, listed)), listIds(idsWithout(listed, holders))]
}

/** What a save says of components. Those in `holders` are not for their states to decide. */
export interface SavedTags {
  readonly holders: ReadonlyMap<object, unknown>
  readonly exceptions: ReadonlyMap<object, Exceptions>
}

/** Adds the components that states list now, and takes away those that only the states of `before` listed. */
export function matchTags(rt: Runtime, changes: Changes, before: Map<object, Ids>, saved?: SavedTags): void {
  const now = listedTags(rt)
  if (before.size === 0 && now.size === 0) return
  const maxId = maxIdOf(rt.world)
  for (const component of new Set([...before.keys(), ...now.keys()])) {
    if (saved?.holders.has(component)) continue
    const wanted = now.get(component) ?? noIds(maxId)
    const exceptions = saved?.exceptions.get(component)
    for (const eid of exceptions?.[0] ?? []) addId(wanted, eid)
    for (const eid of exceptions?.[1] ?? []) wanted[eid >>> 5] &= ~(1 << eid)
    const holders = holdersOf(rt.world, component, maxId)
    if (areEqual(holders, wanted)) continue
    const unwanted = idsWithout(holders, wanted)
    const hostsOwn = exceptions ? NOBODY : idsWithout(unwanted, before.get(component) ?? NOBODY)
    changes.setComponent(idsWithout(unwanted, hostsOwn), component, false)
    changes.setComponent(idsWithout(wanted, holders), component, true)
  }
}
