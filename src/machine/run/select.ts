// Which transitions an event takes. Guards and weights are hooks, so any of them may abandon the frame.
import { grown } from '../../collections/columns.ts'
import type { OpenEvent } from '../../events/channel.ts'
import { streamsOf } from '../../math/random.ts'
import { shown } from '../../world/error.ts'
import { type Choice, type Handlers, ROOT, type Transition } from '../compile/chart.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

export const labelled = (what: string, name: string): string => (name === '' ? what : `${what} "${name}"`)

/** Asks the state at `index` and its ancestors in the lane, innermost first. */
export function chooseInLane(
  rt: Runtime,
  frame: Frame,
  store: Store,
  handlers: Handlers,
  index: number,
  event: OpenEvent,
): Transition | null {
  const place = index - handlers.first
  if (place < 0 || place >= handlers.choices.length) return null
  const choice = handlers.choices[place]
  return choice === null ? null : (choice.certain ?? choose(rt, frame, store, choice, event))
}

function choose(rt: Runtime, frame: Frame, store: Store, first: Choice, event: OpenEvent): Transition | null {
  for (let choice: Choice | null = first; choice !== null; choice = choice.next) {
    const candidates = choice.candidates
    if (candidates[0].weight !== null) {
      const drawn = draw(rt, frame, store, candidates, event)
      if (drawn !== null || frame.abandoned) return drawn
      continue
    }
    for (let i = 0; i < candidates.length; i++) {
      const enabled = isEnabled(rt, frame.eid, store, candidates[i], event)
      if (frame.abandoned) return null
      if (enabled) return candidates[i]
    }
  }
  return null
}

function isEnabled(rt: Runtime, eid: number, store: Store, candidate: Transition, event: OpenEvent): boolean {
  if (candidate.event === '' && !candidate.reenter && hasArrived(store, eid, candidate)) return false
  const guard = candidate.guard
  if (guard === null) return true
  try {
    if (guard.run(rt.world, eid, event, guard.params)) return true
  } catch (cause) {
    rt.fail(labelled('The guard', guard.name), store, candidate.source, eid, event, cause)
  }
  rt.sim.tracer?.refused(store, candidate)
  return false
}

function hasArrived(store: Store, eid: number, { targets }: Transition): boolean {
  for (let i = 0; i < targets.length; i++) if (!store.isActive(eid, targets[i])) return false
  return targets.length > 0
}

function draw(rt: Runtime, frame: Frame, store: Store, candidates: readonly Transition[], event: OpenEvent) {
  const eid = frame.eid
  frame.weights = grown(frame.weights, candidates.length)
  const weights = frame.weights
  let total = 0
  for (let i = 0; i < candidates.length; i++) {
    const enabled = isEnabled(rt, eid, store, candidates[i], event) && !frame.abandoned
    weights[i] = 0
    if (enabled) weigh(rt, eid, store, candidates[i], event, weights, i)
    if (frame.abandoned) return null
    total += weights[i]
  }
  const roll = total === 0 ? -1 : streamsOf(rt.sim).roll(eid)
  rt.sim.tracer?.drew(store, candidates, weights, roll)
  if (total === 0) return null
  let rest = roll * total
  let drawn = 0
  // Rounding may leave `rest` at 0 after the last weight, which then keeps the draw.
  for (let i = 0; i < candidates.length && rest >= 0; i++) {
    if (weights[i] > 0) drawn = i
    rest -= weights[i]
  }
  return candidates[drawn]
}

/** Writes the weight into an array, because a returned double would be boxed. */
function weigh(
  rt: Runtime,
  eid: number,
  store: Store,
  { weight, source }: Transition,
  event: OpenEvent,
  into: Float64Array,
  place: number,
): void {
  if (weight === null || typeof weight === 'number') {
    into[place] = weight ?? 0
    return
  }
  try {
    const value = weight.run(rt.world, eid, event, undefined)
    if (typeof value === 'number' && value >= 0 && value < Number.POSITIVE_INFINITY) into[place] = value
    else
      rt.complain(store, source, eid, event, `a weight must be a number from 0 up, but is ${shown(value)}.`)
  } catch (cause) {
    rt.fail(labelled('The weight', weight.name), store, source, eid, event, cause)
  }
}

/** Appends a transition for each region that has one. A parallel state is asked only if no region took it. */
export function chooseInRegions(
  rt: Runtime,
  frame: Frame,
  store: Store,
  handlers: Handlers,
  lane: number,
  event: OpenEvent,
): void {
  const index = store.rows[frame.eid * store.stride + lane]
  const state = store.states[index]
  if (state.kind === 'parallel') {
    const before = frame.chosenCount
    for (let i = 0; i < state.children.length && !frame.abandoned; i++) {
      chooseInRegions(rt, frame, store, handlers, state.children[i].lane, event)
    }
    if (frame.chosenCount > before || frame.abandoned) return
  }
  const transition = chooseInLane(rt, frame, store, handlers, index, event)
  if (transition !== null) frame.chosen[frame.chosenCount++] = transition
}

/**
 * `always` differs from an event: each leaf with no transition of its own asks its ancestors, whatever the other
 * regions found. Returns the place in the list of the first such leaf still without one, or -1.
 */
export function chooseAlways(
  rt: Runtime,
  frame: Frame,
  store: Store,
  lane: number,
  event: OpenEvent,
): number {
  const index = store.rows[frame.eid * store.stride + lane]
  if (index < ROOT) return -1
  const state = store.states[index]
  let place = state.kind === 'parallel' ? -1 : frame.chosenCount
  for (let i = 0; state.kind === 'parallel' && i < state.children.length; i++) {
    const unanswered = chooseAlways(rt, frame, store, state.children[i].lane, event)
    if (frame.abandoned) return -1
    if (place < 0) place = unanswered
  }
  if (place < 0) return -1
  const transition = chooseInLane(rt, frame, store, store.chart.always, index, event)
  if (transition === null) return place
  for (let i = frame.chosenCount++; i > place; i--) frame.chosen[i] = frame.chosen[i - 1]
  frame.chosen[place] = transition
  return -1
}
