import { cos, defineMachine, type Implementations, publish, random, sin } from 'bitstate'
import { between, clamp, face, hasArrived, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { reactions } from './reactions.ts'
import {
  AIM_LIMIT,
  Aim,
  AimFreely,
  FailedShot,
  Goal,
  isBallOnSpot,
  Kick,
  type Penalty,
  SPOT_Y,
} from './world.ts'

const RUN_SPEED = 5
const DASHES = 6
/** He shoots anywhere in this box, which is a little wider than the goal. */
const WILDEST = { x: 4.3, z: 2.2 }

const events = [Goal, FailedShot, Aim, AimFreely]

export const taker = {
  events,
  actions: {
    ...reactions,
    eyeGoal(world, eid) {
      stand(world, eid, Pose.upright)
      face(world, eid, 0, 0)
    },
    runToBall: (world, eid) => walkTo(world, eid, -0.25, SPOT_Y + 0.3, RUN_SPEED),
    kick(world, eid) {
      const { isAimed, aimX, aimZ } = world.Taker
      const x = isAimed[eid] ? aimX[eid] : between(world, eid, -WILDEST.x, WILDEST.x)
      const z = isAimed[eid] ? aimZ[eid] : between(world, eid, 0, WILDEST.z)
      publish(world, Kick, { data: { x, z }, from: eid })
    },
    resetDashes(world, eid) {
      world.Taker.dashes[eid] = 0
    },
    dashOff(world, eid) {
      const { x, y } = world.Position
      const heading = 2 * Math.PI * random(world, eid)
      walkTo(
        world,
        eid,
        x[eid] + RUN_SPEED * cos(heading),
        y[eid] + RUN_SPEED * sin(heading),
        0.7 * RUN_SPEED,
      )
      world.Body.pose[eid] = Pose.cheering
      world.Taker.dashes[eid]++
    },
    setAim({ Taker }, eid, event) {
      Taker.isAimed[eid] = Number(event.type === 'aim')
      if (event.type !== 'aim') return
      Taker.aimX[eid] = clamp(event.data.x, -AIM_LIMIT.x, AIM_LIMIT.x)
      Taker.aimZ[eid] = clamp(event.data.z, 0, AIM_LIMIT.z)
    },
  },
  guards: {
    hasArrived,
    // A kick at a ball that is elsewhere has no result, and he would await one for ever.
    isAtBall: (world, eid) => hasArrived(world, eid) && isBallOnSpot(world),
    hasDashesLeft: (world, eid) => world.Taker.dashes[eid] < DASHES,
  },
} satisfies Implementations<Penalty, typeof events>

export const TakerMachine = defineMachine(
  {
    id: 'taker',
    initial: 'ready',
    on: { aim: { actions: 'setAim' }, aimFreely: { actions: 'setAim' } },
    states: {
      ready: { entry: 'eyeGoal', after: { 1200: 'runningUp' } },
      runningUp: {
        entry: 'runToBall',
        exit: 'kick',
        always: { guard: 'isAtBall', target: 'awaitingResult' },
      },
      awaitingResult: {
        on: { goal: { target: 'celebrating', actions: 'resetDashes' }, failedShot: 'dejected' },
      },
      celebrating: {
        entry: 'dashOff',
        after: { 500: [{ guard: 'hasDashesLeft', target: 'celebrating', reenter: true }, 'walkingBack'] },
      },
      dejected: { entry: 'despair', after: { 1800: 'walkingBack' } },
      walkingBack: { entry: 'walkToMark', always: { guard: 'hasArrived', target: 'ready' } },
    },
  },
  taker,
)
