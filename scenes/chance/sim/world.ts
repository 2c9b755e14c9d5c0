import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'

export const TICK_RATE = 60
/** The dealer sends the events and holds the weights. The dots have the ids after his. */
export const DEALER = 1
export const DOTS = 3000
const CAPACITY = DEALER + DOTS + 1
/** How many dots get an A on each tick, and how many a B. */
export const DEALT_A_TICK = 12
export const REST_MS = 3000

/** Where the dots of states 1, 2 and 3 gather. */
export const POOLS = [
  { x: 150, y: 120 },
  { x: 500, y: 450 },
  { x: 850, y: 120 },
]
export const POOL_RADIUS = 105

/** The four weighted transitions, with their opening weights. */
export const OPENING_WEIGHTS = { oneToThree: 60, oneToTwo: 40, threeToOne: 70, threeToTwo: 30 }
export const HEAVIEST = 100
export type Branch = keyof typeof OPENING_WEIGHTS
export type Weights = Record<Branch, number>
export const BRANCHES = Object.keys(OPENING_WEIGHTS) as Branch[]

export function byBranch<Value>(make: (branch: Branch) => Value): Record<Branch, Value> {
  return Object.fromEntries(BRANCHES.map((branch) => [branch, make(branch)])) as Record<Branch, Value>
}

export const A = defineEvent('A')
export const B = defineEvent('B')
/** From the viewer to the dealer. */
export const SetWeights = defineEvent(
  'setWeights',
  byBranch(() => 'number' as const),
)

export function createComponents() {
  const column = () => new Float32Array(CAPACITY)
  return {
    Position: { x: column(), y: column() },
    /** A dot's way to its place in `pool`, an index of POOLS. `left` falls from 1 to 0. */
    Flight: {
      pool: new Uint8Array(CAPACITY),
      fromPool: new Uint8Array(CAPACITY),
      fromX: column(),
      fromY: column(),
      toX: column(),
      toY: column(),
      left: column(),
    },
    /** The dealer's: each branch's weight, and how often it has been taken. */
    Weight: byBranch(() => new Float64Array(DEALER + 1)),
    Taken: byBranch(() => new Float64Array(DEALER + 1)),
  }
}

export type Chance = World<ReturnType<typeof createComponents>>

export const getWeights = (world: Chance): Weights => byBranch((branch) => world.Weight[branch][DEALER])
