// The two ranks above a hunter. Each gets only the alarms that nobody below has taken.
import { defineMachine, type Implementations, publish } from 'bitstate'
import { Pose, stand } from '../../common/sim/body.ts'
import { answer, distanceTo, follow, heal, wander } from './field.ts'
import { HURT_HEALTH } from './hunter.ts'
import { Alarm, Horn, type Hunt, type Pursuit } from './world.ts'

/** In metres a second. */
const SPEED = { patrolling: 1, running: 4.2 }
const BANDAGE_REACH_METRES = 1.3
const HORN_REACH_METRES = 6
const BANDAGE_POINTS_A_SECOND = 30

export const leader = {
  events: [Alarm],
  actions: {
    answer,
    halt: (world, eid) => stand(world, eid, Pose.upright),
    patrol: (world, eid) => wander(world, eid, 6, SPEED.patrolling),
    pickPatient(_world, _eid, { context, from }) {
      context.target = from
    },
    runToPatient: (world, eid, { context }) => follow(world, eid, context.target, SPEED.running),
    bandage(world, eid, { context }) {
      const patient = context.target
      if (patient === 0) return
      if (distanceTo(world, eid, patient) < BANDAGE_REACH_METRES) stand(world, eid, Pose.working)
      else follow(world, eid, patient, SPEED.running)
      heal(world, patient, BANDAGE_POINTS_A_SECOND)
    },
  },
  guards: {
    // A deep wound is a matter for the chief.
    canTreat: (_world, _eid, event) =>
      event.type === 'alarm' && event.from !== 0 && event.data.health >= HURT_HEALTH,
    hasReachedPatient: (world, eid, { context }) =>
      distanceTo(world, eid, context.target) < BANDAGE_REACH_METRES,
  },
} satisfies Implementations<Hunt, (typeof Alarm)[], Pursuit>

/** He listens only on patrol, so an alarm passes him by while he is helping someone. */
export const LeaderMachine = defineMachine(
  {
    id: 'leader',
    context: { target: '$entity' },
    initial: 'patrolling',
    states: {
      patrolling: {
        entry: 'halt',
        update: 'patrol',
        on: { alarm: { guard: 'canTreat', target: 'running', actions: ['answer', 'pickPatient'] } },
      },
      running: { update: 'runToPatient', always: { guard: 'hasReachedPatient', target: 'bandaging' } },
      bandaging: { update: 'bandage', after: { 1500: 'patrolling' } },
    },
  },
  leader,
)

export const chief = {
  events: [Alarm],
  actions: {
    answer,
    halt: leader.actions.halt,
    soundHorn(world, eid, event) {
      stand(world, eid, Pose.calling)
      const { x, y } = world.Position
      const hunter = event.from || eid
      publish(world, Horn, { from: eid, near: { x: x[hunter], y: y[hunter], radius: HORN_REACH_METRES } })
    },
  },
} satisfies Implementations<Hunt, (typeof Alarm)[]>

export const ChiefMachine = defineMachine(
  {
    id: 'chief',
    initial: 'watching',
    on: { alarm: { target: '.soundingHorn', actions: 'answer' } },
    states: {
      watching: { entry: 'halt' },
      soundingHorn: { entry: 'soundHorn', after: { 1500: 'watching' } },
    },
  },
  chief,
)
