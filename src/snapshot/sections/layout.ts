// The layout of a machine's rows, which is saved beside them.
import type { Chart } from '../../machine/compile/chart.ts'
import { type Described, type Layout, layoutOf } from '../../migration/layout.ts'
import { damaged, isCount } from '../codec/checks.ts'
import { decode } from '../codec/decoder.ts'
import { Encoder } from '../codec/encoder.ts'

const encoded = new WeakMap<Chart, Int32Array>()

/** Encoded once, so that a save copies it and a restore compares it. Equal for charts whose rows mean the same. */
export function layoutWords(chart: Chart): Int32Array {
  let words = encoded.get(chart)
  if (words === undefined) {
    words = new Encoder().encode(layoutOf(chart), 0)
    encoded.set(chart, words)
  }
  return words
}

export function parseLayout(words: Int32Array, what: string): Layout {
  const layout = (decode(words, 0, () => damaged(what)) ?? {}) as Layout
  const { width, lanes, finished, states, resumes = [], periods = [] } = layout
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
  const haveCells = (items: unknown, at: number, cells: number) =>
    Array.isArray(items) &&
    items.every((item) => Array.isArray(item) && item[at] !== -1 && fits(item[at], cells))
  if (!haveCells(resumes, 2, 2) || !haveCells(periods, 1, 1)) damaged(what)
  return layout
}
