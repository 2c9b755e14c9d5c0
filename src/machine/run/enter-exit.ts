// Entering and leaving one state. Each function returns false if a hook abandoned the frame.
import { addComponent } from 'bitecs'
import { TIMER } from '../../../components/event-queue/queue.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { shown } from '../../world/error.ts'
import { isDuration, ticksIn } from '../../world/time.ts'
import { type Hook, ROOT, type State, type Timer } from '../compile/chart.ts'
import { announceDone } from './done.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'
import { labelled } from './select.ts'
import type { Store } from './store.ts'

export function runActions(
  rt: Runtime,
  frame: Frame,
  store: Store,
  state: State,
  actions: readonly Hook[],
  event: OpenEvent,
): boolean {
  const eid = frame.eid
  for (let i = 0; i < actions.length; i++) {
    const action = actions[i]
    try {
      action.run(rt.world, eid, event, action.params)
    } catch (cause) {
      const what = actions === state.entry ? 'The entry action' : 'The action'
      rt.fail(labelled(what, action.name), store, state, eid, event, cause)
    }
    if (frame.abandoned) return false
  }
  return true
}

/** The frame notes its progress, so that a `despawn` from one exit action runs only the rest. */
export function runExitActions(
  rt: Runtime,
  frame: Frame,
  store: Store,
  state: State,
  first: number,
  event: OpenEvent,
): boolean {
  const eid = frame.eid
  frame.exiting = state.index
  for (let i = first; i < state.exit.length; i++) {
    const action = state.exit[i]
    frame.exitAt = i + 1
    try {
      action.run(rt.world, eid, event, action.params)
    } catch (cause) {
      rt.fail(labelled('The exit action', action.name), store, state, eid, event, cause)
    }
    if (frame.abandoned) break
  }
  frame.exiting = 0
  return !frame.abandoned
}

/** A state is active during its own entry actions. */
export function enter(rt: Runtime, frame: Frame, store: Store, state: State, event: OpenEvent): boolean {
  const eid = frame.eid
  const rows = store.rows
  const at = eid * store.stride
  rows[at + state.lane] = state.index
  rows[at + state.sinceCell] = rt.sim.tick
  store.sets[state.index]?.add(eid)
  if (state.elaborate) return enterElaborate(rt, frame, store, state, event)
  return state.entry.length === 0 || runActions(rt, frame, store, state, state.entry, event)
}

/** Timers start after the entry actions, so that a delay can read what those wrote. */
function enterElaborate(rt: Runtime, frame: Frame, store: Store, state: State, event: OpenEvent): boolean {
  const eid = frame.eid
  if (state.childReturns && !frame.returning) {
    for (const { previousCell } of state.children) {
      if (previousCell >= 0) store.rows[eid * store.stride + previousCell] = 0
    }
  }
  for (let i = 0; i < state.components.length; i++) {
    try {
      addComponent(rt.world, eid, state.components[i])
    } catch (cause) {
      rt.fail('An observer of a component', store, state, eid, event, cause)
    }
    if (frame.abandoned) return false
  }
  if (!runActions(rt, frame, store, state, state.entry, event)) return false
  for (let i = 0; i < state.timers.length; i++) {
    startTimer(rt, frame, store, state, state.timers[i], event)
    if (frame.abandoned) return false
  }
  if (state.kind === 'final') announceDone(rt, frame, store, state)
  return true
}

export function timerChannel(rt: Runtime, store: Store, state: State, timer: Timer): Channel {
  const local = { machine: store.chart.id, kind: 'after', path: state.path, delay: timer.key } as const
  const channel = rt.bus.local(timer.event, local)
  store.timerChannels[timer.index] = channel
  return channel
}

export function startTimer(
  rt: Runtime,
  frame: Frame,
  store: Store,
  state: State,
  timer: Timer,
  event: OpenEvent,
) {
  const eid = frame.eid
  const delay = timer.delay
  try {
    const ms = typeof delay === 'number' ? delay : delay.run(rt.world, eid, event, undefined)
    if (frame.abandoned) return
    if (!isDuration(ms)) {
      const problem = `the delay "${timer.key}" must be 0 or more milliseconds, but is ${shown(ms)}.`
      rt.complain(store, state, eid, event, problem)
      return
    }
    const { sim, bus } = rt
    const channel = store.timerChannels[timer.index] ?? timerChannel(rt, store, state, timer)
    bus.checkRoom()
    store.rows[eid * store.stride + timer.cell] = bus.enqueue(channel, eid, 0, TIMER, ticksIn(sim, ms), 0)
  } catch (cause) {
    rt.fail(labelled('The delay', timer.key), store, state, eid, event, cause)
  }
}

/** A state is active until its exit actions end. `first` is the first of those to run. */
export function exit(rt: Runtime, frame: Frame, store: Store, state: State, first: number, event: OpenEvent) {
  if (first < state.exit.length && !runExitActions(rt, frame, store, state, first, event)) return false
  const eid = frame.eid
  const rows = store.rows
  const at = eid * store.stride
  rows[at + state.lane] = state.above
  rows[at + state.sinceCell] = 0
  store.sets[state.index]?.delete(eid)
  if (!state.elaborate) return true
  for (let i = 0; i < state.timers.length; i++) {
    const cell = at + state.timers[i].cell
    if (rows[cell] !== 0) rt.bus.queue.remove(rows[cell])
    rows[cell] = 0
  }
  if (state.components.length > 0) rt.untag(store, eid, state, event)
  return !frame.abandoned
}

/** Exits every active state below `scope`, in reverse document order. */
export function exitBelow(rt: Runtime, frame: Frame, store: Store, scope: State, event: OpenEvent): boolean {
  const cell = frame.eid * store.stride + scope.lane
  for (let index = store.rows[cell]; index >= ROOT; ) {
    const state = store.states[index]
    if (state.kind === 'parallel') {
      for (let i = state.children.length - 1; i >= 0; i--) {
        if (!exitBelow(rt, frame, store, state.children[i].outside as State, event)) return false
      }
    }
    if (index === scope.index) break
    if (!exit(rt, frame, store, state, 0, event)) return false
    index = state.above
    if (index === scope.index) break
  }
  return true
}
