import { ABSENT, BETWEEN, type Chart, ROOT, State } from './chart.ts'

/**
 * Lays out the row of 32-bit cells that the machine keeps for each entity:
 *
 * 1. a lane for the root and for each region, holding its deepest active state;
 * 2. the tick on which each active state was entered (states that exclude each other share a cell);
 * 3. what history and `$previous` recall, and whether the machine has finished;
 * 4. the time left on the timers of states that resume, and the periods that functions gave to `every`;
 * 5. the queue record of each running timer (shared like the ticks);
 * 6. where its deferred events and its context are kept.
 *
 * A cell that is not in use holds 0, so entities in the same situation have equal rows.
 */
export function layOut(chart: Chart): void {
  const states = chart.states.slice(ROOT)
  assignLanes(chart, chart.root)
  let cell = share(chart.root, chart.lanes, (state, first) => {
    state.sinceCell = first
    return 1
  })
  const claim = (cells: number) => {
    cell += cells
    return cell - cells
  }
  for (const state of states) {
    const copy = 2 + state.lastLane - state.firstLane
    if (state.histories.length > 0) state.historyCell = claim(copy)
    if (state.parent?.childReturns && state.children.length > 0) state.returnCell = claim(copy)
    if (state.returns) state.previousCell = claim(1)
    if (state.histories.length > 0 || state.returns) chart.remembers = true
  }
  if (states.some(endsMachine)) chart.finishedCell = claim(1)
  for (const state of states) {
    for (const timer of state.timers) if (state.resumes) timer.leftCell = claim(2)
    if (state.every !== null && typeof state.every !== 'number') state.everyCell = claim(1)
  }
  chart.firstTimerCell = cell
  chart.timersEnd = cell = share(chart.root, cell, ({ timers }, first) => {
    for (const [i, timer] of timers.entries()) timer.cell = first + i
    return timers.length
  })
  if (states.some(({ defers }) => defers.length > 0)) chart.deferredCell = claim(1)
  if (chart.context.length > 0) chart.contextCell = claim(1)
  chart.stride = cell
}

function assignLanes(chart: Chart, state: State): void {
  const parent = state.parent
  if (parent === null || parent.kind === 'parallel') {
    state.lane = parent === null ? 0 : chart.lanes++
    state.above = parent === null ? BETWEEN : ABSENT
    const outside = parent === null ? chart.states[BETWEEN] : new State(BETWEEN, '', null)
    outside.lane = state.lane
    outside.kind = 'compound'
    outside.initial = state
    outside.last = parent === null ? state.last : BETWEEN
    state.outside = outside
  } else {
    state.lane = parent.lane
    state.above = parent.index
  }
  state.hasRegions = state.kind === 'parallel'
  state.firstLane = chart.lanes
  for (const child of state.children) assignLanes(chart, child)
  state.lastLane = chart.lanes - 1
}

/** Gives each state the cells it asks for, overlapping siblings unless they are regions. Returns the end. */
function share(state: State, first: number, claim: (state: State, first: number) => number): number {
  const start = first + claim(state, first)
  let end = start
  for (const child of state.children) {
    end = Math.max(end, share(child, state.kind === 'parallel' ? end : start, claim))
  }
  return end
}

function endsMachine(state: State): boolean {
  let above = state.parent?.parent
  while (above?.kind === 'parallel') above = above.parent
  return state.kind === 'final' && !above
}
