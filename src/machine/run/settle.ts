import { grown } from '../../collections/columns.ts'
import type { OpenEvent } from '../../events/channel.ts'
import type { Frame } from './frame.ts'
import { chooseAlways, chooseInLane } from './select.ts'
import { takeChosen } from './step.ts'
import { MAX_STEPS, NEAR_LIMIT, noteStep } from './step-limit.ts'
import type { Store } from './store.ts'

/** Takes `always` transitions until none is enabled, or one leaves the states as they were. */
export function settle(frame: Frame, store: Store, event: OpenEvent): void {
  while (frame.abandoned === false && !store.isFinishedRow(frame.row) && frame.steps <= MAX_STEPS) {
    frame.chosenCount = 0
    frame.sim.tracer?.settling()
    if (store.hasRegions === true) chooseAlways(frame, store, 0, event)
    else {
      const transition = chooseInLane(frame, store, store.chart.always, frame.state.cells[frame.row], event)
      if (transition !== null) frame.chosen[frame.chosenCount++] = transition
    }
    frame.isPolling = false
    if (frame.chosenCount === 0 || frame.abandoned || !takeStep(frame, store, event)) return
  }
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
