// Which states a transition exits and enters. Most plans are made once, when the machine is defined.
import { type Chart, ROOT, type State, Transition } from './chart.ts'

/** A list that is used again without shrinking, so filling it allocates nothing. */
class StateList {
  readonly items: State[] = []
  count = 0

  add(state: State): void {
    this.items[this.count++] = state
  }
}

/** One entity's row, and room to work out its plans. */
export class Planner {
  states: readonly State[] = []
  /** Null while a plan is made for every entity at once. */
  rows: Int32Array | null = null
  at = 0
  /** Set when a plan made without rows turns out to depend on them. */
  varies = false
  readonly entries = new StateList()
  /** The targets, with each history state replaced by what it recalls. */
  readonly targets = new StateList()

  /** The state below which everything exits, by XState's rule; null if the transition has no target. */
  scopeOf(transition: Transition): State | null {
    const { source, reenter, toPrevious } = transition
    if (toPrevious) return source.parent
    if (transition.targets.length === 0) return null
    const targets = this.targets
    const start = targets.count
    for (let i = 0; i < transition.targets.length; i++) this.resolve(transition.targets[i])
    const end = targets.count
    targets.count = start
    if (!reenter && holdsAll(source, targets.items, start, end, null)) return source
    for (let above = targets.items[start].parent; above !== null; above = above.parent) {
      if (above !== source && above.contains(source) && holdsAll(above, targets.items, start, end, above))
        return above
    }
    return reenter ? this.states[ROOT].outside : this.states[ROOT]
  }

  /** Appends the states to enter below `scope`, in document order. */
  plan(transition: Transition, scope: State): void {
    const { source, targets } = transition
    for (let i = 0; i < targets.length; i++) this.aim(targets[i], scope)
    if (transition.toPrevious) this.aimAtPrevious(source, scope)
    this.descend(scope)
  }

  /** A cell of the entity's row; 0 without one. */
  private read(cell: number): number {
    if (this.rows !== null) return this.rows[this.at + cell]
    this.varies = true
    return 0
  }

  private aimAtPrevious(source: State, parent: State): void {
    const index = this.read(source.previousCell)
    if (index === 0) return
    const sibling = this.states[index]
    parent.pick = sibling
    const start = this.targets.count
    if (sibling.returnCell >= 0) this.recall(sibling, sibling.returnCell)
    this.markFrom(start, parent)
  }

  private aim(target: State, scope: State): void {
    const start = this.targets.count
    this.resolve(target)
    this.markFrom(start, scope)
  }

  /** Points each state from `scope` down at the targets from `start` on, and drops them from the list. */
  private markFrom(start: number, scope: State): void {
    const targets = this.targets
    for (let i = start; i < targets.count; i++) {
      let state = targets.items[i]
      while (state !== scope && state.outside !== scope && state.parent !== null) {
        state.parent.pick = state
        state = state.parent
      }
    }
    targets.count = start
  }

  private descend(state: State): void {
    if (state.kind === 'parallel') {
      for (let i = 0; i < state.children.length; i++) this.enter(state.children[i])
    } else if (state.initial !== null) {
      if (state.pick === null && state.initial.kind === 'history') this.aim(state.initial, state)
      const child = state.pick ?? state.initial
      state.pick = null
      this.enter(child)
    }
  }

  private enter(state: State): void {
    this.entries.add(state)
    this.descend(state)
  }

  private resolve(target: State): void {
    const parent = target.parent
    if (target.kind !== 'history' || parent === null) {
      this.targets.add(target)
      return
    }
    const recalled = this.read(parent.historyCell)
    if (recalled === 0) for (let i = 0; i < target.fallback.length; i++) this.resolve(target.fallback[i])
    else if (target.deep) this.recall(parent, parent.historyCell)
    else if (parent.kind !== 'parallel') this.targets.add(childToward(parent, this.states[recalled]))
    else for (let i = 0; i < parent.children.length; i++) this.targets.add(parent.children[i])
  }

  /** Adds the leaves in the copy of `owner`'s lanes that starts at `cell`. */
  private recall(owner: State, cell: number): void {
    for (let i = 0; i <= 1 + owner.lastLane - owner.firstLane; i++) {
      const index = this.read(cell + i)
      if (index >= ROOT && this.states[index].kind !== 'parallel') this.targets.add(this.states[index])
    }
  }
}

export function childToward(parent: State, descendant: State): State {
  let child = descendant
  while (child.parent !== parent && child.parent !== null) child = child.parent
  return child
}

function holdsAll(
  state: State,
  targets: readonly State[],
  start: number,
  end: number,
  barred: State | null,
): boolean {
  for (let i = start; i < end; i++) if (targets[i] === barred || !state.contains(targets[i])) return false
  return true
}

/** Fills in the scope and plan, where they are the same for every entity. `scope` overrides XState's rule. */
export function planAhead(chart: Chart, transition: Transition, scope?: State | null): Transition {
  const planner = new Planner()
  planner.states = chart.states
  const found = scope ?? planner.scopeOf(transition)
  if (!planner.varies) transition.scope = found
  if (found !== null) planner.plan(transition, found)
  transition.plan = planner.varies ? null : planner.entries.items
  transition.repeats = transition.targets.some(
    ({ kind, parent }) => kind === 'history' || (parent === null && transition.source.parent !== null),
  )
  transition.plain = chart.plain && !transition.repeats
  return transition
}

/** A transition to `target` that exits all below `scope`: the start of a machine, or a `goTo`. */
export function forcedTransition(chart: Chart, target: State, scope: State | null): Transition {
  const key = target.index * chart.states.length + (scope?.index ?? 0)
  let transition = chart.forced.get(key)
  if (transition === undefined) {
    transition = new Transition(target, '')
    transition.targets = [target]
    chart.forced.set(key, planAhead(chart, transition, scope))
  }
  return transition
}
