// Registering a machine with a world, and following what the host does to its component through bitecs.
import { hasComponent, Prefab } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import { watchComponent } from '../../world/bitecs.ts'
import { BitstateError } from '../../world/error.ts'
import { generationOf } from '../../world/simulation.ts'
import { chartOf } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import { dropWithTags, start } from './start-stop.ts'
import type { Store } from './store.ts'

/** The world's store for a machine, made the first time. */
export function register(rt: Runtime, machine: Machine, call: string): Store {
  const chart = chartOf(machine, call)
  const known = rt.storeFor(chart)
  if (known) {
    rt.reloaded?.adopt(machine)
    return known
  }
  checkNewMachine(rt, machine, call)
  for (const event of machine.events) rt.bus.channelOf(event, call)
  for (const { tree } of chart.hosting) tree?.activity.register(rt.world)
  const store = rt.newStore(machine)
  rt.install(store)
  // Hooks still name the machine that `provide` made this one from.
  for (let { origin } = chart; origin !== null; origin = chartOf(origin, call).origin) {
    rt.bySerial[chartOf(origin, call).serial] = store
  }
  const changed = (eid: number) => componentChanged(rt, rt.storeFor(chart) ?? store, eid)
  if (watchComponent(rt.world, machine, changed)) {
    for (const eid of rt.sim.roster?.keys() ?? []) changed(eid)
  }
  return store
}

/** Throws if the world cannot take this machine, and changes nothing. */
function checkNewMachine(rt: Runtime, machine: Machine, call: string): void {
  if (rt.storeNamed(machine.id)) {
    throw new BitstateError(
      `${call}: this world already has another machine with the id "${machine.id}". Define a machine once, ` +
        'and give each its own id.',
    )
  }
  for (const { name, fields } of machine.events) rt.bus.checkFields(name, fields)
}

export const shouldRun = (rt: Runtime, store: Store, eid: number): boolean =>
  hasComponent(rt.world, eid, store.machine) && !hasComponent(rt.world, eid, Prefab)

/** bitecs is in the middle of a change, so no hook may run here. */
function componentChanged(rt: Runtime, store: Store, eid: number): void {
  if (hasComponent(rt.world, eid, store.machine)) {
    if (!store.has(eid)) startLater(rt, store, eid)
  } else if (store.has(eid)) dropWithTags(rt, store, eid)
  else store.waiting.delete(eid)
}

export function startLater(rt: Runtime, store: Store, eid: number): void {
  store.waiting.add(eid)
  rt.sim.overdue = startWaiting
}

/**
 * Everyone's, or `only` one entity's: by machine id, then ascending entity. Those that these entries add through
 * bitecs wait for the system after.
 */
function startWaiting(sim: Simulation, only?: number): void {
  const rt = runtimeOf(sim)
  const due = rt.stores
    .filter(({ waiting }) => (only === undefined ? waiting.size > 0 : waiting.has(only)))
    .flatMap((store) =>
      Array.from(Uint32Array.from(only === undefined ? store.waiting : [only]).sort(), (eid) => ({
        store,
        eid,
        generation: generationOf(sim, eid),
      })),
    )
  for (const { store, eid, generation } of due) {
    if (generationOf(sim, eid) !== generation || !store.waiting.delete(eid)) continue
    if (generation !== 0 && shouldRun(rt, store, eid)) start(rt, store, eid)
  }
  if (rt.stores.every(({ waiting }) => waiting.size === 0)) sim.overdue = null
}
