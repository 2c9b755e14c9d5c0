import { hasComponent } from 'bitecs'
import type { Subsystem } from '../../components/subsystem.ts'
import { chartOf } from '../machine/compile/machine.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import type { Machine } from '../machine/types.ts'
import { watchComponent } from '../world/bitecs.ts'
import { aliasComponent, componentsOf, holdersOf, maxIdOf } from '../world/bitecs-storage.ts'
import type { Changes } from '../world/changes.ts'
import { subsystemOf } from '../world/simulation.ts'

/** By id, every definition that the world has run, once there has been more than one. */
class Editions implements Subsystem {
  readonly byId = new Map<string, Set<Machine>>()

  forget(): void {}
}

function editionsOf({ sim, world }: Runtime, first: Machine): Set<Machine> {
  const { byId } = subsystemOf(sim, Editions)
  const known = byId.get(first.id)
  if (known) return known
  const editions = new Set([first])
  byId.set(first.id, editions)
  // bitecs lists the object that was added, and unlists the one that is removed, which may be another edition.
  watchComponent(world, first, (eid) => {
    if (!hasComponent(world, eid, first))
      for (const edition of editions) componentsOf(world, eid)?.delete(edition)
  })
  return editions
}

/** Puts `store` in the place of `old`, so that each edition is a name for it, in our calls and in bitecs's. */
export function succeed(rt: Runtime, changes: Changes, old: Store, store: Store): void {
  const next = store.machine
  const editions = editionsOf(rt, old.machine)
  const early = editions.has(next) ? null : holdersOf(rt.world, next, maxIdOf(rt.world))
  if (early) changes.setComponent(early, next, false)
  aliasComponent(rt.world, next, old.machine)
  rt.install(store)
  for (const edition of editions.add(next)) rt.bySerial[chartOf(edition, 'reloadMachine').serial] = store
  if (early) changes.setComponent(early, next, true)
}
