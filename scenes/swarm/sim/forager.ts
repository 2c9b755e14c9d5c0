import { cos, defineEvent, defineMachine, raise, random, sin } from 'bitstate'
import { FLOWER_RADIUS, FLOWERS, HIVE_RADIUS, MEADOW, type SwarmWorld, TICK_RATE } from './meadow.ts'

const SPEED_A_TICK = 110 / TICK_RATE
const SHARPEST_TURN_RADIANS_A_TICK = 0.7 / TICK_RATE
/** The sideways share of a flight home, which bends the trails into a spiral. */
const SWIRL = 0.45

const Found = defineEvent('found')
const Strayed = defineEvent('strayed')
const Arrived = defineEvent('arrived')

function takeOff(world: SwarmWorld, eid: number): void {
  const heading = 2 * Math.PI * random(world, eid)
  const speed = SPEED_A_TICK * (0.6 + 0.8 * random(world, eid))
  world.flight.x[eid] = speed * cos(heading)
  world.flight.y[eid] = speed * sin(heading)
  world.flight.turn[eid] = SHARPEST_TURN_RADIANS_A_TICK * (2 * random(world, eid) - 1)
}

/** Puts the forager anywhere on a disc, so that a crowd fills it. */
function land(world: SwarmWorld, eid: number, x: number, y: number, radius: number): void {
  const angle = 2 * Math.PI * random(world, eid)
  const distance = radius * Math.sqrt(random(world, eid))
  world.position.x[eid] = x + distance * cos(angle)
  world.position.y[eid] = y + distance * sin(angle)
}

function scout(world: SwarmWorld, eids: Uint32Array): void {
  const { position, flight, flowers } = world
  for (let i = 0; i < eids.length; i++) {
    const eid = eids[i]
    flight.x[eid] -= flight.y[eid] * flight.turn[eid]
    flight.y[eid] += flight.x[eid] * flight.turn[eid]
    position.x[eid] += flight.x[eid]
    position.y[eid] += flight.y[eid]
    const x = position.x[eid]
    const y = position.y[eid]
    const across = x / MEADOW.halfWidth
    const down = y / MEADOW.halfHeight
    if (across * across + down * down > 1) raise(world, eid, Strayed)
    for (let flower = 0; flower < FLOWERS; flower++) {
      const dx = x - flowers.x[flower]
      const dy = y - flowers.y[flower]
      if (dx * dx + dy * dy > FLOWER_RADIUS * FLOWER_RADIUS) continue
      land(world, eid, flowers.x[flower], flowers.y[flower], FLOWER_RADIUS)
      raise(world, eid, Found)
      break
    }
  }
}

function flyHome(world: SwarmWorld, eids: Uint32Array): void {
  const { position } = world
  for (let i = 0; i < eids.length; i++) {
    const eid = eids[i]
    const x = position.x[eid]
    const y = position.y[eid]
    const distance = Math.sqrt(x * x + y * y)
    if (distance < HIVE_RADIUS) {
      raise(world, eid, Arrived)
      continue
    }
    position.x[eid] -= ((x + SWIRL * y) * SPEED_A_TICK) / distance
    position.y[eid] -= ((y - SWIRL * x) * SPEED_A_TICK) / distance
  }
}

export const FORAGER = {
  events: [Found, Strayed, Arrived],
  actions: { takeOff, settle: (world: SwarmWorld, eid: number) => land(world, eid, 0, 0, HIVE_RADIUS) },
  delays: {
    rest: (world: SwarmWorld, eid: number) => 2500 * random(world, eid),
    meal: (world: SwarmWorld, eid: number) => 500 + 1500 * random(world, eid),
  },
}

/** Foragers in `resting` and `feeding` only wait for a timer, and cost nothing a tick. */
export const Forager = defineMachine(
  {
    id: 'forager',
    initial: 'resting',
    states: {
      resting: { entry: 'settle', after: { rest: 'scouting' } },
      scouting: { entry: 'takeOff', updateAll: scout, on: { found: 'feeding', strayed: 'returning' } },
      feeding: { after: { meal: 'carrying' } },
      carrying: { updateAll: flyHome, on: { arrived: 'resting' } },
      returning: { updateAll: flyHome, on: { arrived: 'resting' } },
    },
  },
  FORAGER,
)
