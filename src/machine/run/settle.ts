import { grown } from '../../collections/columns.ts'
import type { OpenEvent } from '../../events/channel.ts'
import { pollOf } from '../compile/polls.ts'
import type { Frame } from './frame.ts'
import { askPoll } from './guards.ts'
import { chooseAlways, chooseInLane } from './select.ts'
import { takeChosen } from './step.ts'
import { MAX_STEPS, NEAR_LIMIT, noteStep } from './step-limit.ts'
import type { Store } from './store.ts'

/** Takes `always` transitions until none is enabled, or one leaves the states as they were. */
export function settle(frame: Frame, store: Store, event: OpenEvent): void {
  while (frame.abandoned === false && !store.isFinishedRow(frame.row) && frame.steps <= MAX_STEPS) {
    if (frame.isPolling === false && isAtRest(frame, store, event)) return
    if (!takeAlways(frame, store, event)) return
  }
}

/** Asks the entity's poll, where its deepest state tells which that is. The trace wants to hear every refusal. */
function isAtRest(frame: Frame, store: Store, event: OpenEvent): boolean {
  const { pollsByState } = store
  if (pollsByState === null || frame.sim.tracer !== null) return false
  const { cells } = frame.state
  let poll = pollsByState[cells[frame.row]]
  if (poll === undefined) poll = pollOf(store.chart, cells, frame.row)
  return poll !== undefined && !askPoll(frame, store, poll, frame.eid, event)
}

function takeAlways(frame: Frame, store: Store, event: OpenEvent): boolean {
  frame.chosenCount = 0
  frame.sim.tracer?.settling()
  if (store.hasRegions === true) chooseAlways(frame, store, 0, event)
  else {
    const transition = chooseInLane(frame, store, store.chart.always, frame.state.cells[frame.row], event)
    if (transition !== null) frame.chosen[frame.chosenCount++] = transition
  }
  frame.isPolling = false
  frame.polledTo = null
  return frame.chosenCount !== 0 && !frame.abandoned && takeStep(frame, store, event)
}

/** Returns whether the step changed the active states. */
function takeStep(frame: Frame, store: Store, event: OpenEvent): boolean {
  const { row, state } = frame
  const { lanes, id } = store.chart
  if (
    ++frame.steps > NEAR_LIMIT &&
    !noteStep(frame, `always in "${frame.chosen[0].source.path}" of machine "${id}"`)
  )
    return false
  if (lanes > frame.lanesBefore.length) frame.lanesBefore = grown(frame.lanesBefore, lanes)
  const before = frame.lanesBefore
  for (let lane = 0; lane < lanes; lane++) before[lane] = state.cells[row + lane]
  takeChosen(frame, store, event)
  for (let lane = 0; lane < lanes; lane++) if (before[lane] !== state.cells[row + lane]) return true
  return false
}
