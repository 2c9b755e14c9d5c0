// Carries rows from one definition of a machine to another, by the paths of its states.
import { type Chart, ROOT, type State } from '../machine/compile/chart.ts'
import { Planner } from '../machine/compile/planner.ts'
import type { Described, Layout } from './layout.ts'

export const parentPath = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('.'), 0))

export const isWithin = (path: string, top: string): boolean => top === '' || `${path}.`.startsWith(`${top}.`)

/** What became of one entity's active states. Lists are in document order. */
export interface Fate {
  /** The states that go on as they were, with any new parents that they were moved under. */
  readonly kept: readonly State[]
  /** For each of those but the new parents, its old path. */
  readonly sources: ReadonlyMap<State, string>
  /** The kept ones and those to enter: it is sent there, or they became final or ceased to be. */
  readonly surviving: readonly State[]
  /** The old paths of the deepest states, and of the states in which nothing goes on. */
  readonly leaves: readonly string[]
  readonly lost: readonly string[]
}

export class StateMigration {
  readonly layout: Layout
  readonly chart: Chart
  /** The path that an old one has now. */
  readonly rename: (path: string) => string
  /** Hears the old path of each state that history or `$previous` recalls, and the chart does not have. */
  onForget: (path: string) => void = () => {}
  private readonly byPath: Map<string, Described>
  /** The old states that recall something. */
  private readonly recalling: Described[]
  private readonly fates = new Map<string, Fate>()

  constructor(layout: Layout, chart: Chart, rename: (path: string) => string) {
    this.layout = layout
    this.chart = chart
    this.byPath = new Map(layout.states.map((state) => [state[0], state]))
    const renamed = new Map(layout.states.map(([path]) => [path, path === '' ? '' : rename(path)]))
    this.rename = (path) => renamed.get(path) ?? path
    this.recalling = layout.states.filter(
      ([, , , history, previous, back]) => Math.max(history, previous, back) >= 0,
    )
  }

  /** Whether its entities are sent to a state that was there already, and so start afresh in it. */
  isRedirected(path: string): boolean {
    const next = this.rename(path)
    return next !== path && this.byPath.has(next) && this.rename(next) === next
  }

  /** The state that an old one goes on as, if any. */
  successorOf(path: string): State | undefined {
    return this.isRedirected(path) ? undefined : this.chart.byPath.get(this.rename(path))
  }

  /** The timers that a kept state did not have before. */
  newTimers(fate: Fate, state: State): State['timers'] {
    const source = fate.sources.get(state)
    const known = source === undefined ? [] : this.byPath.get(source)?.[7]
    return state.timers.filter(({ key }) => !known?.includes(key))
  }

  /** Whether a function gives a kept state its period, and none did before. */
  hasNewPeriod(fate: Fate, state: State): boolean {
    return state.everyCell >= 0 && !this.layout.periods?.some(([path]) => path === fate.sources.get(state))
  }

  fateOf(rows: Int32Array, at: number): Fate {
    const finished = this.layout.finished >= 0 && rows[at + this.layout.finished] !== 0
    let key = finished ? '!' : ''
    for (let lane = 0; lane < this.layout.lanes; lane++) key += `${rows[at + lane]},`
    let fate = this.fates.get(key)
    if (fate === undefined) {
      fate = this.findFate(this.leavesIn(rows, at, this.layout.lanes), finished)
      this.fates.set(key, fate)
    }
    return fate
  }

  /** A finished machine keeps all of its states, and stays finished, or keeps none. */
  private findFate(leaves: readonly string[], finished: boolean): Fate {
    const paths = [...withAncestors(leaves)]
    const surviving = this.survivors(this.chart.root, leaves)
    const sources = new Map<State, string>()
    for (const path of paths) {
      const state = this.successorOf(path)
      const wasFinal = this.byPath.get(path)?.[1] === 'final'
      if (state && surviving.includes(state) && wasFinal === (state.kind === 'final') && !sources.has(state))
        sources.set(state, path)
    }
    const keptPaths = withAncestors([...sources.keys()].map(({ path }) => path))
    let kept = surviving.filter(({ path }) => keptPaths.has(path))
    const goesOn = (path: string) => [...sources.values()].some((source) => isWithin(source, path))
    const isWhole = leaves.every(goesOn) && this.complete(kept, null, 0).length === kept.length
    if (finished && !(isWhole && this.chart.finishedCell >= 0)) {
      kept = []
      sources.clear()
    }
    return { kept, sources, surviving, leaves, lost: paths.filter((path) => !goesOn(path)) }
  }

