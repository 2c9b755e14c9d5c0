// Which child runs next, by chance or by score. A child that is still idle is one that has not been tried.
import { grown } from '../collections/columns.ts'
import { streamsOf } from '../math/random.ts'
import type { TreeFrame } from './frame.ts'
import { IDLE, type Node } from './program.ts'

const NO_AMOUNTS = new Float64Array(0)

/** Works out the weight or the score of each child that has not been tried. A hook may cut the frame. */
export function measureChildren(frame: TreeFrame, { kind, children, depth }: Node): void {
  while (frame.amounts.length <= depth) frame.amounts.push(NO_AMOUNTS)
  const amounts = grown(frame.amounts[depth], children.length, 8)
  frame.amounts[depth] = amounts
  for (let i = 0; i < children.length && !frame.cut; i++) {
    if (frame.markOf(children[i]) !== IDLE) continue
    frame.measure(kind === 'scoreSelector' ? 'score' : 'weight', children[i], children[i].amount, amounts, i)
    frame.sim.tracer?.weighed(i)
  }
}

/** The untried child with the highest score, and the first of equals; or null. */
export function bestChild(frame: TreeFrame, { children, depth }: Node): Node | null {
  const scores = frame.amounts[depth]
  let best = -1
  for (let i = 0; i < children.length; i++) {
    if (frame.markOf(children[i]) !== IDLE) scores[i] = Number.NaN
    if (!Number.isNaN(scores[i]) && (best < 0 || scores[i] > scores[best])) best = i
  }
  if (best < 0) return null
  frame.sim.tracer?.scored(frame.store.program, children, scores)
  return children[best]
}

/** An untried child, drawn by weight from the entity's own stream; or null if their weights sum to 0. */
export function drawnChild(frame: TreeFrame, { kind, children, depth }: Node): Node | null {
  const weights = frame.amounts[depth]
  let total = 0
  for (let i = 0; i < children.length; i++) {
    if (frame.markOf(children[i]) !== IDLE) weights[i] = 0
    total += weights[i]
  }
  const roll = total === 0 ? -1 : streamsOf(frame.sim).roll(frame.eid)
  if (total > 0 || kind === 'choose') frame.sim.tracer?.drew(frame.store.program, children, weights, roll)
  if (total === 0) return null
  let rest = roll * total
  let drawn = 0
  // Rounding may leave `rest` at 0 after the last weight, which then keeps the draw.
  for (let i = 0; i < children.length && rest >= 0; i++) {
    if (weights[i] > 0) drawn = i
    rest -= weights[i]
  }
  return children[drawn]
}
