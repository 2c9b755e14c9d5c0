// When a row next needs attention, as a tick of the world. It is worked out from the row alone.
import { firstCell, firstMark, type TreeState } from '../../components/tree-state.ts'
import { type Deadlines, NEVER } from './deadlines.ts'
import { FAILURE, HEARD, IDLE, type Node, type Program, RUNNING, SUCCESS } from './program.ts'

const AT_ONCE = 0

/** The rows of one tree. */
interface Rows {
  readonly program: Program
  readonly state: TreeState
  readonly deadlines: Deadlines
}

/** The first tick on which a pass could do something. */
export function nextWork(
  { program, state, deadlines }: Rows,
  eid: number,
  row: number,
  isAlone: boolean,
): number {
  const { nodes, cells: width, loops } = program
  const { marks, cells } = state
  const at = firstMark(row, width)
  if (marks[at] !== RUNNING) return marks[at] === IDLE || (loops && isAlone) ? AT_ONCE : NEVER
  let first = -1
  for (let i = 0; i < nodes.length; ) {
    const node = nodes[i]
    if (marks[at + i] !== RUNNING) {
      i = node.end
      continue
    }
    const cell = firstCell(row) + node.cell
    if (node.kind === 'waitFor' ? cells[cell] === HEARD : isBusy(node, marks, at)) return AT_ONCE
    if ((node.kind === 'wait' || node.kind === 'timeout') && (first < 0 || cells[cell] < cells[first]))
      first = cell
    i++
  }
  return first < 0 ? NEVER : deadlines.tickOf(eid, first)
}

/** Whether a running node has work of its own on the next pass. */
function isBusy(node: Node, marks: Uint8Array, at: number): boolean {
  switch (node.kind) {
    case 'action':
    case 'guard':
    case 'until':
      return true
    case 'reactiveSequence':
    case 'reactiveSelector':
    case 'repeat':
    case 'retry':
      return marks[at + node.index + 1] !== RUNNING
    case 'parallel':
      return isParallelBusy(node, marks, at)
    default:
      return false
  }
}

/** Only a new definition leaves a parallel with a child to start, or with its result already decided. */
function isParallelBusy({ children, count }: Node, marks: Uint8Array, at: number): boolean {
  let successes = 0
  let failures = 0
  for (let i = 0; i < children.length; i++) {
    const mark = marks[at + children[i].index]
    if (mark === SUCCESS) successes++
    else if (mark === FAILURE) failures++
    else if (mark !== RUNNING) return true
  }
  return successes >= count || children.length - failures < count
}

/** The tick from which the row of a run that has ended holds nothing. */
export function keptUntil({ program, state, deadlines }: Rows, eid: number, row: number): number {
  const { lasting } = program
  const { cells } = state
  let last = AT_ONCE
  for (let i = 0; i < lasting.length; i++) {
    const cell = firstCell(row) + lasting[i].cell
    if (cells[cell] === 0) continue
    const tick = lasting[i].kind === 'cooldown' ? deadlines.tickOf(eid, cell) : NEVER
    if (tick === NEVER) return NEVER
    last = Math.max(last, tick)
  }
  return last
}
