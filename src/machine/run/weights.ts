// Choosing among candidates by number: a draw by their weights, or the highest of their scores.
import { grown } from '../../collections/columns.ts'
import type { OpenEvent } from '../../events/channel.ts'
import { streamsOf } from '../../math/random.ts'
import { shown } from '../../world/error.ts'
import type { Transition } from '../compile/chart.ts'
import { hasArrived } from '../compile/polls.ts'
import { labelled, reportProblem, reportThrow } from './errors.ts'
import type { Frame } from './frame.ts'
import { isEnabled } from './guards.ts'
import type { Store } from './store.ts'

type Candidates = readonly Transition[]

export function drawByWeight(
  frame: Frame,
  store: Store,
  candidates: Candidates,
  event: OpenEvent,
): Transition | null {
  if (!measure(frame, store, candidates, event, 0)) return null
  const { amounts, sim } = frame
  let total = 0
  for (let i = 0; i < candidates.length; i++) total += amounts[i]
  const roll = total === 0 ? -1 : streamsOf(sim).roll(frame.eid)
  sim.tracer?.drew(store, candidates, amounts, roll)
  if (total === 0) return null
  let rest = roll * total
  let drawn = 0
  // Rounding may leave `rest` at 0 after the last weight, which then keeps the draw.
  for (let i = 0; i < candidates.length && rest >= 0; i++) {
    if (amounts[i] > 0) drawn = i
    rest -= amounts[i]
  }
  return candidates[drawn]
}

/** The first of equals wins. An `always` that wins where it is already takes no step. */
export function pickByScore(
  frame: Frame,
  store: Store,
  candidates: Candidates,
  event: OpenEvent,
): Transition | null {
  if (!measure(frame, store, candidates, event, Number.NaN)) return null
  const { amounts } = frame
  frame.sim.tracer?.scored(store, candidates, amounts)
  let best = -1
  for (let i = 0; i < candidates.length; i++) {
    if (best < 0 ? !Number.isNaN(amounts[i]) : amounts[i] > amounts[best]) best = i
  }
  return best < 0 || hasArrived(candidates[best], store.cells, frame.row) ? null : candidates[best]
}

/** Fills the frame's amounts, with `none` for a candidate that is out. Returns false if a hook abandoned the frame. */
function measure(
  frame: Frame,
  store: Store,
  candidates: Candidates,
  event: OpenEvent,
  none: number,
): boolean {
  if (candidates.length > frame.amounts.length) frame.amounts = grown(frame.amounts, candidates.length)
  for (let i = 0; i < candidates.length && !frame.abandoned; i++) {
    frame.amounts[i] = none
    if (isEnabled(frame, store, candidates[i], event) && !frame.abandoned)
      weigh(frame, store, candidates[i], event, i)
  }
  return !frame.abandoned
}

/** Writes the amount into the frame, because a returned double would be boxed. */
function weigh(
  frame: Frame,
  store: Store,
  { weight, score, source }: Transition,
  event: OpenEvent,
  place: number,
): void {
  const { sim, eid } = frame
  const amount = weight ?? score ?? 0
  if (typeof amount === 'number') {
    frame.amounts[place] = amount
    return
  }
  try {
    const value = amount.run(frame.world, eid, event, amount.params)
    if (typeof value === 'number' && Number.isFinite(value) && (weight === null || value >= 0))
      frame.amounts[place] = value
    else {
      const rule = weight === null ? 'a score must be a finite number' : 'a weight must be a number from 0 up'
      reportProblem(sim, [store, source, eid, event], `${rule}, but is ${shown(value)}.`)
    }
  } catch (cause) {
    reportThrow(
      sim,
      labelled(weight === null ? 'The score' : 'The weight', amount.name),
      [store, source, eid, event],
      cause,
    )
  }
  sim.tracer?.weighed(place)
}
