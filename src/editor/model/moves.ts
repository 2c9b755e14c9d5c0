// What happened to the states between two versions of a file. It is worked out from the two outlines, so that a
// rename counts whether it came from a form, from typing, from Undo or from the disk.
import { keysOf, type Outline, type State } from '../../authoring/edit/outline.ts'
import type { Migrate } from '../../migration/migrate.ts'

/** New paths by old path. An entry covers the states inside it. */
export type Moves = Readonly<Record<string, string>>

const shapeOf = ({ children }: State): string => JSON.stringify(children.map(({ key }) => key))
const seatOf = (state: State) => `${state.parent?.children.indexOf(state)} ${state.parent?.path}`

/** The outermost states that `other` lacks. */
const onlyIn = ({ states }: Outline, other: Outline) =>
  states.filter(({ path, parent }) => parent && !other.byPath.has(path) && other.byPath.has(parent.path))

/**
 * A state that has gone became one that has come if they hold the same states, and either they are the only two or
 * they have the same position in the same parent.
 */
export function movesBetween(before: Outline, after: Outline): Moves {
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)]
  const seated = new Map(come.map((state) => [seatOf(state), state]))
  return Object.fromEntries(
    gone.flatMap((old) => {
      const state = gone.length === 1 && come.length === 1 ? come[0] : seated.get(seatOf(old))
      return state && shapeOf(state) === shapeOf(old) ? [[old.path, state.path]] : []
    }),
  )
}

/** New keys by old key. A new one in the position of one that has gone is a rename. */
export function renamedKeys(old: unknown, table: unknown): Map<string, string> {
  const [before, after] = [keysOf(old), keysOf(table)]
  const pairs = before.length === after.length ? before.map((from, i) => [from, after[i]] as const) : []
  return new Map(pairs.filter(([from, to]) => !after.includes(from) && !before.includes(to)))
}

/** What `reloadMachine` needs to carry agents from one version to the next. */
export function migrationBetween(before: Outline, after: Outline): Migrate | undefined {
  const id = before.root.key
  const moves = movesBetween(before, after)
  const fields = renamedKeys(before.root.config.context, after.root.config.context)
  const migrate = {
    ...(Object.keys(moves).length > 0 && { states: { [id]: moves } }),
    ...(fields.size > 0 && { rename: { context: { [id]: Object.fromEntries(fields) } } }),
  }
  return Object.keys(migrate).length > 0 ? migrate : undefined
}

export function pathAfter(moves: Moves, path: string): string {
  const move = Object.entries(moves).find(([from]) => `${path}.`.startsWith(`${from}.`))
  return move ? move[1] + path.slice(move[0].length) : path
}

/** A sentence for each state that now starts in another child. */
export function changedStarts(before: Outline, after: Outline): string[] {
  const moves = movesBetween(before, after)
  const initialOf = (state?: State) => state?.children.find(({ key }) => key === state.config.initial)
  return before.states.flatMap((old) => {
    const state = after.byPath.get(pathAfter(moves, old.path))
    const [was, is] = [initialOf(old), initialOf(state)]
    if (!state || !was || !is || pathAfter(moves, was.path) === is.path) return []
    return `${state.parent ? `“${state.path}”` : 'The machine'} now starts in “${is.key}” instead of “${was.key}”.`
  })
}
