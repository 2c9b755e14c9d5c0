// Which transitions an event takes. Guards, weights and scores are hooks, so any of them may abandon the frame.
import type { OpenEvent } from '../../events/channel.ts'
import { type Choice, type Handlers, ROOT, type Transition } from '../compile/chart.ts'
import type { Frame } from './frame.ts'
import { isEnabled } from './guards.ts'
import type { Store } from './store.ts'
import { drawByWeight, pickByScore } from './weights.ts'

/** Asks the state at `index` and its ancestors in the lane, innermost first. */
export function chooseInLane(
  frame: Frame,
  store: Store,
  handlers: Handlers,
  index: number,
  event: OpenEvent,
): Transition | null {
  const place = index - handlers.first
  if (place < 0 || place >= handlers.choices.length) return null
  const choice = handlers.choices[place]
  if (choice === null) return null
  return choice.certain !== null ? choice.certain : choose(frame, store, choice, event)
}

function choose(frame: Frame, store: Store, first: Choice, event: OpenEvent): Transition | null {
  for (let choice: Choice | null = first; choice !== null; choice = choice.next) {
    const { candidates } = choice
    const head = candidates[0]
    let chosen: Transition | null = null
    if (head.weight !== null) chosen = drawByWeight(frame, store, candidates, event)
    else if (head.score !== null) chosen = pickByScore(frame, store, candidates, event)
    else {
      for (let i = 0; i < candidates.length && chosen === null && frame.abandoned === false; i++) {
        if (isEnabled(frame, store, candidates[i], event)) chosen = candidates[i]
      }
    }
    if (frame.abandoned === true) return null
    if (chosen !== null) return chosen
  }
  return null
}

/** Appends a transition for each region that has one. A parallel state is asked only if no region took it. */
export function chooseInRegions(
  frame: Frame,
  store: Store,
  handlers: Handlers,
  lane: number,
  event: OpenEvent,
): void {
  const index = frame.state.cells[frame.row + lane]
  const state = store.states[index]
  if (state.hasRegions) {
    const before = frame.chosenCount
    for (let i = 0; i < state.children.length && !frame.abandoned; i++) {
      chooseInRegions(frame, store, handlers, state.children[i].lane, event)
    }
    if (frame.chosenCount > before || frame.abandoned) return
  }
  const transition = chooseInLane(frame, store, handlers, index, event)
  if (transition !== null) frame.chosen[frame.chosenCount++] = transition
}

/**
 * `always` differs from an event: each leaf with no transition of its own asks its ancestors, whatever the other
 * regions found. Returns the place in the list of the first such leaf still without one, or -1.
 */
export function chooseAlways(frame: Frame, store: Store, lane: number, event: OpenEvent): number {
  const index = frame.state.cells[frame.row + lane]
  if (index < ROOT) return -1
  const { hasRegions, children } = store.states[index]
  let place = hasRegions ? -1 : frame.chosenCount
  for (let i = 0; hasRegions && i < children.length; i++) {
    const unanswered = chooseAlways(frame, store, children[i].lane, event)
    if (frame.abandoned) return -1
    if (place < 0) place = unanswered
  }
  if (place < 0) return -1
  const transition = chooseInLane(frame, store, store.chart.always, index, event)
  if (transition === null) return place
  for (let i = frame.chosenCount++; i > place; i--) frame.chosen[i] = frame.chosen[i - 1]
  frame.chosen[place] = transition
  return -1
}
