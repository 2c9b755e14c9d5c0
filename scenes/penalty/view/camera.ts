// A camera high behind the taker. Upright things keep their shape, and shrink with distance.

export const AREA = { width: 1100, height: 800 }
const CAMERA = { y: 70, height: 27 }
const UNITS_A_METRE_AT_GOAL = 41
const GOAL_LINE = 205

/** Stage units to a metre, `y` metres out from the goal line. */
export const scaleAt = (y: number) => (UNITS_A_METRE_AT_GOAL * CAMERA.y) / (CAMERA.y - y)

export const project = (x: number, y: number, z = 0) => ({
  x: AREA.width / 2 + x * scaleAt(y),
  y: GOAL_LINE + CAMERA.height * (scaleAt(y) - UNITS_A_METRE_AT_GOAL) - z * scaleAt(y),
})

/** The point in the plane of the goal that is drawn at a point of the stage. */
export const toGoalPlane = (x: number, y: number) => ({
  x: (x - AREA.width / 2) / UNITS_A_METRE_AT_GOAL,
  z: (GOAL_LINE - y) / UNITS_A_METRE_AT_GOAL,
})
