// Starting and stopping machines, whether through our calls or through bitecs.
import { addComponent, hasComponent, Prefab, removeComponent, removeEntity, type World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import { watchComponent } from '../../world/bitecs.ts'
import { endCall, report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { generationOf, isAlive, notAnEntity, registerEntity, simulationOf } from '../../world/simulation.ts'
import { BETWEEN, type State, type Transition } from '../compile/chart.ts'
import { chartOf } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { drain, settle } from './dispatch.ts'
import { exit, runExitActions } from './enter-exit.ts'
import { type Frame, TRANSITION } from './frame.ts'
import { take } from './microstep.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import { claimRow, joinShelf } from './shelf.ts'
import { Store } from './store.ts'

/** Hooks that add or remove machines may nest this deep, which is well within any JavaScript stack. */
const MAX_DEPTH = 256

/** Enters the machine's initial state before it returns. Does nothing if it already runs; a prefab never does. */
export function addMachine(world: World, eid: number, machine: Machine): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const generation = registerEntity(sim, eid) || notAnEntity(eid, 'addMachine')
  const store = register(rt, machine, 'addMachine')
  if (store.has(eid)) return
  checkDepth(rt, 'addMachine', eid)
  sim.busy++
  try {
    addComponent(world, eid, machine)
  } catch (cause) {
    report(sim, wrapped(`An observer of machine "${machine.id}" on entity ${eid}`, cause))
  }
  // The host's observers have just run, and may have undone or finished the job.
  if (isAlive(sim, eid, generation) && !store.has(eid) && shouldRun(rt, store, eid)) start(rt, store, eid)
  endCall(sim)
}

/** Runs the exit actions once, innermost first, and takes the machine away. Does nothing if it is absent. */
export function removeMachine(world: World, eid: number, machine: Machine): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const store = rt.storeFor(chartOf(machine, 'removeMachine'))
  if (!Number.isInteger(eid)) notAnEntity(eid, 'removeMachine')
  if (!store?.has(eid)) {
    if (generationOf(sim, eid) !== 0) removeComponent(world, eid, machine)
    return
  }
  checkDepth(rt, 'removeMachine', eid)
  sim.busy++
  stop(rt, store, eid)
  endCall(sim)
}

/** Removes each of the entity's machines, in order of their ids, and then the entity. Accepts a removed one. */
export function despawn(world: World, eid: number): void
/** Not callable. TypeScript infers from the last overload, so with this one `entry: despawn` keeps your world type. */
export function despawn(world: never, eid: number): void
export function despawn(world: World, eid: number): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  if (!Number.isInteger(eid)) notAnEntity(eid, 'despawn')
  const generation = generationOf(sim, eid)
  if (generation === 0) return
  checkDepth(rt, 'despawn', eid)
  sim.busy++
  try {
    for (let i = 0; i < rt.stores.length && isAlive(sim, eid, generation); ) {
      const store = rt.stores[i]
      if (store.has(eid)) stop(rt, store, eid)
      i = rt.storeAfter(store, i)
    }
    if (isAlive(sim, eid, generation)) rt.receiver?.despawn(eid)
    if (isAlive(sim, eid, generation)) removeEntity(world, eid)
  } catch (cause) {
    report(sim, wrapped(`An observer of the removal of entity ${eid}`, cause))
  }
  endCall(sim)
}

