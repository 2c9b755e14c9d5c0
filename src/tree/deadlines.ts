import type { Clocks } from '../../components/clocks.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { TreeState } from '../../components/tree-state.ts'
import { ticksIn } from '../world/time.ts'
import { clocksOf } from '../world/time-scale.ts'

/** The tick of a deadline that is frozen. */
export const NEVER = -1

/**
 * The cells that hold a time. It is the entity's own time, so it stays right whatever `setTimeScale` does meanwhile.
 * Cells are passed by their place, as a fraction or Infinity would be boxed on its way between functions.
 */
export class Deadlines {
  private readonly sim: Simulation
  private readonly state: TreeState
  private readonly clocks: Clocks

  constructor(sim: Simulation, state: TreeState) {
    this.sim = sim
    this.state = state
    this.clocks = clocksOf(sim)
  }

  /** `delay` holds the milliseconds from now. */
  set(eid: number, cell: number, delay: Float64Array): void {
    const { sim } = this
    const clock = this.clocks.of(eid)
    this.state.cells[cell] =
      (clock === undefined ? sim.tick : clock.timeAt(sim.tick)) + ticksIn(sim, delay[0])
  }

  /** The tick of the world on which it falls due, or NEVER. */
  tickOf(eid: number, cell: number): number {
    const clock = this.clocks.of(eid)
    const tick =
      clock === undefined ? Math.ceil(this.state.cells[cell]) : clock.tickAt(this.state.cells[cell])
    return tick === Number.POSITIVE_INFINITY ? NEVER : tick
  }

  hasPassed(eid: number, cell: number): boolean {
    const tick = this.tickOf(eid, cell)
    return tick !== NEVER && tick <= this.sim.tick
  }
}