  /** Writes the kept states and all that is recalled into an empty row of the new chart. */
  carry(rows: Int32Array, at: number, into: Int32Array, to: number): Fate {
    const fate = this.fateOf(rows, at)
    for (const state of fate.kept) {
      // A new parent has been active for as long as the state that was moved under it.
      const source =
        fate.sources.get(state) ?? [...fate.sources].find(([{ path }]) => isWithin(path, state.path))?.[1]
      into[to + state.lane] = state.index
      into[to + state.sinceCell] = rows[at + (this.byPath.get(source as string)?.[2] ?? -1)]
    }
    const { finished } = this.layout
    if (finished >= 0 && rows[at + finished] !== 0 && fate.kept.length > 0)
      into[to + this.chart.finishedCell] = 1
    for (const [path, , , history, previous, returns, copy] of this.recalling) {
      const state = this.successorOf(path)
      if (state === undefined) continue
      if (history >= 0)
        this.carryCopy(this.leavesIn(rows, at + history, copy), state, into, to, state.historyCell)
      if (returns >= 0)
        this.carryCopy(this.leavesIn(rows, at + returns, copy), state, into, to, state.returnCell)
      const sibling = previous < 0 ? undefined : this.layout.states[rows[at + previous] - ROOT]?.[0]
      if (sibling !== undefined && state.previousCell >= 0) this.carryPrevious(sibling, state, into, to)
    }
    for (const [path, key, cell] of this.layout.resumes ?? []) {
      const left = this.successorOf(path)?.timers.find((timer) => timer.key === key)?.leftCell ?? -1
      // Of two states that were merged, one that has no time left yields.
      if (left >= 0 && rows[at + cell + 1] !== 0) into.set(rows.subarray(at + cell, at + cell + 2), to + left)
    }
    for (const [path, cell] of this.layout.periods ?? []) {
      const state = this.successorOf(path)
      if (state && state.everyCell >= 0 && fate.sources.get(state) === path)
        into[to + state.everyCell] = rows[at + cell]
    }
    return fate
  }

  /** These states with their ancestors, and the initial states below them, in document order. */
  complete(states: readonly State[], rows: Int32Array | null, at: number, top = this.chart.root): State[] {
    const planner = new Planner(this.chart, (cell) => rows?.[at + cell] ?? 0)
    return [top, ...planner.statesBelow(top, states)]
  }

  /** The deepest states in some lanes, but for the parallel ones that hold the others. */
  private leavesIn(rows: Int32Array, at: number, lanes: number): string[] {
    const paths: string[] = []
    for (let lane = 0; lane < lanes; lane++) {
      const deepest = this.layout.states[rows[at + lane] - ROOT]
      if (deepest !== undefined) paths.push(deepest[0])
    }
    return paths.filter((path) => !paths.some((other) => other !== path && isWithin(other, path)))
  }

  /** `top` and the states below it that these old ones lead to. Of alternatives, one that was moved, or the first. */
  private survivors(top: State, leaves: readonly string[]): State[] {
    const paths = withAncestors(leaves.map(this.rename))
    const moved = withAncestors(leaves.filter((path) => this.rename(path) !== path).map(this.rename))
    const below = (state: State): State[] => {
      const children = state.children.filter(({ path }) => paths.has(path))
      const chosen = children.find(({ path }) => moved.has(path)) ?? children[0]
      return [state, ...(state.kind === 'parallel' || !chosen ? children : [chosen]).flatMap(below)]
    }
    return below(top)
  }

  private recall(path: string): void {
    const state = this.chart.byPath.get(this.rename(path))
    if (state === undefined || state.kind === 'history') this.onForget(path)
  }

  private carryCopy(
    leaves: readonly string[],
    owner: State,
    into: Int32Array,
    to: number,
    cell: number,
  ): void {
    if (leaves.length === 0 || cell < 0) return
    for (const path of leaves) this.recall(path)
    const recalled = this.survivors(owner, leaves)
    if (recalled.length === 1) return
    for (const state of this.complete(recalled, null, 0, owner)) {
      into[to + cell + (state.lane === owner.lane ? 0 : 1 + state.lane - owner.firstLane)] = state.index
    }
  }

  /** A state that was moved under a sibling is recalled as that sibling, and one that left the family is not. */
  private carryPrevious(path: string, state: State, into: Int32Array, to: number): void {
    this.recall(path)
    const sibling = state.parent?.children.find((child) => isWithin(this.rename(path), child.path))
    if (sibling === undefined) return
    // Merged states can lead back to this one, and following them would never end.
    for (let other = sibling; other !== state; other = this.chart.states[into[to + other.previousCell]]) {
      if (other.previousCell >= 0 && into[to + other.previousCell] !== 0) continue
      into[to + state.previousCell] = sibling.index
      return
    }
  }
}

function withAncestors(leaves: readonly string[]): Set<string> {
  const paths = new Set<string>()
  for (const leaf of leaves) for (let path = leaf; !paths.has(path); path = parentPath(path)) paths.add(path)
  return paths
}
