// Running the updates of the active states.
import { grown } from '../../collections/columns.ts'
import { type IdSet, PAST_ALL } from '../../collections/id-set.ts'
import { isAlive } from '../../world/simulation.ts'
import type { Hook, State } from '../compile/chart.ts'
import { complete, drain, offer, resume } from './dispatch.ts'
import { reportThrow } from './errors.ts'
import { nextTurn } from './every.ts'
import { BATCH, type Frame, TRANSITION, UPDATE, WAITING_WORDS } from './frame.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** For those in each state now, unless they leave it first: by machine id, then document order, then entity. */
export function runUpdates(rt: Runtime): void {
  const { stores } = rt
  for (let i = 0; i < stores.length; i++) {
    const { updatingSets } = stores[i]
    for (let j = 0; j < updatingSets.length; j++) if (updatingSets[j].size !== 0) updatingSets[j].pin()
  }
  for (let i = 0; i < stores.length; i++) {
    const store = stores[i]
    const { updatingSets } = store
    for (let j = 0; j < updatingSets.length; j++) {
      const set = updatingSets[j]
      if (set.isPinned === false) continue
      const state = store.chart.updating[j]
      rt.sim.tracer?.updating(store.chart.id, state.path)
      if (state.updateAll !== null) updateTogether(rt, store, state, set, state.updateAll)
      if (state.update !== null) updateEach(rt, store, state, set, state.update)
      set.unpin()
    }
  }
}

function updateEach(rt: Runtime, store: Store, state: State, set: IdSet, { run, params }: Hook): void {
  const { world } = rt
  const { ids, count } = set
  const event = rt.bus.noEvent
  const frame = rt.frames.open(UPDATE, 0)
  frame.slot = store.slot
  const isPeriodic = state.every !== null
  for (let i = 0; i < count; i++) {
    if (isPeriodic) i = nextTurn(store, state, set, i, rt.sim.tick)
    if (i === count || (set.left !== null && set.left[i] !== 0)) continue
    const eid = ids[i]
    frame.eid = set.cursor = eid
    try {
      run(world, eid, event, params)
    } catch (cause) {
      reportThrow(rt.sim, 'The update', [store, state, eid, event], cause)
    }
    if (frame.waitingEnd === 0) continue
    frame.kind = TRANSITION
    complete(rt, frame)
    frame.kind = UPDATE
    frame.slot = store.slot
  }
  rt.frames.close()
}

function updateTogether(
  rt: Runtime,
  store: Store,
  state: State,
  set: IdSet,
  updateAll: NonNullable<State['updateAll']>,
): void {
  const { frames, sim } = rt
  const isWhole = set.left === null && state.every === null
  const count = isWhole ? set.count : listTurns(store, state, set, sim.tick)
  if (count === 0) return
  if (state.update === null) set.cursor = PAST_ALL
  const eids = isWhole
    ? frames.batch.begin(set.ids, count, set.bitmap)
    : frames.batch.begin(store.turns, count, null)
  const batch = frames.open(BATCH, 0)
  batch.slot = store.slot
  try {
    updateAll(rt.world, eids, state.params)
  } catch (cause) {
    reportThrow(sim, 'updateAll', [store, state, 0, rt.bus.noEvent], cause)
  }
  // From here on, nothing more may join the batch's events.
  batch.kind = UPDATE
  if (batch.waitingEnd !== 0) drainBatch(rt, batch)
  frames.close()
}

/** Fills the store's `turns` with those that are still in the state and have their turn, and returns how many. */
function listTurns(store: Store, state: State, set: IdSet, tick: number): number {
  store.turns = grown(store.turns, set.count)
  let listed = 0
  for (let i = 0; i < set.count; i++) {
    if (state.every !== null) i = nextTurn(store, state, set, i, tick)
    if (i < set.count && (set.left === null || set.left[i] === 0)) store.turns[listed++] = set.ids[i]
  }
  return listed
}

const PRELOADED_WORDS = 128 * WAITING_WORDS

/** Events that one entity raised in a row run as they would after its own `update`. */
function drainBatch(rt: Runtime, batch: Frame): void {
  const { waiting, waitingEnd, sim } = batch
  const { channels } = rt.bus
  const frame = rt.frames.open(TRANSITION, 0)
  for (let at = 0, preloaded = 0; at < waitingEnd; ) {
    if (at >= preloaded) {
      preloaded = Math.min(at + PRELOADED_WORDS, waitingEnd)
      rt.state.preload(waiting, at + 1, preloaded, WAITING_WORDS, sim.generations)
    }
    const first = at
    const eid = waiting[at + 1]
    const generation = waiting[at + 2]
    for (
      at += WAITING_WORDS;
      at < waitingEnd && waiting[at + 1] === eid && waiting[at + 2] === generation;
      at += WAITING_WORDS
    ) {
      frame.hold(waiting[at], eid, generation, waiting[at + 3])
    }
    frame.eid = isAlive(sim, eid, generation) ? eid : 0
    if (frame.eid === 0 || waiting[first + 3] !== 0 || sim.tracer !== null) {
      frame.steps = 0
      resume(rt, frame, waiting, first)
    } else {
      const channel = channels[waiting[first]]
      frame.steps = 1
      offer(rt, frame, channel, 0, channel.bare)
    }
    if (frame.waitingEnd !== 0) drain(rt, frame)
  }
  rt.frames.close()
  batch.waitingEnd = 0
}
