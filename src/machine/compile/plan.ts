// Compiling transitions to plans. Most have one, made when the machine is defined. One that depends on history or
// `$previous` has a plan for each thing that it may recall, made when first needed and found again by a decision tree.
import { type Chart, type Decision, Plan, ROOT, type State, Transition } from './chart.ts'
import { Planner, type ReadCell } from './planner.ts'

/** Deep history over many regions has too many outcomes to keep. Past this, a transition's plans are made afresh. */
const MAX_PLANS = 1024

function makePlan(chart: Chart, transition: Transition, read: ReadCell): Plan {
  const planner = new Planner(chart, read)
  const scope = transition.forcedScope ?? planner.scopeOf(transition)
  const plan = new Plan(transition, scope === null ? [] : planner.entriesOf(transition, scope))
  if (scope === null) return plan
  const isLeaf = scope.index >= ROOT && scope.last === scope.index
  if (!isLeaf) Object.assign(plan, { scope, scopeLane: scope.lane, scopeIndex: scope.index })
  plan.recalled = [...planner.recalled]
  plan.isReturn = transition.toPrevious && plan.recalled.length > 0
  for (let state: State | null = scope; state && isRepeated(transition, state); state = state.parent) {
    plan.repeated = [state, ...plan.repeated]
  }
  return plan
}

/**
 * As in XState, a history target enters every state between its parent and what it recalls, and a target that is
 * the root enters the root, even if they never exited.
 */
function isRepeated({ targets, source }: Transition, state: State): boolean {
  for (const { kind, parent } of targets) {
    if (parent === null) return state.index === ROOT && source !== state
    if (kind === 'history' && parent !== state && parent.contains(state)) return true
  }
  return false
}

/** Gives the transition its plan, if that is the same for every entity. */
export function planAhead(chart: Chart, transition: Transition): Transition {
  let varies = false
  const plan = makePlan(chart, transition, () => {
    varies = true
    return 0
  })
  transition.plan = varies ? null : plan
  return transition
}

/** The plan for the entity that has this row. */
export function planOf(chart: Chart, transition: Transition, cells: Int32Array, row: number): Plan {
  if (transition.plan !== null) return transition.plan
  let decision: Decision | undefined = transition.decision
  while (decision !== undefined && decision.cell >= 0) decision = decision.next[cells[row + decision.cell]]
  return decision?.plan ?? addPlan(chart, transition, cells, row)
}

const undecided = (): Decision => ({ cell: -1, next: [], plan: null })

function addPlan(chart: Chart, transition: Transition, cells: Int32Array, row: number): Plan {
  if (transition.decision === undefined || ++transition.planCount === MAX_PLANS) {
    transition.decision = undecided()
    transition.planCount = 0
  }
  let { decision } = transition
  const asked = new Set<number>()
  const plan = makePlan(chart, transition, (cell) => {
    const value = cells[row + cell]
    if (asked.has(cell)) return value
    asked.add(cell)
    decision.cell = cell
    decision = decision.next[value] ??= undecided()
    return value
  })
  decision.plan = plan
  return plan
}

/** A transition to `target` that exits all below `scope`: the start of a machine, or a `goTo`. */
export function forcedTransition(chart: Chart, target: State, scope: State | null): Transition {
  const key = target.index * chart.states.length + (scope?.index ?? 0)
  let transition = chart.forced.get(key)
  if (transition === undefined) {
    transition = new Transition(target, '')
    transition.targets = [target]
    transition.forcedScope = scope
    chart.forced.set(key, planAhead(chart, transition))
  }
  return transition
}
