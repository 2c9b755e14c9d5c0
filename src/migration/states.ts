// Carries rows from one definition of a machine to another, by the paths of its states.
import { type Chart, ROOT, type State } from '../machine/compile/chart.ts'
import { Planner } from '../machine/compile/planner.ts'
import type { Described, Layout } from './layout.ts'

const parentPath = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('.'), 0))

/** What became of one entity's active states. Lists are in document order. */
export interface Fate {
  /** The states that go on as they were. */
  readonly kept: readonly State[]
  /** Those, and the ones that go on only by being entered again: they became final, or ceased to be. */
  readonly surviving: readonly State[]
  /** The paths of the old states that are not kept. */
  readonly lost: readonly string[]
}

export class StateMigration {
  readonly layout: Layout
  readonly chart: Chart
  /** The paths of the states that history or `$previous` recalled, and the chart no longer has. */
  readonly forgotten = new Set<string>()
  private readonly byPath: Map<string, Described>
  /** The old states that recall something. */
  private readonly recalling: Described[]
  private readonly fates = new Map<string, Fate>()

  constructor(layout: Layout, chart: Chart) {
    this.layout = layout
    this.chart = chart
    this.byPath = new Map(layout.states.map((state) => [state[0], state]))
    this.recalling = layout.states.filter(
      ([, , , history, previous, back]) => Math.max(history, previous, back) >= 0,
    )
  }

  /** The timers that the old definition did not give this state. */
  newTimers(state: State): State['timers'] {
    const known = this.byPath.get(state.path)?.[7]
    return state.timers.filter(({ key }) => !known?.includes(key))
  }

  /** A finished machine keeps all of its states, and stays finished, or keeps none. */
  fateOf(rows: Int32Array, at: number): Fate {
    const finished = this.layout.finished >= 0 && rows[at + this.layout.finished] !== 0
    const key = `${rows.subarray(at, at + this.layout.lanes)} ${finished}`
    let fate = this.fates.get(key)
    if (fate === undefined) {
      const paths = this.pathsIn(rows, at, this.layout.lanes)
      const surviving = survivors(this.chart.root, paths)
      let kept: State[] = []
      for (const state of surviving) {
        const wasFinal = this.byPath.get(state.path)?.[1] === 'final'
        if (wasFinal === (state.kind === 'final') && (!state.parent || kept.includes(state.parent)))
          kept.push(state)
      }
      const isWhole = kept.length === paths.size && this.complete(kept, null, 0).length === kept.length
      if (finished && !(isWhole && this.chart.finishedCell >= 0)) kept = []
      const lost = [...paths].filter((path) => !kept.some((state) => state.path === path))
      fate = { kept, surviving, lost }
      this.fates.set(key, fate)
    }
    return fate
  }

  /** Writes the kept states and all that is recalled into an empty row of the new chart. */
  carry(rows: Int32Array, at: number, into: Int32Array, to: number): Fate {
    const fate = this.fateOf(rows, at)
    for (const state of fate.kept) {
      into[to + state.lane] = state.index
      into[to + state.sinceCell] = rows[at + (this.byPath.get(state.path)?.[2] ?? -1)]
    }
    const { finished } = this.layout
    if (finished >= 0 && rows[at + finished] !== 0 && fate.kept.length > 0)
      into[to + this.chart.finishedCell] = 1
    for (const [path, , , history, previous, returns, copy] of this.recalling) {
      const state = this.chart.byPath.get(path)
      if (state === undefined) continue
      if (history >= 0)
        this.carryCopy(this.pathsIn(rows, at + history, copy), state, into, to, state.historyCell)
      if (returns >= 0)
        this.carryCopy(this.pathsIn(rows, at + returns, copy), state, into, to, state.returnCell)
      const sibling = previous < 0 ? undefined : this.layout.states[rows[at + previous] - ROOT]?.[0]
      if (sibling !== undefined && state.previousCell >= 0)
        into[to + state.previousCell] = this.recall(sibling)
    }
    return fate
  }

  /** These states with their ancestors, and the initial states below them, in document order. */
  complete(states: readonly State[], rows: Int32Array | null, at: number, top = this.chart.root): State[] {
    const planner = new Planner(this.chart, (cell) => rows?.[at + cell] ?? 0)
    return [top, ...planner.statesBelow(top, states)]
  }

  /** The states in some lanes, with their ancestors. */
  private pathsIn(rows: Int32Array, at: number, lanes: number): Set<string> {
    const paths = new Set<string>()
    for (let lane = 0; lane < lanes; lane++) {
      const deepest = this.layout.states[rows[at + lane] - ROOT]
      if (deepest !== undefined)
        for (let path = deepest[0]; !paths.has(path); path = parentPath(path)) paths.add(path)
    }
    return paths
  }

  private recall(path: string): number {
    const state = this.chart.byPath.get(path)
    if (state !== undefined && state.kind !== 'history') return state.index
    this.forgotten.add(path)
    return 0
  }

  private carryCopy(paths: Set<string>, owner: State, into: Int32Array, to: number, cell: number): void {
    if (paths.size === 0 || cell < 0) return
    for (const path of paths) this.recall(path)
    const recalled = survivors(owner, paths)
    if (recalled.length === 1) return
    for (const state of this.complete(recalled, null, 0, owner)) {
      into[to + cell + (state.lane === owner.lane ? 0 : 1 + state.lane - owner.firstLane)] = state.index
    }
  }
}

/** `top` and the states below it that have one of these paths. Of regions that are now alternatives, the first. */
function survivors(top: State, paths: ReadonlySet<string>): State[] {
  const children = top.children.filter(({ path }) => paths.has(path))
  const active = top.kind === 'parallel' ? children : children.slice(0, 1)
  return [top, ...active.flatMap((child) => survivors(child, paths))]
}
