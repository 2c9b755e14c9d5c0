import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { simulationOf, subsystemOf } from './simulation.ts'

/** What a world knows of the ticks that it runs again. None of it is saved. */
class Replaying implements Subsystem {
  /** The latest tick that the world has gone back from; -1 if none. */
  furthestTick = -1
  /** True while it replays a tick that was recorded in version 1, whose defaults must hold for it to agree. */
  playsVersion1 = false
  private readonly sim: Simulation

  constructor(sim: Simulation) {
    this.sim = sim
  }

  /** Call it before the clock is set. */
  noteRestore(tick: number, isAnotherGame: boolean): void {
    if (isAnotherGame) this.furthestTick = -1
    else if (tick < this.sim.tick) this.furthestTick = Math.max(this.furthestTick, this.sim.tick)
  }

  forget(): void {}
}

export const replayingOf = (sim: Simulation): Replaying => subsystemOf(sim, Replaying)

/** True in a tick that this world has run before, so that a sound plays once across a rollback. */
export function isReplaying(world: World): boolean {
  const sim = simulationOf(world)
  return sim.tick <= replayingOf(sim).furthestTick
}
