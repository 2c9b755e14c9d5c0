import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { subsystemOf } from './simulation.ts'

/** What a world knows of the ticks that it runs again. None of it is saved. */
class Replaying implements Subsystem {
  /** True while it replays a tick that was recorded in version 1, whose defaults must hold for it to agree. */
  playsVersion1 = false

  forget(): void {}
}

export const replayingOf = (sim: Simulation): Replaying => subsystemOf(sim, Replaying)
