// Every definition that a world has had of a machine stays a name for it, in our calls and in bitecs's.
import { hasComponent } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import type { Chart } from '../machine/compile/chart.ts'
import { chartOf, isMachine } from '../machine/compile/machine.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import type { Machine } from '../machine/types.ts'
import { watchComponent } from '../world/bitecs.ts'
import { aliasComponent, componentsOf, holdersOf, knownComponents, maxIdOf } from '../world/bitecs-storage.ts'
import { Changes } from '../world/changes.ts'
import { subsystemOf } from '../world/simulation.ts'
import type { Migrate } from './migrate.ts'

/** A definition that was replaced, and the renames that led on from it. */
export interface Reload {
  readonly from: Chart
  readonly steps: readonly Migrate[]
}

class Editions implements Subsystem {
  /** By id, once there has been more than one. */
  readonly byId = new Map<string, Set<Machine>>()
  /** In order, so that a save from before a reload can be restored after it. */
  readonly reloads: Reload[] = []

  forget(): void {}
}

export const reloadsOf = (sim: Simulation): Reload[] => subsystemOf(sim, Editions).reloads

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

/** Makes `edition` a name for `current`, and all of them names for `store`. */
function addEdition(rt: Runtime, changes: Changes, current: Machine, edition: Machine, store: Store): void {
  const editions = editionsOf(rt, current)
  const early = editions.has(edition) ? null : holdersOf(rt.world, edition, maxIdOf(rt.world))
  if (early) changes.setComponent(early, edition, false)
  aliasComponent(rt.world, edition, current)
  if (rt.storeNamed(current.id) !== store) rt.install(store)
  for (const each of editions.add(edition)) rt.bySerial[chartOf(each, 'reloadMachine').serial] = store
  if (early) changes.setComponent(early, edition, true)
}

/** Puts `store` in the place of `old`. */
export function succeed(rt: Runtime, changes: Changes, old: Store, store: Store): void {
  addEdition(rt, changes, old.machine, store.machine, store)
}

/** For a reload that came first: the definitions that it replaced become names for it as they turn up. */
export function succeedUnseen(rt: Runtime, id: string): void {
  const ids = rt.reloaded?.ids ?? new Set()
  const adopt = (machine: Machine) => {
    const store = ids.has(machine.id) ? rt.storeNamed(machine.id) : undefined
    if (store === undefined || editionsOf(rt, store.machine).has(machine)) return
    addEdition(rt, new Changes(rt.sim, 'reloadMachine'), store.machine, machine, store)
  }
  rt.reloaded = { ids: ids.add(id), adopt }
  for (const machine of [...knownComponents(rt.world)].filter(isMachine)) adopt(machine)
}
