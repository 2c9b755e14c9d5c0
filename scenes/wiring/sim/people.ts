// Nobody here knows the wiring: keepers stand on plates, and guests go in whenever they see the door open.
import { defineMachine, type Implementations } from 'bitstate'
import { between, face, hasArrived, Pose, stand, walkTo } from '../../common/sim/body.ts'
import { type Courtyard, DOOR, FIXTURES, GUESTS, KEEPERS, YARD } from './world.ts'

const METRES_A_SECOND = 1.9
const MIDDLE_X = YARD.width / 2
/** Guests appear at the first y, wait at the second, and are past turning back at the third. */
export const ROAD_Y = YARD.height + 1.2
const WAITING_Y = 6
const DOORSTEP_Y = 4.4
export const INDOORS_Y = YARD.wallY - 0.45
const WAITING_X = [-2.3, 1.2, -1.2, 2.3].map((offset) => MIDDLE_X + offset)

const plateOf = (eid: number) => FIXTURES[KEEPERS.indexOf(eid)]
const placeOf = (eid: number) => WAITING_X[GUESTS.indexOf(eid)]
const walk = (world: Courtyard, eid: number, x: number, y: number) =>
  walkTo(world, eid, x, y, METRES_A_SECOND)
const isOpen = ({ Device }: Courtyard) => Device.goal[DOOR] === 1 && Device.level[DOOR] > 0.8

function isWayClear({ Walk }: Courtyard): boolean {
  for (const eid of GUESTS) if (Walk.speed[eid] > 0 && Walk.toY[eid] === DOORSTEP_Y) return false
  return true
}

export const keeper = {
  actions: {
    goToPlate: (world, eid) => walk(world, eid, plateOf(eid).x, plateOf(eid).y),
    stroll(world, eid) {
      const { x } = plateOf(eid)
      const away = between(world, eid, 1.4, 2)
      walk(world, eid, x < MIDDLE_X ? x - away : x + away, between(world, eid, 5.4, 6.2))
    },
    stand(world, eid) {
      stand(world, eid, Pose.upright)
      face(world, eid, MIDDLE_X, ROAD_Y)
    },
  },
  guards: { hasArrived },
  delays: {
    shift: (world, eid) => between(world, eid, 6000, 8500),
    breather: (world, eid) => between(world, eid, 800, 2400),
  },
} satisfies Implementations<Courtyard>

export const KeeperMachine = defineMachine(
  {
    id: 'keeper',
    initial: 'returning',
    states: {
      returning: { entry: 'goToPlate', always: { guard: 'hasArrived', target: 'onPlate' } },
      onPlate: { entry: 'stand', after: { shift: 'strolling' } },
      strolling: { entry: 'stroll', always: { guard: 'hasArrived', target: 'resting' } },
      resting: { entry: 'stand', after: { breather: 'returning' } },
    },
  },
  keeper,
)

export const guest = {
  actions: {
    leave(world, eid) {
      stand(world, eid, Pose.upright)
      world.Position.x[eid] = placeOf(eid)
      world.Position.y[eid] = ROAD_Y
    },
    goToPlace: (world, eid) => walk(world, eid, placeOf(eid), WAITING_Y),
    watchDoor: (world, eid) => face(world, eid, MIDDLE_X, WAITING_Y - 0.3),
    goToDoor: (world, eid) => walk(world, eid, MIDDLE_X, DOORSTEP_Y),
    goIn: (world, eid) => walk(world, eid, MIDDLE_X, INDOORS_Y),
  },
  guards: {
    hasArrived,
    mayGo: (world) => isOpen(world) && isWayClear(world),
    isShutOut: (world) => !isOpen(world),
  },
  delays: { absence: (world, eid) => between(world, eid, 300, 7000) },
} satisfies Implementations<Courtyard>

export const GuestMachine = defineMachine(
  {
    id: 'guest',
    initial: 'away',
    states: {
      away: { entry: 'leave', after: { absence: 'queueing' } },
      queueing: { entry: 'goToPlace', always: { guard: 'hasArrived', target: 'waiting' } },
      waiting: { entry: 'watchDoor', always: { guard: 'mayGo', target: 'approaching' } },
      approaching: {
        entry: 'goToDoor',
        always: [
          { guard: 'isShutOut', target: 'queueing' },
          { guard: 'hasArrived', target: 'entering' },
        ],
      },
      entering: { entry: 'goIn', always: { guard: 'hasArrived', target: 'away' } },
    },
  },
  guest,
)
