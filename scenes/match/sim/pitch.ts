// Metres from the centre spot: x along the pitch, y across it, z up. A team reasons in its own frame (u, v),
// which is (x, y) times its direction of play: it always attacks towards u = +HALF_LENGTH.

/** Ticks a second. */
export const TICK_RATE = 25
export const TICK_SECONDS = 1 / TICK_RATE

export const HALF_LENGTH = 52.5
export const HALF_WIDTH = 34
export const BOX_DEPTH = 16.5
export const BOX_HALF_WIDTH = 20.16
export const GOAL_AREA_DEPTH = 5.5
export const GOAL_AREA_HALF_WIDTH = 9.16
export const PENALTY_DISTANCE = 11
export const CIRCLE_RADIUS = 9.15
export const GOAL_HALF_WIDTH = 3.66
export const GOAL_HEIGHT = 2.44
export const GOAL_DEPTH = 2
export const POST_RADIUS = 0.06
export const BALL_RADIUS = 0.11

/** Whether a point of a team's frame is in the penalty area that it attacks. Negate `u` for its own. */
export function inBox(u: number, v: number): boolean {
  return u >= HALF_LENGTH - BOX_DEPTH && Math.abs(v) <= BOX_HALF_WIDTH
}

/** Whether the whole ball is over a line. */
export function isOut(x: number, y: number): boolean {
  return Math.abs(x) > HALF_LENGTH + BALL_RADIUS || Math.abs(y) > HALF_WIDTH + BALL_RADIUS
}

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y)
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max))
}

/** 0 at `from`, 1 at `to` and level beyond them. `from` may be the larger. */
export function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1)
}

/** Metres from a point of a team's frame to the middle of the goal that it attacks. */
export function toGoal(u: number, v: number): number {
  return length(HALF_LENGTH - u, v)
}
