import type { Bitset } from '../../collections/bitset.ts'
import { grown } from '../../collections/columns.ts'
import { isAlive } from '../../world/simulation.ts'
import type { State } from '../compile/chart.ts'
import { drain, resume, settle } from './dispatch.ts'
import { BATCH, type Frame, TRANSITION, UPDATE, WAITING_WORDS } from './frame.ts'
import { hopBatch } from './hop.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** By machine id, then state in document order, then ascending entity. */
export function runUpdates(rt: Runtime): void {
  const stores = rt.stores
  for (let i = 0; i < stores.length; i++) {
    const { chart, sets } = stores[i]
    for (let j = 0; j < chart.updating.length; j++) sets[chart.updating[j].index]?.mark()
  }
  for (let i = 0; i < stores.length; i++) {
    const store = stores[i]
    const updating = store.chart.updating
    for (let j = 0; j < updating.length; j++) {
      const state = updating[j]
      const set = store.setOf(state)
      rt.sim.tracer?.updating(store.chart.id, state.path)
      if (set.size > 0 && state.updateAll !== null) updateTogether(rt, store, state, set, state.updateAll)
      if (set.size > 0 && state.update !== null) updateEach(rt, store, state, set, state.update)
    }
  }
}

/** Fills the runtime's list, and returns the count. */
export function listMembers(rt: Runtime, set: Bitset, stayedOnly: boolean): number {
  if (set.size > rt.list.length) {
    rt.list = grown(rt.list, set.size)
    rt.shortLists.length = 0
  }
  return set.list(rt.list, stayedOnly)
}

/** A view of up to this many entities is kept, as making it would cost more than updating them. */
const SHORT_LIST = 64

function viewOfList(rt: Runtime, count: number): Uint32Array {
  if (count > SHORT_LIST) return rt.list.subarray(0, count)
  while (rt.shortLists.length <= count) rt.shortLists.push(rt.list.subarray(0, rt.shortLists.length))
  return rt.shortLists[count]
}

function updateEach(
  rt: Runtime,
  store: Store,
  state: State,
  set: Bitset,
  update: NonNullable<State['update']>,
) {
  const { world } = rt
  const frame = rt.open(UPDATE, 0)
  frame.serial = -1
  rt.batch = set
  for (let eid = set.nextStayed(0); eid !== 0; eid = set.nextStayed(eid)) {
    frame.eid = eid
    try {
      update.run(world, eid, rt.bus.channels[0].bare, update.params)
    } catch (cause) {
      rt.fail('The update', store, state, eid, rt.bus.channels[0].bare, cause)
    }
    if (frame.waitingEnd === 0) continue
    frame.eid = 0
    drainBatch(rt, frame, store, state)
  }
  rt.depth--
}

function updateTogether(
  rt: Runtime,
  store: Store,
  state: State,
  set: Bitset,
  updateAll: NonNullable<State['updateAll']>,
): void {
  const count = listMembers(rt, set, true)
  if (count === 0) return
  const batch = rt.open(BATCH, 0)
  rt.batch = set
  rt.batchSize = count
  try {
    updateAll(rt.world, viewOfList(rt, count), state.params)
  } catch (cause) {
    rt.fail('updateAll', store, state, 0, rt.bus.channels[0].bare, cause)
  }
  // From here on, nothing more may join the batch's events.
  batch.kind = UPDATE
  if (batch.waitingEnd !== 0) drainBatch(rt, batch, store, state)
  rt.depth--
}

/** Runs what an update of `state` raised. The set of that state must be in `rt.batch`. */
function drainBatch(rt: Runtime, batch: Frame, store: Store, state: State): void {
  const frame = rt.open(TRANSITION, 0)
  for (let at = 0; at < batch.waitingEnd; ) {
    frame.steps = 1
    const end = hopBatch(rt, frame, store, state, at)
    at = end > at ? end : resumeTogether(rt, batch, frame, at)
    if (frame.waitingEnd !== 0) drain(rt, frame)
  }
  rt.depth--
  batch.waitingEnd = 0
}

/** Events that one entity raised in a row run as they would after its own `update`. Returns where they end. */
function resumeTogether(rt: Runtime, { waiting, waitingEnd }: Frame, frame: Frame, first: number): number {
  const eid = waiting[first + 1]
  const generation = waiting[first + 2]
  const alive = isAlive(rt.sim, eid, generation)
  let at = first + WAITING_WORDS
  for (; at < waitingEnd && waiting[at + 1] === eid && waiting[at + 2] === generation; at += WAITING_WORDS) {
    frame.hold(waiting[at], eid, generation, waiting[at + 3])
  }
  frame.eid = alive ? eid : 0
  resume(rt, frame, rt.bus.channels[waiting[first]], eid, alive, waiting[first + 3])
  return at
}

/** Checks `always` once for each entity that has any active: by machine id, then ascending entity. */
export function pollAlways(rt: Runtime): void {
  for (let i = 0; i < rt.stores.length; ) {
    const store = rt.stores[i]
    if (store.hasAlways) pollStore(rt, store)
    i = rt.storeAfter(store, i)
  }
}

function pollStore(rt: Runtime, store: Store): void {
  const { audience } = rt
  const states = store.chart.always.states
  for (let i = 0; i < states.length; i++) audience.addAll(store.setOf(states[i]))
  if (audience.size === 0) return
  const count = listMembers(rt, audience, false)
  const event = rt.bus.channels[0].bare
  const frame = rt.open(TRANSITION, 0)
  for (let i = 0; i < count; i++) {
    const eid = rt.list[i]
    if (!audience.has(eid) || !store.has(eid)) continue
    frame.eid = eid
    frame.serial = store.chart.serial
    frame.abandoned = false
    frame.steps = 0
    settle(rt, frame, store, event)
    if (frame.waitingEnd !== 0) drain(rt, frame)
  }
  rt.depth--
  audience.clear()
}
