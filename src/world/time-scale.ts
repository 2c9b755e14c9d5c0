import { Clocks } from '../../components/clocks.ts'
import type { Simulation } from '../../components/simulation.ts'
import { subsystemOf } from './simulation.ts'

export const clocksOf = (sim: Simulation): Clocks => subsystemOf(sim, Clocks)
