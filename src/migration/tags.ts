// The `components` of states. They follow from the rows, so they are not saved.

import { addId, type Ids, idsWithout, NOBODY, noIds } from '../collections/id-bits.ts'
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

/** Takes away the tags that only the states of `before` listed, and adds those listed now, but for the `exempt`. */
export function matchTags(
  rt: Runtime,
  changes: Changes,
  before: Map<object, Ids>,
  exempt?: ReadonlyMap<object, unknown>,
): void {
  const now = listedTags(rt)
  if (before.size === 0 && now.size === 0) return
  for (const component of new Set([...before.keys(), ...now.keys()])) {
    if (exempt?.has(component)) continue
    const wanted = now.get(component) ?? NOBODY
    const holders = holdersOf(rt.world, component, maxIdOf(rt.world))
    const unwanted = idsWithout(holders, wanted)
    const neverListed = idsWithout(unwanted, before.get(component) ?? NOBODY)
    changes.setComponent(idsWithout(unwanted, neverListed), component, false)
    changes.setComponent(idsWithout(wanted, holders), component, true)
  }
}
