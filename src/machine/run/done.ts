import type { Channel } from '../../events/channel.ts'
import { doneEventOf, failureEventOf, type State } from '../compile/chart.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** Raises the done event of each state that entering this final state completes, innermost first. */
export function announceDone(rt: Runtime, frame: Frame, store: Store, final: State): void {
  let above = final.parent
  if (above?.kind === 'compound') {
    if (above.parent !== null) raiseDone(rt, frame, store, above)
    above = above.parent
  }
  while (above?.kind === 'parallel' && !frame.completed.includes(above) && isDone(store, frame.eid, above)) {
    frame.completed.push(above)
    if (above.parent !== null) raiseDone(rt, frame, store, above)
    above = above.parent
  }
  if (above === null) frame.finishing = true
}

function isDone(store: Store, eid: number, state: State): boolean {
  if (state.kind === 'compound') {
    const deepest = store.states[store.rows[eid * store.stride + state.lane]]
    return deepest.kind === 'final' && deepest.parent === state
  }
  if (state.kind !== 'parallel') return state.kind === 'final'
  for (const region of state.children) if (!isDone(store, eid, region)) return false
  return true
}

function raiseDone(rt: Runtime, frame: Frame, store: Store, state: State): void {
  const holder = rt.transitionOf(frame.eid) ?? frame
  const channel = resultChannel(rt, store, state, true).index
  rt.sim.tracer?.raised(channel, frame.eid, 0, 'done', true)
  holder.hold(channel, frame.eid, rt.sim.generations[frame.eid], 0)
}

/** The event that takes a state's `onDone`, or its `onFailure`. */
export function resultChannel(rt: Runtime, store: Store, state: State, done: boolean): Channel {
  const channels = done ? store.doneChannels : store.failureChannels
  const channel =
    channels[state.index] ??
    rt.bus.local(done ? doneEventOf(state) : failureEventOf(state), {
      machine: store.chart.id,
      kind: done ? 'done' : 'failure',
      path: state.path,
      delay: '',
    })
  channels[state.index] = channel
  return channel
}
