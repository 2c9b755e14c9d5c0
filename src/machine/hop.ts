// The commonest transition of all, done in place: to a sibling leaf, with nothing to run but its entry actions.
// It is never traced. handlers.ts decides which transitions qualify.
import type { OpenEvent } from '../events/channel.ts'
import type { Handlers, State } from './chart.ts'
import { runActions } from './enter-exit.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** Where the event takes an entity from the state with this index, or null if that is no hop. */
export function hopTarget({ first, hops }: Handlers, from: number): State | null {
  const place = from - first
  return place >= 0 && place < hops.length ? hops[place] : null
}

export function hop(
  rt: Runtime,
  frame: Frame,
  store: Store,
  from: number,
  to: State,
  event: OpenEvent,
): void {
  const eid = frame.eid
  const { rows, sets } = store
  const at = eid * store.stride
  rows[at] = to.index
  rows[at + to.sinceCell] = rt.sim.tick
  const left = sets[from]
  const entered = sets[to.index]
  if (left !== null) left.delete(eid)
  if (entered !== null) entered.add(eid)
  if (to.entry.length > 0) {
    frame.serial = store.chart.serial
    frame.abandoned = false
    runActions(rt, frame, store, to, to.entry, event)
  }
}
