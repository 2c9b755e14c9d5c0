import { pitch } from 'bitstate/match'
import type { PointData } from 'pixi.js'

// The ground as seen from the main stand, which is on the -y side. The camera only pans and zooms this picture.

/** Picture units to a metre, along the pitch at the centre spot. */
export const UNITS = 10
/** Metres from the centre spot to the eye. */
const EYE = 300
const FORESHORTENING = 0.82
/** Players are drawn larger than life, so that their numbers can be read. The goals must match them. */
const HEIGHT_BOOST = 1.45
/** Above the bar heights are played down, so that a long ball stays near its shadow. */
const HIGH_BALL_BOOST = 0.7
/** How much uprights lean away from the halfway line, for each metre. It opens the goal mouths to the eye. */
const LEAN = 0.0055

/** How large things are at `y`, against the middle of the pitch. */
export const nearness = (y: number): number => EYE / (EYE + y)

/** Pitch metres to picture units. */
export function project(x: number, y: number, z = 0): PointData {
  const low = Math.min(z, pitch.GOAL_HEIGHT)
  const lift = low * HEIGHT_BOOST + (z - low) * HIGH_BALL_BOOST
  const scale = UNITS * nearness(y)
  return { x: x * scale * (1 + LEAN * lift), y: -(y * FORESHORTENING + lift) * scale }
}
