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
  /** The two cells with the time left on each timer of a state that resumes. Absent if there is none. */
  readonly resumes?: readonly (readonly [path: string, key: string, cell: number])[]
  /** The cell with the period of each state whose `every` is a function. Absent if there is none. */
  readonly periods?: readonly (readonly [path: string, cell: number])[]
}

export function layoutOf(chart: Chart): Layout {
  const states = chart.states.slice(ROOT)
  const resumes = states.flatMap(({ path, timers }) =>
    timers.flatMap(({ key, leftCell }) => (leftCell < 0 ? [] : [[path, key, leftCell] as const])),
  )
  const periods = states.flatMap(({ path, everyCell }) => (everyCell < 0 ? [] : [[path, everyCell] as const]))
  return {
    width: chart.firstTimerCell,
    lanes: chart.lanes,
    finished: chart.finishedCell,
    states: states.map((state) => [
      state.path,
      state.kind,
      state.sinceCell,
      state.historyCell,
      state.previousCell,
      state.returnCell,
      2 + state.lastLane - state.firstLane,
      state.timers.map(({ key }) => key),
    ]),
    ...(resumes.length > 0 && { resumes }),
    ...(periods.length > 0 && { periods }),
  }
}
