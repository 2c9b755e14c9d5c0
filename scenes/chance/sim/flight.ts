import { cos, random, sin } from 'bitstate'
import { type Chance, DEALER, DOTS, POOL_RADIUS, POOLS, TICK_RATE } from './world.ts'

const FLIGHT_SECONDS = 1.1
/** How far a lane bows to its left, as a share of its length. It keeps the two ways between pools apart. */
export const BOW = 0.085
/** How closely a dot in mid-flight keeps to the lane between two pools' centres. */
const LANE_PULL = 0.85

const mix = (from: number, to: number, share: number) => from + (to - from) * share

/** Makes the action that sends a dot to a random place in a pool. */
export const flyTo = (pool: number) => (world: Chance, eid: number) => {
  const { Flight, Position } = world
  const angle = 2 * Math.PI * random(world, eid)
  const distance = POOL_RADIUS * Math.sqrt(random(world, eid))
  Flight.fromPool[eid] = Flight.pool[eid]
  Flight.pool[eid] = pool
  Flight.fromX[eid] = Position.x[eid]
  Flight.fromY[eid] = Position.y[eid]
  Flight.toX[eid] = POOLS[pool].x + distance * cos(angle)
  Flight.toY[eid] = POOLS[pool].y + distance * sin(angle)
  Flight.left[eid] = 1
}

export function FlightSystem({ Flight, Position }: Chance): void {
  const { fromX, fromY, toX, toY, left } = Flight
  for (let eid = DEALER + 1; eid <= DEALER + DOTS; eid++) {
    if (left[eid] === 0) continue
    left[eid] = Math.max(0, left[eid] - 1 / (FLIGHT_SECONDS * TICK_RATE))
    const done = 1 - left[eid]
    const arch = 4 * done * (1 - done)
    const start = POOLS[Flight.fromPool[eid]]
    const end = POOLS[Flight.pool[eid]]
    const laneX = mix(start.x, end.x, done) + BOW * arch * (end.y - start.y)
    const laneY = mix(start.y, end.y, done) - BOW * arch * (end.x - start.x)
    const pull = start === end ? 0 : LANE_PULL * arch * (2 - arch)
    Position.x[eid] = mix(mix(fromX[eid], toX[eid], done), laneX, pull)
    Position.y[eid] = mix(mix(fromY[eid], toY[eid], done), laneY, pull)
  }
}
