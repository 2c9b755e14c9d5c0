import type { EventBus } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import { doneEventOf, failureEventOf, type State } from '../compile/chart.ts'
import type { Frame } from './frame.ts'
import { runtimeOf } from './runtime.ts'
import type { Store } from './store.ts'

/** Raises the done event of each state that entering this final state completes, innermost first. */
export function announceDone(frame: Frame, store: Store, final: State): void {
  let above = final.parent
  if (above?.kind === 'compound') {
    if (above.parent !== null) raiseDone(frame, store, above)
    above = above.parent
  }
  while (above?.kind === 'parallel' && !isAnnounced(frame, above) && isDone(frame, store, above)) {
    frame.completed[frame.completedCount++] = above
    if (above.parent !== null) raiseDone(frame, store, above)
    above = above.parent
  }
  if (above === null) frame.finishing = true
}

function isAnnounced({ completed, completedCount }: Frame, state: State): boolean {
  return completedCount > 0 && completed.lastIndexOf(state, completedCount - 1) >= 0
}

function isDone(frame: Frame, store: Store, state: State): boolean {
  if (state.kind === 'compound') {
    const deepest = store.states[store.cells[frame.row + state.lane]]
    return deepest.kind === 'final' && deepest.parent === state
  }
  if (state.kind !== 'parallel') return state.kind === 'final'
  for (const region of state.children) if (!isDone(frame, store, region)) return false
  return true
}

function raiseDone(frame: Frame, store: Store, state: State): void {
  const { sim, eid } = frame
  const holder = runtimeOf(sim).frames.transitionOf(eid) ?? frame
  const channel = resultChannel(frame.bus, store, state, true).index
  sim.tracer?.raised(channel, eid, 0, 'done', true)
  holder.hold(channel, eid, sim.generations[eid], 0)
}

/** The event that takes a state's `onDone`, or its `onFailure`. */
export function resultChannel(bus: EventBus, store: Store, state: State, done: boolean): Channel {
  const channels = done ? store.doneChannels : store.failureChannels
  channels[state.index] ??= bus.local(done ? doneEventOf(state) : failureEventOf(state), {
    machine: store.chart.id,
    kind: done ? 'done' : 'failure',
    path: state.path,
    delay: '',
  })
  return channels[state.index] as Channel
}
