import type { Simulation } from '../../../components/simulation.ts'
import { report } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { type Chart, ROOT } from '../compile/chart.ts'

/** A plain or a typed array, indexed by entity. */
export interface NumberColumn {
  [eid: number]: number
  readonly length: number
}

/** An array of the host's in which the number of each entity's active state is kept. */
export class StateColumn {
  /** By number. The host holds it, so it is changed in place when the machine is reloaded. */
  readonly paths: string[] = []
  private readonly sim: Simulation
  private readonly column: () => NumberColumn
  private readonly region: string
  /** -1 once a reload has taken the region away. */
  private lane = 0
  private machine = ''

  constructor(sim: Simulation, column: () => NumberColumn, region: string) {
    this.sim = sim
    this.column = column
    this.region = region
  }

  follow(chart: Chart): void {
    this.machine = chart.id
    this.lane = chart.byPath.get(this.region)?.lane ?? -1
    this.paths.length = 0
    for (const { path } of chart.states.slice(ROOT)) this.paths.push(path)
    if (this.lane < 0) this.complain(`the machine no longer has the region "${this.region}"`)
  }

  /** `row` is 0 for an entity that has lost the machine. */
  write(eid: number, cells: Int32Array, row: number): void {
    const number = row === 0 || this.lane < 0 ? 0 : Math.max(cells[row + this.lane] - ROOT, 0)
    const column = this.column()
    column[eid] = number
    if (number === 0 || column[eid] === number) return
    this.complain(
      eid < column.length
        ? `it cannot hold the number ${number}. Use a Uint16Array`
        : `it has no room for entity ${eid}. Make it longer, or pass a function that returns the current array`,
    )
  }

  private complain(problem: string): void {
    report(this.sim, new BitstateError(`The state column of machine "${this.machine}" is wrong: ${problem}.`))
  }
}
