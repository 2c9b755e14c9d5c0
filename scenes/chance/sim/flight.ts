import { cos, random, sin } from 'bitstate'
import { type Chance, DEALER, DOTS, POOL_RADIUS, POOLS, TICK_RATE } from './world.ts'

const FLIGHT_SECONDS = 1.1
/** How far a flight bows to its left, as a share of its length. It keeps the two ways between pools apart. */
export const BOW = 0.13

/** Makes the action that sends a dot to a random place in a pool. */
export const flyTo = (pool: number) => (world: Chance, eid: number) => {
  const { Flight, Position } = world
  const angle = 2 * Math.PI * random(world, eid)
  const distance = POOL_RADIUS * Math.sqrt(random(world, eid))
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
    const done = 1 - left[eid] * left[eid] * (3 - 2 * left[eid])
    const arch = 4 * done * (1 - done)
    const dx = toX[eid] - fromX[eid]
    const dy = toY[eid] - fromY[eid]
    // In mid-flight a dot gives up most of its offset from the pool's centre, so a stream narrows to a lane.
    const pool = POOLS[Flight.pool[eid]]
    const x = fromX[eid] + dx * done - 0.4 * arch * (toX[eid] - pool.x)
    const y = fromY[eid] + dy * done - 0.4 * arch * (toY[eid] - pool.y)
    Position.x[eid] = x + BOW * arch * dy
    Position.y[eid] = y - BOW * arch * dx
  }
}
