// Metres from the middle of the goal line: x to the taker's right, y towards him, z up.
import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'
import { createBodies } from '../../common/sim/body.ts'

export const TICK_RATE = 60
export const GOAL = { halfWidth: 3.66, height: 2.44, depth: 1.8 }
export const SPOT_Y = 11
export const FENCE_Y = -3.5
export const BALL_RADIUS = 0.11
/** Metres a second, each second. */
export const GRAVITY = 9.8

/** Fixed ids. The 20 onlookers lie between the keeper and the ball. */
export const TAKER = 1
export const KEEPER = 2
export const BALL = 23
const CAPACITY = 32

export const isAttacker = (eid: number) => eid % 2 === 1

export const Layer = { goal: 1, out: 2, keeper: 4, frame: 8 }

/** How far from the middle of the goal a shot can be aimed. */
export const AIM_LIMIT = { x: 6, z: 3.5 }

/** A point in the plane of the goal. */
const POINT = { x: 'number', z: 'number' } as const
export const Kick = defineEvent('kick', POINT)
export const Goal = defineEvent('goal')
export const FailedShot = defineEvent('failedShot', { saved: 'boolean' })

// From the viewer: the first two to the taker, the others to the keeper.
export const Aim = defineEvent('aim', POINT)
export const AimFreely = defineEvent('aimFreely')
export const KeeperOff = defineEvent('keeperOff')
export const KeeperOn = defineEvent('keeperOn')

export function createComponents() {
  const column = () => new Float64Array(CAPACITY)
  return {
    ...createBodies(CAPACITY),
    Velocity: { x: column(), y: column(), z: column() },
    /** Where a player waits. */
    Mark: { x: column(), y: column() },
    Taker: { isAimed: new Uint8Array(CAPACITY), aimX: column(), aimZ: column(), dashes: column() },
    Keeper: { isOff: new Uint8Array(CAPACITY) },
    /** The ball's tally. `latest` is a place in RESULTS. */
    Score: { goals: column(), saved: column(), wide: column(), latest: new Uint8Array(CAPACITY) },
  }
}

export const RESULTS = ['none', 'goals', 'saved', 'wide'] as const

export type Penalty = World<ReturnType<typeof createComponents>>

/** False from any kick, whoever published it, until the ball is put back. */
export const isBallOnSpot = ({ Position, Velocity, Score }: Penalty): boolean =>
  Position.y[BALL] === SPOT_Y && Velocity.y[BALL] === 0 && Score.latest[BALL] === 0
