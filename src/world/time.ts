import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { simulationOf } from './simulation.ts'

/** Ticks since the simulation began, from 0. */
export const getTick = (world: World): number => simulationOf(world).tick

/** Ticks a second. */
export const getTickRate = (world: World): number => simulationOf(world).tickRate

export const isDuration = (ms: unknown): ms is number =>
  typeof ms === 'number' && ms >= 0 && ms <= Number.MAX_SAFE_INTEGER

/** Rounds up to whole ticks. The slack forgives float error, so that 1000 / 60 ms is one tick at 60 Hz. */
export function ticksIn(sim: Simulation, ms: number): number {
  const ticks = (ms * sim.tickRate) / 1000
  return Math.ceil(ticks - Math.min(ticks * 1e-12, 1e-6))
}
