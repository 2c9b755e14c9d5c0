// Finds the saved states that `migrate` has yet to account for, and guesses what became of each.
import type { State } from '../machine/compile/chart.ts'
import { guessRenames, type Needs } from './needs.ts'
import { renamedPath } from './plan.ts'
import { type Fate, isWithin, parentPath, type StateMigration } from './states.ts'

export class MissingStates {
  private readonly migration: StateMigration
  private readonly needs: Needs
  private readonly isMentioned: (path: string) => boolean
  private readonly checked = new Set<Fate | string>()
  /** From paths as `migrate` leaves them to those of the chart. */
  private readonly guesses: Record<string, string> = Object.create(null)

  /** `isMentioned` tells whether `migrate` has an entry for that very path. */
  constructor(migration: StateMigration, needs: Needs, isMentioned: (path: string) => boolean) {
    this.migration = migration
    this.needs = needs
    this.isMentioned = isMentioned
  }

  /** `active` are the states that the entity would be in, with no action run. */
  checkActive(fate: Fate, active: readonly State[], eid: number): void {
    if (this.checked.size === this.checked.add(fate).size) return
    const { chart, rename } = this.migration
    const anyMoved = fate.leaves.some((path) => rename(path) !== path)
    // Its parent would wait for ever for the done event.
    const stuck = active.find(
      (state) => state.kind === 'final' && state.parent !== chart.root && !fate.kept.includes(state),
    )
    for (const path of fate.leaves.filter((path) => fate.lost.includes(path))) {
      const state = this.stateFor(path)
      const start = `entity ${eid} is in state "${path}" in the snapshot, which machine "${chart.id}"`
      if (state === undefined) this.noteGone(path, `${start} no longer has`)
      else if (stuck && isWithin(stuck.path, state.path)) {
        this.note(`${start} would make final with no done event`, rename(path), restingPath(stuck.parent))
      } else if (!anyMoved && !this.isMentioned(path)) {
        this.note(`${start} now has as another type, or under another type of parent`, path, path)
      }
    }
  }

  checkRecalled(path: string, eid: number): void {
    if (this.checked.size === this.checked.add(path).size || this.stateFor(path)) return
    const { id } = this.migration.chart
    this.noteGone(
      path,
      `entity ${eid} recalls state "${path}" in the snapshot, which machine "${id}" no longer has`,
    )
  }

  /** Where its entities go. The children of a deleted state go where it does, if that is no new state's parent. */
  private stateFor(path: string): State | undefined {
    const { migration } = this
    for (let top = path; ; top = parentPath(top)) {
      const state = migration.chart.byPath.get(migration.rename(top))
      if (state !== undefined && state.kind !== 'history') {
        const takesAll = migration.isRedirected(top) || (state.path !== top && state.children.length === 0)
        return top === path || takesAll ? state : undefined
      }
    }
  }

  /** Guesses from the top down, since the entry for a renamed parent covers its children. */
  private noteGone(saved: string, problem: string): void {
    const { chart, rename } = this.migration
    const keys = rename(saved).split('.')
    let parent = chart.root
    for (let depth = 1; depth <= keys.length; depth++) {
      const path = keys.slice(0, depth).join('.')
      let state = chart.byPath.get(renamedPath(this.guesses, path) as string)
      if (state === undefined || state.kind === 'history') {
        state = this.renamedTo(path, parent)
        this.guesses[path] = state?.path ?? restingPath(parent)
      }
      if (path in this.guesses) this.note(problem, path, this.guesses[path])
      if (state === undefined || !(this.isNew(state) || !(path in this.guesses))) return
      parent = state
    }
  }

  /** A new state with the same key anywhere, or else the new child of `parent` that most likely took its place. */
  private renamedTo(path: string, parent: State): State | undefined {
    const { chart, layout, rename } = this.migration
    const keyOf = (path: string) => path.slice(path.lastIndexOf('.') + 1)
    const isFree = (state: State) => this.isNew(state) && !Object.values(this.guesses).includes(state.path)
    const moved = [...chart.byPath.values()].find(
      (state) => isFree(state) && keyOf(state.path) === keyOf(path),
    )
    const gone = layout.states
      .filter(([, kind]) => kind !== 'history')
      .map(([old]) => rename(old))
      .filter((old) => parentPath(old) === parentPath(path) && !(old in this.guesses))
      .filter((old) => !chart.byPath.has(renamedPath(this.guesses, old) as string))
    const added = parent.children.filter((child) => isFree(child) && child.kind !== 'final')
    const key = guessRenames(
      gone.map(keyOf),
      added.map(({ path }) => keyOf(path)),
    ).get(keyOf(path))
    return moved ?? added.find((child) => keyOf(child.path) === key)
  }

  private isNew({ path, kind }: State): boolean {
    const { layout, rename } = this.migration
    return kind !== 'history' && !layout.states.some(([old]) => rename(old) === path)
  }

  private note(problem: string, from: string, to: string): void {
    this.needs.add(problem, ['states', this.migration.chart.id, from], to)
  }
}

/** A place below a state for entities that have lost theirs. */
function restingPath(parent: State | null): string {
  const children = parent?.kind === 'compound' ? [parent.initial, ...parent.children] : []
  return (
    children.find((child) => child && child.kind !== 'final' && child.kind !== 'history')?.path ??
    parent?.path ??
    ''
  )
}
