// What history states and `$previous` recall. All of it is written before a step's first exit.
import { ROOT, type State } from '../compile/chart.ts'
import { childToward } from '../compile/planner.ts'

/** Records the history of each active state below `scope`. */
export function recordHistory(states: readonly State[], cells: Int32Array, row: number, scope: State): void {
  for (let index = cells[row + scope.lane]; index >= ROOT; index = states[index].above) {
    const state = states[index]
    for (let i = 0; state.hasRegions && i < state.children.length; i++) {
      recordHistory(states, cells, row, state.children[i].outside as State)
    }
    if (index === scope.index) return
    if (state.historyCell >= 0) copyLanes(cells, row, state, state.historyCell)
  }
}

function copyLanes(cells: Int32Array, row: number, owner: State, cell: number): void {
  cells[row + cell] = cells[row + owner.lane]
  for (let lane = owner.firstLane; lane <= owner.lastLane; lane++) {
    cells[row + cell + 1 + lane - owner.firstLane] = cells[row + lane]
  }
}

/** Notes a move to `entered` from a sibling, so that it can return. */
export function recordPrevious(
  states: readonly State[],
  cells: Int32Array,
  row: number,
  entered: State,
): void {
  const parent = entered.parent as State
  const left = childToward(parent, states[cells[row + parent.lane]])
  // A state that is waiting to return keeps its record. That also keeps the records free of cycles.
  for (let waiting = left; ; waiting = states[cells[row + waiting.previousCell]]) {
    if (waiting === entered) return
    if (waiting.previousCell < 0 || cells[row + waiting.previousCell] === 0) break
  }
  cells[row + entered.previousCell] = left.index
  if (left.returnCell >= 0) copyLanes(cells, row, left, left.returnCell)
}

/** Entering a parent afresh clears its children's records. */
export function forgetPrevious(cells: Int32Array, row: number, { children }: State): void {
  for (let i = 0; i < children.length; i++)
    if (children[i].previousCell >= 0) cells[row + children[i].previousCell] = 0
}
