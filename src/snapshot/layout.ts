// A chart's rows described by name, so that they can be read without the chart: saved beside them, and kept
// from the old definition in a reload.
import { type Chart, ROOT } from '../machine/compile/chart.ts'
import { damaged, isCount } from './checks.ts'
import { decode } from './reader.ts'
import { Writer } from './writer.ts'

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

const encoded = new WeakMap<Chart, Int32Array>()

/** Encoded once, so that a save copies it and a restore compares it. Equal for charts whose rows mean the same. */
export function layoutWords(chart: Chart): Int32Array {
  let words = encoded.get(chart)
  if (words === undefined) {
    words = new Writer().encode(layoutOf(chart), 0)
    encoded.set(chart, words)
  }
  return words
}

export function parseLayout(words: Int32Array, what: string): Layout {
  const layout = (decode(words, 0, () => damaged(what)) ?? {}) as Layout
  const { width, lanes, finished, states } = layout
  const fits = (cell: unknown, cells = 1) => cell === -1 || (isCount(cell) && cell + cells <= width)
  const isState = ([path, kind, since, history, previous, returns, copy, timers]: Described) =>
    typeof path === 'string' &&
    typeof kind === 'string' &&
    isCount(copy) &&
    fits(since) &&
    fits(previous) &&
    fits(history, copy) &&
    fits(returns, copy) &&
    Array.isArray(timers)
  if (!isCount(width) || !isCount(lanes) || lanes < 1 || lanes > width || !fits(finished)) damaged(what)
  if (!Array.isArray(states) || !states.every((state) => Array.isArray(state) && isState(state as never)))
    damaged(what)
  return layout
}
