import { atan2, exp } from 'bitstate'
import { clamp, GOAL_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH, ramp, toGoal } from '../pitch.ts'

export const PENALTY_XG = 0.76

/**
 * How often real shots from a point of the attacker's frame score: a logistic fit to 10,034 shots of the
 * Wyscout data (Pappalardo et al. 2019, CC BY 4.0). Players use it to choose. It never decides a shot.
 */
export function expectedGoals(u: number, v: number, header: boolean): number {
  const depth = Math.max(HALF_LENGTH - u, 0.1)
  const angle = atan2(v + GOAL_HALF_WIDTH, depth) - atan2(v - GOAL_HALF_WIDTH, depth)
  const logit = -0.951 - 0.1149 * toGoal(u, v) + 1.491 * angle - (header ? 0.964 : 0)
  return 1 / (1 + exp(-logit))
}

const COLUMNS = HALF_WIDTH + 1
const THREAT = new Float64Array((2 * HALF_LENGTH + 1) * COLUMNS).map((_, i) => {
  const metres = Math.floor(i / COLUMNS)
  const progress = metres / (2 * HALF_LENGTH)
  const shot = expectedGoals(metres - HALF_LENGTH, i % COLUMNS, false)
  return 0.0205 * progress + 0.0235 * ramp(metres, 52, 75) + 0.335 * shot
})

/** The chance that having the ball at a point of one's own frame leads to a goal, to the nearest metre. */
export function threat(u: number, v: number): number {
  const row = (clamp(u + HALF_LENGTH, 0, 2 * HALF_LENGTH) + 0.5) | 0
  return THREAT[row * COLUMNS + ((Math.min(Math.abs(v), HALF_WIDTH) + 0.5) | 0)]
}
