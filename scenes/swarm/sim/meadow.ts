import type { World } from 'bitecs'
import { cos, sin } from 'bitstate'

export const TICK_RATE = 60
export const MOST_FORAGERS = 200_000

/** An ellipse with the hive at its centre, (0, 0). */
export const MEADOW = { halfWidth: 480, halfHeight: 360 }
export const HIVE_RADIUS = 34
export const FLOWERS = 5
export const FLOWER_RADIUS = 34
const FLOWER_RADIANS_A_SECOND = 0.05

export function createMeadow() {
  const column = (length: number) => new Float32Array(length)
  return {
    position: { x: column(MOST_FORAGERS + 1), y: column(MOST_FORAGERS + 1) },
    /** The move of one tick, and the radians by which it turns in one. */
    flight: { x: column(MOST_FORAGERS + 1), y: column(MOST_FORAGERS + 1), turn: column(MOST_FORAGERS + 1) },
    /** Where `flowerAt` puts them in the tick that is running. It is not saved, so read it only in a tick. */
    flowers: { x: column(FLOWERS), y: column(FLOWERS) },
  }
}

export type SwarmWorld = World<ReturnType<typeof createMeadow>>

/** The flowers drift round the hive, so the trails never settle. */
export function flowerAt(flower: number, tick: number): { x: number; y: number } {
  const drift = (tick / TICK_RATE) * FLOWER_RADIANS_A_SECOND
  const angle = drift + (2 * Math.PI * flower) / FLOWERS
  const reach = 0.66 + 0.14 * sin(3 * drift + 2.4 * flower)
  return { x: MEADOW.halfWidth * reach * cos(angle), y: MEADOW.halfHeight * reach * sin(angle) }
}

export function placeFlowers({ flowers }: SwarmWorld, tick: number): void {
  for (let i = 0; i < FLOWERS; i++) {
    const { x, y } = flowerAt(i, tick)
    flowers.x[i] = x
    flowers.y[i] = y
  }
}
