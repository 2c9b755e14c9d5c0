import { ContactBegin, defineMachine, type Guard, type Implementations, publish, teleport } from 'bitstate'
import { clamp } from '../../common/sim/body.ts'
import {
  AIM_LIMIT,
  BALL_RADIUS,
  FailedShot,
  Goal,
  GRAVITY,
  Kick,
  Layer,
  type Penalty,
  RESULTS,
  SPOT_Y,
  TICK_RATE,
} from './world.ts'

const FLIGHT_SECONDS = 0.6
/** The shares of its speed that the ball keeps: upwards after a bounce, along the grass, and in the net. */
const KEPT = { bounce: 0.5, rolling: 0.96, net: 0.25 }

const events = [Kick, ContactBegin]

function announce(world: Penalty, eid: number, result: 'goals' | 'saved' | 'wide'): void {
  world.Score[result][eid]++
  world.Score.latest[eid] = RESULTS.indexOf(result)
  if (result === 'goals') publish(world, Goal, { from: eid })
  else publish(world, FailedShot, { data: { saved: result === 'saved' }, from: eid })
}

const touches =
  (layer: number): Guard<Penalty> =>
  (_world, _eid, event) =>
    event.data.layer === layer

export const ball = {
  events,
  actions: {
    placeOnSpot(world, eid) {
      const { Velocity, Score } = world
      teleport(world, eid, 0, SPOT_Y, 0)
      Velocity.x[eid] = Velocity.y[eid] = Velocity.z[eid] = Score.latest[eid] = 0
    },
    launch({ Velocity }, eid, event) {
      if (event.type !== 'kick') return
      Velocity.x[eid] = clamp(event.data.x, -AIM_LIMIT.x, AIM_LIMIT.x) / FLIGHT_SECONDS
      Velocity.y[eid] = -SPOT_Y / FLIGHT_SECONDS
      const height = clamp(event.data.z, 0, AIM_LIMIT.z)
      Velocity.z[eid] = (height - BALL_RADIUS) / FLIGHT_SECONDS + (GRAVITY * FLIGHT_SECONDS) / 2
    },
    fall({ Position, Velocity }, eid) {
      Velocity.z[eid] -= GRAVITY / TICK_RATE
      if (Position.z[eid] + Velocity.z[eid] / TICK_RATE > 0) return
      Velocity.x[eid] *= KEPT.rolling
      Velocity.y[eid] *= KEPT.rolling
      Velocity.z[eid] = Velocity.z[eid] < -1 ? -KEPT.bounce * Velocity.z[eid] : 0
    },
    sinkIntoNet({ Velocity }, eid) {
      Velocity.x[eid] = Velocity.z[eid] = 0
      Velocity.y[eid] *= KEPT.net
    },
    publishGoal: (world, eid) => announce(world, eid, 'goals'),
    publishSaved: (world, eid) => announce(world, eid, 'saved'),
    publishWide: (world, eid) => announce(world, eid, 'wide'),
  },
  guards: { isInGoal: touches(Layer.goal), hitKeeper: touches(Layer.keeper), isOut: touches(Layer.out) },
} satisfies Implementations<Penalty, typeof events>

/** The ball is the scene's only probe: it alone tests for collisions, and tells everyone the result. */
export const BallMachine = defineMachine(
  {
    id: 'ball',
    initial: 'onSpot',
    update: 'fall',
    states: {
      onSpot: { entry: 'placeOnSpot', on: { kick: { target: 'flying', actions: 'launch' } } },
      flying: {
        on: {
          contactBegin: [
            { guard: 'isInGoal', target: 'inNet' },
            { guard: 'hitKeeper', target: 'saved' },
            { guard: 'isOut', target: 'wide' },
          ],
        },
        after: { 1200: { target: 'wide', description: 'It came back off a post or the bar.' } },
      },
      inNet: { entry: ['sinkIntoNet', 'publishGoal'], after: { 3000: 'onSpot' } },
      saved: { entry: 'publishSaved', after: { 3000: 'onSpot' } },
      wide: { entry: 'publishWide', after: { 3000: 'onSpot' } },
    },
  },
  ball,
)
