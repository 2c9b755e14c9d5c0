import { exp, random } from 'bitstate'
import { clumsiness, directionOf } from '../senses.ts'
import { BALL, type Match, teamOf } from '../world.ts'
import { scoreOptions } from './options.ts'
import { canObey, offerOrder } from './ordered.ts'
import { threat } from './value.ts'

/** In goals. An option that scores this much less than the best is e times less likely. */
const INDECISION = 0.0009

/** Scores the player's options and gives each a weight; the best gets 1. An order leaves him only one. */
export function weighOptions(world: Match, eid: number): void {
  if (canObey(world, eid)) {
    offerOrder(world, eid, teamOf(eid))
    return
  }
  scoreOptions(world, eid)
  const { count, score, weight } = world.scratch.options
  const stakes = threat(world.Position.x[BALL] * directionOf(world, eid), world.Position.y[BALL])
  const indecision = (INDECISION + 0.05 * stakes) * clumsiness(world.traits.passing[eid])
  let best = Number.NEGATIVE_INFINITY
  for (let i = 0; i < count; i++) best = Math.max(best, score[i])
  for (let i = 0; i < count; i++) {
    const behind = (best - score[i]) / indecision
    weight[i] = behind > 8 ? 0 : exp(-behind)
  }
}

/** The weight of all the options of one kind, after `weighOptions`. */
export function appealOf(world: Match, play: number): number {
  const { options } = world.scratch
  let sum = 0
  for (let i = 0; i < options.count; i++) if (options.play[i] === play) sum += options.weight[i]
  return sum
}

/** Makes an option the plan for the ball. */
export function adopt({ Plan, scratch: { options } }: Match, i: number): void {
  Plan.play[BALL] = options.play[i]
  Plan.to[BALL] = options.to[i]
  Plan.x[BALL] = options.x[i]
  Plan.y[BALL] = options.y[i]
  Plan.speed[BALL] = options.speed[i]
}

/** Draws one option of a kind by weight and adopts it. */
export function choose(world: Match, eid: number, play: number): void {
  const { options } = world.scratch
  let left = random(world, eid) * appealOf(world, play)
  let chosen = 0
  for (let i = 0; i < options.count && left >= 0; i++) {
    if (options.play[i] !== play || options.weight[i] === 0) continue
    chosen = i
    left -= options.weight[i]
  }
  adopt(world, chosen)
}
