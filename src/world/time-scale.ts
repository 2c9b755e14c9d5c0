import { Clocks } from '../../components/clocks.ts'
import type { Simulation } from '../../components/simulation.ts'
import { subsystemOf } from './simulation.ts'

export const clocksOf = (sim: Simulation): Clocks => subsystemOf(sim, Clocks)

/** The entity's time in ticks. It is the world's, unless `setTimeScale` has been called on the entity. */
export const ownTime = (sim: Simulation, eid: number): number =>
  clocksOf(sim).of(eid)?.timeAt(sim.tick) ?? sim.tick

/** The tick of the world on which the entity's time reaches that; Infinity while it is frozen. */
export const tickAt = (sim: Simulation, eid: number, time: number): number =>
  clocksOf(sim).of(eid)?.tickAt(time) ?? Math.ceil(time)
