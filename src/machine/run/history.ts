// What history states and `$previous` recall. All of it is written before a step's first exit.
import { ROOT, type State, type Transition } from '../compile/chart.ts'
import { childToward } from '../compile/plan.ts'
import type { Store } from './store.ts'

/** Records the history of each active state below `scope`. */
export function recordHistory(store: Store, eid: number, scope: State): void {
  let index = store.rows[eid * store.stride + scope.lane]
  for (; index >= ROOT; index = store.states[index].above) {
    const state = store.states[index]
    if (state.kind === 'parallel') {
      for (const region of state.children) recordHistory(store, eid, region.outside as State)
    }
    if (index === scope.index) return
    if (state.historyCell >= 0) copyLanes(store, eid, state, state.historyCell)
  }
}

function copyLanes({ rows, stride }: Store, eid: number, owner: State, cell: number): void {
  const at = eid * stride
  rows[at + cell] = rows[at + owner.lane]
  for (let lane = owner.firstLane; lane <= owner.lastLane; lane++) {
    rows[at + cell + 1 + lane - owner.firstLane] = rows[at + lane]
  }
}

/** Notes a move between two children of `parent`, so that `entered` can return. */
export function recordPrevious(
  store: Store,
  eid: number,
  transition: Transition,
  parent: State,
  entered: State,
) {
  if (transition.toPrevious || entered.previousCell < 0) return
  const { rows, states } = store
  const at = eid * store.stride
  const left = childToward(parent, states[rows[at + parent.lane]])
  // A state that is waiting to return keeps its record. That also keeps the records free of cycles.
  for (let waiting = left; ; waiting = states[rows[at + waiting.previousCell]]) {
    if (waiting === entered) return
    if (waiting.previousCell < 0 || rows[at + waiting.previousCell] === 0) break
  }
  rows[at + entered.previousCell] = left.index
  if (left.returnCell >= 0) copyLanes(store, eid, left, left.returnCell)
}
