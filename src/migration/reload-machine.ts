import type { World } from 'bitecs'
import { chartOf } from '../machine/compile/machine.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import type { Machine } from '../machine/types.ts'
import { endCall, idleSimulation } from '../world/calls.ts'
import { Changes } from '../world/changes.ts'
import { carry } from './carry.ts'
import { succeed } from './editions.ts'
import { Handover } from './handover.ts'
import { layoutOf } from './layout.ts'
import { StateMigration } from './states.ts'
import { listedTags, matchTags } from './tags.ts'

const CALL = 'reloadMachine'

/**
 * Replaces the world's machine of the same id, between systems. Entities keep their states, history, entry ticks
 * and timers by name. A state that is gone is exited, and its nearest surviving ancestor's initial state entered.
 * The old object stays a name for the machine. Returns false, and does nothing, if the world has not registered one.
 */
export function reloadMachine(world: World, next: Machine): boolean {
  const sim = idleSimulation(world, CALL)
  const rt = runtimeOf(sim)
  const chart = chartOf(next, CALL)
  const old = rt.storeNamed(chart.id)
  if (old === undefined || old.machine === next) return old !== undefined
  for (const { name, fields } of next.events) rt.bus.checkFields(name, fields)
  sim.busy++
  try {
    for (const { tree } of chart.hosting) tree?.activity.reload(world)
    for (const event of next.events) rt.bus.channelOf(event, CALL)
    replace(rt, old, rt.newStore(next))
  } finally {
    endCall(sim)
  }
  return true
}

function replace(rt: Runtime, old: Store, store: Store): void {
  const migration = new StateMigration(layoutOf(old.chart), store.chart)
  const handover = new Handover(rt, old, migration)
  const before = old.members.toArray()
  for (const eid of before) if (old.has(eid)) handover.leave(eid)

  const tags = listedTags(rt)
  const eids = old.members.toArray()
  for (const eid of eids) carry(rt, migration, old, store, eid)
  for (const eid of old.waiting) store.waiting.add(eid)
  const changes = new Changes(rt.sim, CALL)
  succeed(rt, changes, old, store)
  matchTags(rt, changes, tags)

  // One that lost the machine in an exit action may still have raised events for its other machines.
  for (const eid of new Set([...before, ...eids])) handover.arrive(store, eid)
}
