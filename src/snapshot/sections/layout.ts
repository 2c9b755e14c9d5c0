// The layout of a machine's rows, which is saved beside them.
import type { Chart } from '../../machine/compile/chart.ts'
import { type Described, type Layout, layoutOf } from '../../migration/layout.ts'
import { damaged, isCount, listIn } from '../codec/checks.ts'
import { isColumn } from '../codec/column-kinds.ts'
import { decode } from '../codec/decoder.ts'
import { Encoder } from '../codec/encoder.ts'

const KINDS = ['atomic', 'compound', 'parallel', 'final', 'history']
/** For each state: its kind, its five cells, and how many timers it has. */
const NUMBERS = 7

/** In columns, since the layouts are most of a small world's save. */
function packed({ states, ...rest }: Layout): unknown {
  const numbers = states.flatMap(([, kind, since, history, previous, returns, copy, timers]) => [
    KINDS.indexOf(kind),
    since,
    history,
    previous,
    returns,
    copy,
    timers.length,
  ])
  const Numbers = numbers.every((number) => number < 128) ? Int8Array : Int32Array
  return [rest, states.map(([path]) => path), Numbers.from(numbers), states.flatMap((state) => state[7])]
}

/** Version 1 has the layout as it is. Nothing in the result has been checked. */
function unpacked(saved: unknown, what: string): Layout {
  if (!Array.isArray(saved)) return (saved ?? {}) as Layout
  const [rest, paths, numbers, keys] = saved
  if (!isColumn(numbers) || numbers.length !== NUMBERS * listIn(paths, what).length) damaged(what)
  const timers = [...listIn(keys, what)]
  const states = (paths as unknown[]).map((path, i) => {
    const [kind, ...cells] = Array.from(numbers.subarray(i * NUMBERS, (i + 1) * NUMBERS), Number)
    return [path, KINDS[kind], ...cells.slice(0, -1), timers.splice(0, cells.at(-1))]
  })
  return { ...rest, states }
}

const encoded = new WeakMap<Chart, Int32Array>()

/** Encoded once, so that a save copies it and a restore compares it. Equal for charts whose rows mean the same. */
export function layoutWords(chart: Chart): Int32Array {
  let words = encoded.get(chart)
  if (words === undefined) {
    words = new Encoder().encode(packed(layoutOf(chart)), 0)
    encoded.set(chart, words)
  }
  return words
}

export function parseLayout(words: Int32Array, what: string): Layout {
  const layout = unpacked(
    decode(words, 0, () => damaged(what)),
    what,
  )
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
