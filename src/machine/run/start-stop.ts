// A machine's first entries on an entity, and its last exits.
import { removeComponent } from 'bitecs'
import type { State, Transition } from '../compile/chart.ts'
import { complete } from './dispatch.ts'
import { reportThrow } from './errors.ts'
import type { Runtime } from './runtime.ts'
import { settle } from './settle.ts'
import { exit, runExitActions, takeOne } from './step.ts'
import type { Store } from './store.ts'
import { removeTags } from './tags.ts'

/** `values` take the place of the context's initial ones. They must have been checked. */
export function start(
  rt: Runtime,
  store: Store,
  eid: number,
  values?: Readonly<Record<string, unknown>>,
): void {
  store.waiting.delete(eid)
  const row = rt.addRow(store, eid)
  if (values !== undefined) store.context?.assign(row, values)
  const frame = rt.frames.openOn(store, eid)
  const event = rt.bus.noEvent
  takeOne(frame, store, store.chart.start as Transition, event)
  if (store.hasAlways) settle(frame, store, event)
  complete(rt, frame)
  rt.frames.close()
}

/** Takes over from any exit in progress, so that each exit action runs once. */
export function stop(rt: Runtime, store: Store, eid: number): void {
  rt.frames.abandon(store, eid)
  const frame = rt.frames.openOn(store, eid)
  const event = rt.bus.noEvent
  const finished = store.isFinished(eid)
  for (const state of store.activeStates(eid).reverse()) {
    const first = exitsBegun(rt, store, eid, state, finished)
    if (finished) runExitActions(frame, store, state, first, event)
    else exit(frame, store, state, first, event)
    if (frame.abandoned) break
  }
  if (!frame.abandoned) {
    dropWithTags(rt, store, eid)
    try {
      if (frame.eid === eid && !store.has(eid)) removeComponent(rt.world, eid, store.machine)
    } catch (cause) {
      reportThrow(rt.sim, 'An observer of the machine', [store, store.chart.root, eid, event], cause)
    }
  }
  complete(rt, frame)
  rt.frames.close()
}

/** How many of a state's exit actions to skip. A machine that finishes runs them from its last state back. */
function exitsBegun(rt: Runtime, store: Store, eid: number, state: State, finished: boolean): number {
  let reached = Number.POSITIVE_INFINITY
  let begun = 0
  for (const { exiting, exitAt } of rt.frames.on(store, eid)) {
    if (exiting !== 0) reached = Math.min(reached, exiting)
    if (exiting === state.index) begun = exitAt
  }
  if (finished && (state.index > reached || reached === Number.POSITIVE_INFINITY)) return state.exit.length
  // The first aborts the state's tree. If that is under way, calling it again takes over the remaining aborts.
  return state.tree !== null && begun === 1 ? 0 : begun
}

/** Takes away the machine and the components of its active states, and runs no hook. */
export function dropWithTags(rt: Runtime, store: Store, eid: number): void {
  const tagged = store.chart.tagged.size > 0 ? store.activeStates(eid) : null
  rt.drop(store, eid)
  if (tagged !== null) for (const state of tagged) removeTags(rt, store, eid, state, rt.bus.noEvent)
}

/** Hooks that add or remove machines may nest this deep, which is well within any JavaScript stack. */
const MAX_DEPTH = 256

export function checkDepth(rt: Runtime, call: string, eid: number): void {
  if (rt.frames.depth < MAX_DEPTH && !rt.frames.isOverrun) return
  rt.frames.refuseNested(
    `${call} of entity ${eid}`,
    `${MAX_DEPTH} nested hooks`,
    'Send an event to go on from the queue',
  )
}
