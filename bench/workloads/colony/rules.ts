// What every contender shares: the same agents get the same distances, jobs and hits.
import { addEntity, createWorld } from 'bitecs'
import { seeded } from '../../suite.ts'

export const KINDS = 20
export const FULL_HEALTH = 100
export const TICK_MS = 1000 / 60
export const REST_TICKS = 120
export const FIGHT_TICKS = 15
export const DEAD_TICKS = 60
export const BLINK_TICKS = 30

export const kindOf = (agent: number) => seeded(agent, -2, 0, KINDS - 1)
/** One agent in a hundred has a second machine. */
export const blinks = (agent: number) => agent % 100 === 0
/** The length of the agent's nth walk or job. */
export const ticksOf = (agent: number, draw: number) => seeded(agent, draw, 20, 99)
export const hitsATick = (agents: number) => Math.ceil(agents / 100)
export const victimOf = (hit: number, tick: number, agents: number) => seeded(hit + 1, 2 * tick, 1, agents)
export const damageOf = (hit: number, tick: number) => seeded(hit + 1, 2 * tick + 1, 10, 41)
export const sum = (column: Int32Array) => column.reduce((total, value) => total + value, 0)

/** Agents are the entities from 1 up. */
export function createColony(agents: number) {
  const column = () => new Int32Array(agents + 1)
  const Worker = { health: column().fill(FULL_HEALTH), left: column(), draws: column(), trips: column() }
  const world = createWorld()
  for (let i = 0; i < agents; i++) addEntity(world, Worker)
  return { world, Worker }
}
