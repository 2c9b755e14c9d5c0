import { addCollider, defineMachine, type Implementations, removeCollider } from 'bitstate'
import { between, face, hasArrived, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { reactions } from './reactions.ts'
import {
  FailedShot,
  GOAL,
  Goal,
  GRAVITY,
  KeeperOff,
  KeeperOn,
  Kick,
  Layer,
  type Penalty,
  SPOT_Y,
  TICK_RATE,
} from './world.ts'

const DIVE_SPEED = 5
const LEAVING_SPEED = 4
const UPRIGHT = { width: 1.1, depth: 0.3, height: 2, layer: Layer.keeper, bounce: 0.25 }
const OUTSTRETCHED = { ...UPRIGHT, width: 2.2, height: 0.9 }

const events = [Kick, Goal, FailedShot, KeeperOff, KeeperOn]

function dive(world: Penalty, eid: number, side: number): void {
  addCollider(world, eid, OUTSTRETCHED)
  walkTo(world, eid, side * between(world, eid, 1.4, 2.6), world.Mark.y[eid], DIVE_SPEED)
  face(world, eid, 0, SPOT_Y)
  world.Body.pose[eid] = side < 0 ? Pose.divingLeft : Pose.divingRight
  world.Velocity.z[eid] = between(world, eid, 2.5, 5.2)
}

export const keeper = {
  events,
  actions: {
    ...reactions,
    guardGoal(world, eid) {
      addCollider(world, eid, UPRIGHT)
      stand(world, eid, Pose.guarding)
      face(world, eid, 0, SPOT_Y)
    },
    diveLeft: (world, eid) => dive(world, eid, -1),
    diveRight: (world, eid) => dive(world, eid, 1),
    fall({ Position, Velocity }, eid) {
      const landing = -Position.z[eid] * TICK_RATE
      Velocity.z[eid] = Math.max(landing, Velocity.z[eid] - GRAVITY / TICK_RATE)
    },
    leaveGoal(world, eid) {
      removeCollider(world, eid)
      walkTo(world, eid, GOAL.halfWidth + 4, 1, LEAVING_SPEED)
      world.Keeper.isOff[eid] = 1
    },
    comeOn(world, eid) {
      world.Keeper.isOff[eid] = 0
    },
  },
  guards: { hasArrived },
} satisfies Implementations<Penalty, typeof events>

export const KeeperMachine = defineMachine(
  {
    id: 'keeper',
    initial: 'waiting',
    update: 'fall',
    on: { keeperOff: '.off' },
    states: {
      waiting: {
        initial: 'ready',
        on: { goal: 'beaten', failedShot: 'relieved' },
        states: {
          ready: {
            entry: 'guardGoal',
            on: {
              kick: [
                { target: 'divingLeft', weight: 40 },
                { target: 'divingRight', weight: 40 },
                { target: 'standing', weight: 20 },
              ],
            },
          },
          divingLeft: { entry: 'diveLeft' },
          divingRight: { entry: 'diveRight' },
          standing: {},
        },
      },
      beaten: { after: { 1600: 'returning' } },
      relieved: { after: { 600: { actions: 'cheer' }, 1800: 'returning' } },
      returning: { entry: 'walkToMark', always: { guard: 'hasArrived', target: 'waiting' } },
      off: { entry: 'leaveGoal', exit: 'comeOn', on: { keeperOn: 'returning' } },
    },
  },
  keeper,
)
