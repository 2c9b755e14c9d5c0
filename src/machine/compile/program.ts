// Writing a plan out as operations, so that taking it decides nothing that was known beforehand.
import { type Chart, type Hook, Op, type Plan, type Program, ROOT, type State } from './chart.ts'

/** Leaves a state, enters one, or goes straight from one to its sibling. It may run an action after that. */
export const MOVE = 0
/** An entry action, or one of the transition's own. */
export const ACTION = 1
export const START_TIMER = 2
export const STOP_TIMER = 3
export const EXIT_ACTION = 4
export const EXIT_REGIONS = 5
export const RECORD_HISTORY = 6
export const RECORD_PREVIOUS = 7
export const FORGET_PREVIOUS = 8
export const ADD_TAGS = 9
export const REMOVE_TAGS = 10
export const START_PERIOD = 11
export const END_PERIOD = 12
export const NOTE_TIME_LEFT = 13
export const RESUME_TIMER = 14
/** Starts the timer unless it is running. */
export const RESTART_TIMER = 15
export const ANNOUNCE_DONE = 16

/** What the plan comes to when `deepest` is the deepest active state in the lane of its scope. */
export function programOf(chart: Chart, plan: Plan, deepest: number): Program {
  const place = Math.max(deepest - plan.scopeIndex, 0)
  return (
    (place < plan.programs.length ? plan.programs[place] : null) ?? addProgram(chart, plan, deepest, place)
  )
}

function addProgram(chart: Chart, plan: Plan, deepest: number, place: number): Program {
  const phases = () => [
    exitsOf(chart, plan, deepest),
    actionOps(plan.transition.source, plan.actions),
    entriesOf(plan),
  ]
  const [exits, actions, entries] = phases().map(link)
  const program = { plans: [plan], whole: link(phases().flat()), exits, actions, entries }
  plan.programs[place] = program
  return program
}

/** The exits of a whole region whose deepest active state this is. */
export function regionExitsOf(chart: Chart, deepest: State): Op | null {
  deepest.regionExits ??= link(exitsUpTo(chart, deepest.index, null))
  return deepest.regionExits
}

/** One state's exit, from its exit action at `first` on. */
export function exitOf(state: State, first: number): Op | null {
  if (first > 0) return link(exitOps(state, first))
  state.ownExit ??= link(exitOps(state, 0))
  return state.ownExit
}

/** Only the exit actions, for a machine that has finished and keeps its states. */
export const exitActionsOf = (state: State, first: number): Op | null => link(exitActionOps(state, first))

/** All that history and `$previous` recall is written before the first exit. */
function exitsOf(chart: Chart, { scope, entries, transition }: Plan, deepest: number): Op[] {
  if (scope === null) return []
  const exits = exitsUpTo(chart, deepest, scope)
  const hasHistory = ({ kind, state }: Op) =>
    kind === EXIT_REGIONS
      ? chart.states.slice(state.index + 1, state.last + 1).some(({ historyCell }) => historyCell >= 0)
      : kind === MOVE && state.historyCell >= 0
  const records = exits.some(hasHistory) ? [new Op(RECORD_HISTORY, scope)] : []
  if (scope.childReturns && !transition.toPrevious && entries[0].previousCell >= 0) {
    records.push(new Op(RECORD_PREVIOUS, entries[0]))
  }
  return [...records, ...exits]
}

/** In reverse document order. */
function exitsUpTo({ states }: Chart, deepest: number, scope: State | null): Op[] {
  const ops = states[deepest].hasRegions ? [new Op(EXIT_REGIONS, states[deepest])] : []
  for (let index = deepest; index >= ROOT && states[index] !== scope; index = states[index].above) {
    ops.push(...exitOps(states[index], 0))
  }
  return ops
}

/** A state is active until its exit actions end. */
function exitOps(state: State, first: number): Op[] {
  const move = moveOp(state, state.above)
  move.leaves = state.index
  return [
    ...exitActionOps(state, first),
    ...(state.everyCell >= 0 ? [new Op(END_PERIOD, state)] : []),
    ...(state.resumes ? [new Op(NOTE_TIME_LEFT, state)] : []),
    ...timerOps(STOP_TIMER, state),
    move,
    ...(state.components.length > 0 ? [new Op(REMOVE_TAGS, state)] : []),
  ]
}

const exitActionOps = (state: State, first: number): Op[] =>
  state.exit.map((hook, place) => hookOp(EXIT_ACTION, state, hook, place)).slice(first)

function entriesOf({ repeated, entries, recalled, isReturn }: Plan): Op[] {
  const again = repeated.flatMap((state) => [
    ...actionOps(state, state.entry),
    ...timerOps(RESTART_TIMER, state),
  ])
  return [
    ...again,
    ...entries.flatMap((state) => entryOps(state, isReturn, state.resumes && recalled.includes(state))),
  ]
}

/** A state is active during its entry actions. Its timers start after them, so that a delay can read what they wrote. */
function entryOps(state: State, isReturn: boolean, resumes: boolean): Op[] {
  const move = moveOp(state, state.index)
  move.enters = state.index
  return [
    move,
    ...(state.childReturns && !isReturn ? [new Op(FORGET_PREVIOUS, state)] : []),
    ...(state.components.length > 0 ? [new Op(ADD_TAGS, state)] : []),
    ...actionOps(state, state.entry),
    ...(state.everyCell >= 0 ? [new Op(START_PERIOD, state)] : []),
    ...timerOps(resumes ? RESUME_TIMER : START_TIMER, state),
    ...(state.kind === 'final' ? [new Op(ANNOUNCE_DONE, state)] : []),
  ]
}

function moveOp(state: State, value: number): Op {
  const op = new Op(MOVE, state)
  op.lane = state.lane
  op.value = value
  op.cell = state.sinceCell
  op.changesPoll = state.changesPoll
  return op
}

function hookOp(kind: number, state: State, hook: Hook, place: number): Op {
  const op = new Op(kind, state)
  op.hook = hook
  op.run = hook.run
  op.params = hook.params
  op.value = place
  return op
}

const actionOps = (state: State, hooks: readonly Hook[]): Op[] =>
  hooks.map((hook, i) => hookOp(ACTION, state, hook, i))

const timerOps = (kind: number, state: State): Op[] =>
  state.timers.map((timer) => {
    const op = new Op(kind, state)
    op.timer = timer
    op.cell = timer.cell
    return op
  })

/** Joins the operations into a list. A move takes in the action after it, and an exit the entry of a sibling. */
function link(ops: readonly Op[]): Op | null {
  let next: Op | null = null
  for (let i = ops.length - 1; i >= 0; i--) {
    const op = ops[i]
    if (op.leaves !== 0 && next?.enters && next.leaves === 0 && next.cell === op.cell) {
      next.leaves = op.leaves
      next.changesPoll ||= op.changesPoll
      continue
    }
    if (op.kind === MOVE && next?.kind === ACTION) {
      Object.assign(op, { state: next.state, hook: next.hook, run: next.run, params: next.params })
      next = next.next
    }
    op.next = next
    next = op
  }
  return next
}
