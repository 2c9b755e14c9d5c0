import { pitch } from 'bitstate/match'
import { Graphics } from 'pixi.js'
import { project } from './projection.ts'

const { HALF_LENGTH, GOAL_HALF_WIDTH, GOAL_HEIGHT, GOAL_DEPTH } = pitch
const STRANDS_ACROSS = 14
const STRANDS_ALONG = 5
/** The net from the side, as metres behind the line and above the grass: the bar, the stanchion, the pegs. */
const PROFILE = [
  [0, GOAL_HEIGHT],
  [0.7 * GOAL_DEPTH, 0.92 * GOAL_HEIGHT],
  [GOAL_DEPTH + 0.3, 0],
] as const

/** The goal at the end where x has the sign of `end`. It sorts by y among the players and the ball. */
export function drawGoal(end: number): Graphics {
  const at = (behind: number, y: number, z: number) => project(end * (HALF_LENGTH + behind), y, z)
  const side = (y: number) => PROFILE.map(([behind, z]) => at(behind, y, z))
  const [far, near] = [GOAL_HALF_WIDTH, -GOAL_HALF_WIDTH]
  const goal = new Graphics({ zIndex: -near })
  const pegs = PROFILE[2][0]
  goal
    .poly([at(0, far, 0), at(pegs, far, 0), at(pegs, near, 0), at(0, near, 0)])
    .fill({ color: 0, alpha: 0.16 })
  goal.poly([...side(far), ...side(near).reverse()]).fill({ color: 0xffffff, alpha: 0.1 })
  goal.poly([at(0, near, 0), ...side(near)]).fill({ color: 0xffffff, alpha: 0.14 })

  for (let i = 0; i <= STRANDS_ACROSS; i++) goal.poly(side(far + ((near - far) * i) / STRANDS_ACROSS), false)
  for (let i = 1; i <= STRANDS_ALONG; i++) {
    const share = i / STRANDS_ALONG
    const [behind, z] = [share * PROFILE[1][0], GOAL_HEIGHT + share * (PROFILE[1][1] - GOAL_HEIGHT)]
    const foot = share * pegs
    goal.poly([at(behind, far, z), at(behind, near, z), at(foot, near, 0)], false)
  }
  goal.poly([at(pegs, far, 0), at(pegs, near, 0), at(0, near, 0)], false)
  goal.stroke({ color: 0xffffff, alpha: 0.42, width: 0.6 })

  const frame = [at(0, far, 0), at(0, far, GOAL_HEIGHT), at(0, near, GOAL_HEIGHT), at(0, near, 0)]
  goal.poly(frame, false).stroke({ color: 0x14301c, alpha: 0.5, width: 4, join: 'round' })
  return goal.poly(frame, false).stroke({ color: 0xffffff, width: 2.6, join: 'round' })
}