function checkDepth(rt: Runtime, call: string, eid: number): void {
  if (rt.depth < MAX_DEPTH && !rt.isOverrun) return
  rt.refuseNested(
    `${call} of entity ${eid}`,
    `${MAX_DEPTH} nested hooks`,
    'Send an event to go on from the queue',
  )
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

/** The world's store for a machine, made the first time. */
export function register(rt: Runtime, machine: Machine, call: string): Store {
  const chart = chartOf(machine, call)
  const known = rt.storeFor(chart)
  if (known) return known
  checkNewMachine(rt, machine, call)
  for (const event of machine.events) rt.bus.channelOf(event, call)
  for (const { tree } of chart.hosting) tree?.activity.register(rt.world)
  const store = new Store(machine, chart)
  rt.install(store)
  joinShelf(rt, store)
  const changed = (eid: number) => componentChanged(rt, rt.storeFor(chart) ?? store, eid)
  if (watchComponent(rt.world, machine, changed)) {
    for (const eid of rt.sim.roster?.keys() ?? []) changed(eid)
  }
  return store
}

const shouldRun = (rt: Runtime, store: Store, eid: number): boolean =>
  hasComponent(rt.world, eid, store.machine) && !hasComponent(rt.world, eid, Prefab)

/** bitecs is in the middle of a change, so no hook may run here. */
function componentChanged(rt: Runtime, store: Store, eid: number): void {
  if (hasComponent(rt.world, eid, store.machine)) {
    if (!store.has(eid)) startAtNextSystem(rt, store, eid)
  } else if (store.has(eid)) dropWithTags(rt, store, eid)
  else store.waiting.discard(eid)
}

export function startAtNextSystem(rt: Runtime, store: Store, eid: number): void {
  if (!store.waiting.has(eid)) store.waiting.add(eid)
  rt.sim.overdue = startWaiting
}

/** Those that these entries add through bitecs wait for the system after. */
function startWaiting(sim: Simulation): void {
  const rt = runtimeOf(sim)
  sim.overdue = null
  const stores = rt.stores
  for (const { waiting } of stores) waiting.mark()
  for (const store of stores) {
    if (store.waiting.size === 0) continue
    const eids = new Uint32Array(store.waiting.size)
    store.waiting.list(eids, false)
    for (const eid of eids) {
      if (!store.waiting.hasStayed(eid)) continue
      store.waiting.delete(eid)
      if (generationOf(sim, eid) !== 0 && shouldRun(rt, store, eid)) start(rt, store, eid)
    }
  }
}

function openOn(rt: Runtime, store: Store, eid: number): Frame {
  const frame = rt.open(TRANSITION, eid)
  frame.serial = store.chart.serial
  frame.abandoned = false
  return frame
}

function start(rt: Runtime, store: Store, eid: number): void {
  store.waiting.discard(eid)
  claimRow(rt, store, eid)
  store.reserve(eid)
  store.rows[eid * store.stride] = BETWEEN
  const newcomers = rt.transitionOf(eid)?.newcomers
  if (newcomers?.includes(store) === false) newcomers.push(store)
  const frame = openOn(rt, store, eid)
  const event = rt.bus.channels[0].bare
  take(rt, frame, store, store.chart.start as Transition, event)
  if (store.hasAlways) settle(rt, frame, store, event)
  if (frame.waitingEnd !== 0) drain(rt, frame)
  rt.depth--
}

/** Takes over from any exit in progress, so that each exit action runs once. */
function stop(rt: Runtime, store: Store, eid: number): void {
  rt.abandon(store, eid, false)
  const frame = openOn(rt, store, eid)
  const event = rt.bus.channels[0].bare
  const finished = store.isFinished(eid)
  for (const state of store.activeStates(eid).reverse()) {
    const first = exitsRun(rt, store, eid, state, finished)
    if (!finished) exit(rt, frame, store, state, first, event)
    else runExitActions(rt, frame, store, state, first, event)
    if (frame.abandoned) break
  }
  if (!frame.abandoned) {
    dropWithTags(rt, store, eid)
    try {
      if (frame.eid === eid && !store.has(eid)) removeComponent(rt.world, eid, store.machine)
    } catch (cause) {
      rt.fail('An observer of the machine', store, store.chart.root, eid, event, cause)
    }
  }
  if (frame.waitingEnd !== 0) drain(rt, frame)
  rt.depth--
}

/** How many of a state's exit actions have begun. A machine that finishes runs them from its last state back. */
function exitsRun(rt: Runtime, store: Store, eid: number, state: State, finished: boolean): number {
  let reached = Number.POSITIVE_INFINITY
  let begun = 0
  for (let i = 0; i < rt.depth; i++) {
    const { eid: other, serial, exiting, exitAt } = rt.frames[i]
    if (other !== eid || serial !== store.chart.serial || exiting === 0) continue
    reached = Math.min(reached, exiting)
    if (exiting === state.index) begun = exitAt
  }
  return finished && (state.index > reached || reached === Number.POSITIVE_INFINITY)
    ? state.exit.length
    : begun
}

function dropWithTags(rt: Runtime, store: Store, eid: number): void {
  const tagged = store.chart.tagged.size > 0 ? store.activeStates(eid) : null
  rt.drop(store, eid)
  if (tagged !== null) for (const state of tagged) rt.untag(store, eid, state, rt.bus.channels[0].bare)
}
