// Which states a transition exits and enters, by XState's rules. plan.ts keeps the answers.
import { BETWEEN, type Chart, ROOT, type State, type Transition } from './chart.ts'

/** Reads a cell of the entity's row. */
export type ReadCell = (cell: number) => number

export class Planner {
  /** The states that it has found history or `$previous` to return to. */
  readonly recalled = new Set<State>()
  private readonly chart: Chart
  private readonly read: ReadCell
  /** The child to enter, for each state on the way to a target. */
  private readonly picks = new Map<State, State>()
  /** Set once everything below this state is known to exit, which records its history first. */
  private exiting: State | null = null

  constructor(chart: Chart, read: ReadCell) {
    this.chart = chart
    this.read = read
  }

  /** The state below which everything exits; null if the transition has no target. */
  scopeOf({ source, reenter, toPrevious, targets: written }: Transition): State | null {
    if (toPrevious) return source.parent
    if (written.length === 0) return null
    const targets = written.flatMap((target) => this.resolve(target))
    this.recalled.clear()
    if (!reenter && targets.every((target) => source.contains(target))) return source
    for (let above = targets[0].parent; above !== null; above = above.parent) {
      const holdsAll = targets.every((target) => target !== above && above?.contains(target))
      if (above !== source && above.contains(source) && holdsAll) return above
    }
    return reenter ? this.chart.root.outside : this.chart.root
  }

  /** The states that the transition enters once all below `scope` has exited, in document order. */
  entriesOf({ source, targets, toPrevious }: Transition, scope: State): State[] {
    this.exiting = scope
    if (toPrevious) this.aimAtPrevious(source, scope)
    for (const { kind, parent } of targets) {
      if (kind === 'history' && parent && this.recordOf(parent)[0] !== 0) this.recalled.add(parent)
    }
    return this.statesBelow(scope, targets)
  }

  /** The states between `top` and these targets, with the initial states below and beside them, in document order. */
  statesBelow(top: State, targets: readonly State[]): State[] {
    for (const target of targets) this.aim(this.resolve(target), top)
    const entries: State[] = []
    this.descend(top, entries)
    return entries
  }

  private aimAtPrevious(source: State, parent: State): void {
    const index = this.read(source.previousCell)
    if (index === 0) return
    const sibling = this.chart.states[index]
    const leaves = sibling.returnCell < 0 ? [] : this.leavesIn(this.copyAt(sibling, sibling.returnCell))
    this.aim(this.recall([sibling, ...leaves], parent), parent)
  }

  private aim(targets: readonly State[], top: State): void {
    for (let state of targets) {
      for (; state !== top && state.outside !== top && state.parent !== null; state = state.parent) {
        this.picks.set(state.parent, state)
      }
    }
  }

  private descend(state: State, entries: State[]): void {
    const { initial } = state
    if (initial?.kind === 'history' && !this.picks.has(state)) this.aim(this.resolve(initial), state)
    const children =
      state.kind === 'parallel' ? state.children : initial ? [this.picks.get(state) ?? initial] : []
    for (const child of children) {
      entries.push(child)
      this.descend(child, entries)
    }
  }

  /** The target itself or, for a history state, what it recalls. */
  private resolve(target: State): State[] {
    const { parent } = target
    if (target.kind !== 'history' || parent === null) return [target]
    const record = this.recordOf(parent)
    if (record[0] === 0) return target.fallback.flatMap((state) => this.resolve(state))
    if (target.deep) return this.recall(this.leavesIn(record), parent)
    const isParallel = parent.kind === 'parallel'
    return this.recall(
      isParallel ? parent.children : [childToward(parent, this.chart.states[record[0]])],
      parent,
    )
  }

  /** What a state's history holds by the time of the entries. If it is about to exit, that is its lanes now. */
  private recordOf(owner: State): number[] {
    const scope = this.exiting
    const top = scope?.index === BETWEEN ? scope.initial : scope
    const deepest = owner !== scope && top?.contains(owner) ? this.read(owner.lane) : 0
    if (deepest < owner.index || deepest > owner.last) return this.copyAt(owner, owner.historyCell)
    const lanes = [deepest]
    for (let lane = owner.firstLane; lane <= owner.lastLane; lane++) lanes.push(this.read(lane))
    return lanes
  }

  private copyAt(owner: State, cell: number): number[] {
    return Array.from({ length: 2 + owner.lastLane - owner.firstLane }, (_, i) => this.read(cell + i))
  }

  private leavesIn(lanes: readonly number[]): State[] {
    const states = lanes.filter((index) => index >= ROOT).map((index) => this.chart.states[index])
    return states.filter(({ kind }) => kind !== 'parallel')
  }

  private recall(states: State[], below: State): State[] {
    for (const leaf of states) {
      for (let state: State | null = leaf; state && state !== below; state = state.parent)
        this.recalled.add(state)
    }
    return states
  }
}

export function childToward(parent: State, descendant: State): State {
  let child = descendant
  while (child.parent !== parent && child.parent !== null) child = child.parent
  return child
}
