// What an entry says of an entity's machine: its states and its context.
import { BETWEEN, type Plan, type State } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { NOTHING, type TransitionEntry } from './entry.ts'

export function statesLeft(eid: number, store: Store, { scope }: Plan): readonly State[] {
  if (scope === null) return NOTHING
  // The stand-in parent of the root or of a region has that state as its initial one.
  const top = scope.index === BETWEEN ? (scope.initial as State) : scope
  return store.activeStates(eid).filter((state) => state !== scope && top.contains(state))
}

/** The one leaf among states in document order, or the state above several. */
export function deepestOf(states: readonly State[]): State | null {
  const last = states.at(-1)
  if (last === undefined) return null
  let above = states.find((state, i) => states[i + 1]?.parent !== state) ?? last
  while (above.parent !== null && !above.contains(last)) above = above.parent
  return above
}

/** The entity's active states that hold no other: one for each region. None if it lacks the machine. */
export const deepestStatesOf = (store: Store, eid: number): State[] =>
  store.activeStates(eid).filter((state, i, active) => active[i + 1]?.parent !== state)

/** Lists and objects are left out, as a copy for each transition would have no bound. */
export function contextOf(store: Store, eid: number): TransitionEntry['context'] {
  const { context } = store
  const row = store.rowOf(eid)
  if (context === null || row === 0) return null
  const place = context.placeOfRow(row)
  const fields = context.fields.filter(({ kind }) => kind !== 'json')
  return Object.fromEntries(fields.map((field) => [field.name, context.read(place, field) as number]))
}
