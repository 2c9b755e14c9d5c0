// A state with `every` gives each entity its turn on one tick of each period.
import type { IdSet } from '../../collections/id-set.ts'
import type { State } from '../compile/chart.ts'
import type { Store } from './store.ts'

/** 2³² over the golden ratio. Its multiples spread evenly, so the turns do for a run of ids and for every nth alike. */
const GOLDEN = 0x9e3779b9
const TWO_TO_32 = 4294967296

/** The tick of each period, from 0, on which the entity has its turn. */
const phaseOf = (eid: number, period: number): number =>
  Math.floor(((Math.imul(eid, GOLDEN) >>> 0) * period) / TWO_TO_32)

/** The entity must be in the state, and that must have `every`. */
export function hasTurn(store: Store, state: State, eid: number, tick: number): boolean {
  const period =
    state.everyCell < 0 ? store.periods[state.index] : store.cells[store.rowOf(eid) + state.everyCell]
  return period <= 1 || phaseOf(eid, period) === tick % period
}

/** The first place of the state's pinned set, from `first` on, whose entity has its turn; else the set's count. */
export function nextTurn(
  store: Store,
  state: State,
  { ids, count }: IdSet,
  first: number,
  tick: number,
): number {
  let place = first
  if (state.everyCell >= 0) while (place < count && !hasTurn(store, state, ids[place], tick)) place++
  else {
    const period = store.periods[state.index]
    const phase = tick % period
    while (place < count && phaseOf(ids[place], period) !== phase) place++
  }
  return place
}
