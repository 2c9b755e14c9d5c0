import { defineMachine, type Implementations } from 'bitstate'
import { between, face, hasArrived, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { reactions } from './reactions.ts'
import { FailedShot, Goal, isAttacker, type Penalty } from './world.ts'

const JOG_SPEED = 2.4

const events = [Goal, FailedShot]

export const onlooker = {
  events,
  actions: {
    ...reactions,
    watch(world, eid) {
      stand(world, eid, Pose.upright)
      face(world, eid, 0, 0)
    },
    runIn(world, eid) {
      const x = world.Mark.x[eid] + between(world, eid, -1.5, 1.5)
      walkTo(world, eid, x, world.Mark.y[eid] - between(world, eid, 1, 3), JOG_SPEED)
      world.Body.pose[eid] = Pose.cheering
    },
  },
  guards: { hasArrived, isAttacker: (_world, eid) => isAttacker(eid) },
  delays: { aMoment: (world, eid) => between(world, eid, 1600, 2600) },
} satisfies Implementations<Penalty, typeof events>

/** Only `waiting` has an `on`, so a result reaches a player there and nowhere else. */
export const OnlookerMachine = defineMachine(
  {
    id: 'onlooker',
    initial: 'waiting',
    states: {
      waiting: {
        entry: 'watch',
        on: {
          goal: [{ guard: 'isAttacker', target: 'cheering' }, 'groaning'],
          failedShot: [{ guard: 'isAttacker', target: 'groaning' }, 'cheering'],
        },
      },
      cheering: { entry: 'runIn', after: { aMoment: 'returning' } },
      groaning: { entry: 'despair', after: { aMoment: 'returning' } },
      returning: { entry: 'walkToMark', always: { guard: 'hasArrived', target: 'waiting' } },
    },
  },
  onlooker,
)
