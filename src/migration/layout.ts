// A chart's rows described by name, so that they can be read without the chart: saved beside them, and kept
// from the old definition in a reload.
import { type Chart, ROOT } from '../machine/compile/chart.ts'

/** A cell is -1 where the state has none. A copy of the state's lanes takes `copy` cells. */
export type Described = readonly [
  path: string,
  kind: string,
  since: number,
  history: number,
  previous: number,
  returns: number,
  copy: number,
  timers: readonly string[],
]

export interface Layout {
  /** Cells in a saved row, which has no timers. The first `lanes` hold the deepest active states. */
  readonly width: number
  readonly lanes: number
  readonly finished: number
  /** In document order. A cell names a state by its place here, plus ROOT. */
  readonly states: readonly Described[]
}

export const layoutOf = (chart: Chart): Layout => ({
  width: chart.firstTimerCell,
  lanes: chart.lanes,
  finished: chart.finishedCell,
  states: chart.states
    .slice(ROOT)
    .map((state) => [
      state.path,
      state.kind,
      state.sinceCell,
      state.historyCell,
      state.previousCell,
      state.returnCell,
      2 + state.lastLane - state.firstLane,
      state.timers.map(({ key }) => key),
    ]),
})
