import { pitch } from 'bitstate/match'

const { HALF_LENGTH, HALF_WIDTH, CIRCLE_RADIUS, BOX_DEPTH, PENALTY_DISTANCE } = pitch
const LEAST_SEGMENTS = 8
const SEGMENTS_A_METRE = 1.2
const CORNER_RADIUS = 1
const SPOT_RADIUS = 0.13

/** Points in pitch metres, to be joined in order. */
export type Path = readonly (readonly [x: number, y: number])[]

function arc(x: number, y: number, radius: number, from = 0, to = 2 * Math.PI): Path {
  const segments = Math.max(LEAST_SEGMENTS, Math.round(SEGMENTS_A_METRE * radius * (to - from)))
  return Array.from({ length: segments + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / segments
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]
  })
}

const area = (depth: number, halfWidth: number): Path => [
  [HALF_LENGTH, -halfWidth],
  [HALF_LENGTH - depth, -halfWidth],
  [HALF_LENGTH - depth, halfWidth],
  [HALF_LENGTH, halfWidth],
]

const spotX = HALF_LENGTH - PENALTY_DISTANCE
/** Half the angle of the part of the circle round the spot that lies outside the penalty area. */
const outside = Math.acos((BOX_DEPTH - PENALTY_DISTANCE) / CIRCLE_RADIUS)

const ONE_HALF: readonly Path[] = [
  [...area(HALF_LENGTH, HALF_WIDTH), [HALF_LENGTH, -HALF_WIDTH]],
  area(BOX_DEPTH, pitch.BOX_HALF_WIDTH),
  area(pitch.GOAL_AREA_DEPTH, pitch.GOAL_AREA_HALF_WIDTH),
  arc(spotX, 0, SPOT_RADIUS),
  arc(spotX, 0, CIRCLE_RADIUS, Math.PI - outside, Math.PI + outside),
  arc(HALF_LENGTH, -HALF_WIDTH, CORNER_RADIUS, Math.PI / 2, Math.PI),
  arc(HALF_LENGTH, HALF_WIDTH, CORNER_RADIUS, Math.PI, 1.5 * Math.PI),
]

/** Every white line of a pitch. */
export const MARKINGS: readonly Path[] = [
  ...ONE_HALF,
  ...ONE_HALF.map((path): Path => path.map(([x, y]) => [-x, y])),
  arc(0, 0, CIRCLE_RADIUS),
  arc(0, 0, SPOT_RADIUS),
]
