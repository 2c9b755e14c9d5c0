import { Pose, stand, walkTo } from '../../common/sim/body.ts'
import type { Penalty } from './world.ts'

const WALK_SPEED = 2.6

/** The actions that all players share. */
export const reactions = {
  cheer: (world: Penalty, eid: number) => stand(world, eid, Pose.cheering),
  despair: (world: Penalty, eid: number) => stand(world, eid, Pose.dejected),
  walkToMark: (world: Penalty, eid: number) =>
    walkTo(world, eid, world.Mark.x[eid], world.Mark.y[eid], WALK_SPEED),
}
