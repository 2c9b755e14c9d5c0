// Checking and hashing the rows of a machine; src/machine/compile/layout.ts says what is in one.
import { type Chart, ROOT, type State, type Timer } from '../../machine/compile/chart.ts'
import type { Store } from '../../machine/run/store.ts'
import { readLeft } from '../../machine/run/timers.ts'
import { Hash, scramble } from '../codec/hash.ts'

/** What these loops need of a chart. */
interface Tables {
  /** By state: its lane if it can be the deepest there, else -1. */
  readonly restingLane: Int32Array
  /** By lane: the parallel state whose region it is. */
  readonly owners: readonly State[]
  /** By state: a hash of its path. */
  readonly names: Int32Array
  /** Where history and `$previous` keep a copy of a state's lanes. */
  readonly copies: readonly { readonly owner: State; readonly cell: number; readonly name: number }[]
  readonly returning: readonly State[]
  /** The timers of states that resume, and the states whose period is in a cell. */
  readonly resuming: readonly { readonly timer: Timer; readonly name: number }[]
  readonly periodic: readonly State[]
}

const made = new WeakMap<Chart, Tables>()

function tablesOf(chart: Chart): Tables {
  const known = made.get(chart)
  if (known) return known
  const states = chart.states.slice(ROOT)
  const restingLane = new Int32Array(chart.states.length).fill(-1)
  const names = new Int32Array(chart.states.length)
  const owners = [chart.root]
  const copies = []
  for (const state of states) {
    names[state.index] = new Hash().text(state.path).low
    if (state.kind !== 'compound' && state.kind !== 'history') restingLane[state.index] = state.lane
    if (state.kind === 'parallel') for (const region of state.children) owners[region.lane] = state
    for (const [i, cell] of [state.historyCell, state.returnCell].entries()) {
      if (cell >= 0) copies.push({ owner: state, cell, name: scramble(names[state.index] + i + 1) })
    }
  }
  const tables = {
    restingLane,
    owners,
    names,
    copies,
    returning: states.filter(({ returns }) => returns),
    resuming: states.flatMap(({ path, timers, resumes }) =>
      resumes ? timers.map((timer) => ({ timer, name: new Hash().text(path).text(timer.key).low })) : [],
    ),
    periodic: states.filter(({ everyCell }) => everyCell >= 0),
  }
  made.set(chart, tables)
  return tables
}

/** Whether the cells from `at` on are lanes that `top` can rest in: its own, and then those of its regions. */
function canRest({ restingLane, owners }: Tables, top: State, rows: Int32Array, at: number): boolean {
  const deepest = rows[at]
  if (deepest < top.index || deepest > top.last || restingLane[deepest] !== top.lane) return false
  const regions = at + 1 - top.firstLane
  for (let lane = top.firstLane; lane <= top.lastLane; lane++) {
    const owner = owners[lane]
    const isOpen = (owner.lane === top.lane ? deepest : rows[regions + owner.lane]) === owner.index
    if (isOpen ? restingLane[rows[regions + lane]] !== lane : rows[regions + lane] !== 0) return false
  }
  return true
}

/** Whether each record of `$previous` names a sibling, and following them comes to an end. */
function canReturn({ states }: Chart, { returning }: Tables, rows: Int32Array, at: number): boolean {
  for (const start of returning) {
    let state = start
    for (let steps = 0; state.previousCell >= 0 && rows[at + state.previousCell] !== 0; steps++) {
      const index = rows[at + state.previousCell]
      state = states[index]
      if (index < ROOT || state?.parent !== start.parent || state.kind === 'history') return false
      if (steps === returning.length) return false
    }
  }
  return true
}

/** The place of the first saved row that no run of the machine could have made, or -1. */
export function findImpossibleRow(chart: Chart, rows: Int32Array): number {
  const tables = tablesOf(chart)
  const { root, firstTimerCell: width, finishedCell, remembers } = chart
  for (let at = 0; at < rows.length; at += width) {
    let possible =
      canRest(tables, root, rows, at) && (finishedCell < 0 || rows[at + finishedCell] >>> 1 === 0)
    if (remembers) {
      possible &&= canReturn(chart, tables, rows, at)
      for (const { owner, cell } of tables.copies) {
        possible &&= rows[at + cell] === 0 || canRest(tables, owner, rows, at + cell)
      }
    }
    for (let i = 0; i < tables.resuming.length; i++) {
      const left = readLeft(rows, at, tables.resuming[i].timer)
      possible &&= left === 0 || left === -1 || (left >= 1 && left <= Number.MAX_SAFE_INTEGER)
    }
    if (!possible) return at / width
  }
  return -1
}

/** Sums a term for each fact in a row, by name, so that states nobody uses and the order of states do not count. */
export function digestRows(store: Store, eids: Int32Array, hash: Hash): void {
  const { cells: rows, states, chart } = store
  const { names, copies, returning, resuming, periodic } = tablesOf(chart)
  for (let i = 0; i < eids.length; i++) {
    const at = store.rowOf(eids[i])
    let sum = store.isFinishedRow(at) ? 1 : 0
    for (let lane = 0; lane < chart.lanes; lane++) {
      for (let index = rows[at + lane]; index >= ROOT; index = states[index].above) {
        sum = (sum + scramble(names[index] ^ scramble(rows[at + states[index].sinceCell]))) | 0
      }
    }
    for (const { owner, cell, name } of copies) {
      for (let k = 0; k < 2 + owner.lastLane - owner.firstLane; k++) {
        if (rows[at + cell + k] !== 0) sum = (sum + scramble(name ^ names[rows[at + cell + k]])) | 0
      }
    }
    for (const { index, previousCell } of returning) {
      const sibling = rows[at + previousCell]
      if (sibling !== 0) sum = (sum + scramble(scramble(names[index]) ^ names[sibling])) | 0
    }
    for (const { timer, name } of resuming) {
      const left = readLeft(rows, at, timer)
      if (left !== 0) sum = (sum + new Hash().word(name).number(left).low) | 0
    }
    for (const { index, everyCell } of periodic) {
      if (rows[at + everyCell] !== 0)
        sum = (sum + scramble(scramble(names[index] + 3) ^ rows[at + everyCell])) | 0
    }
    hash.word(eids[i]).word(sum)
  }
}
