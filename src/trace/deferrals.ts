import { firstDeferred } from '../machine/run/deferral.ts'
import type { Store } from '../machine/run/store.ts'
import type { Origin } from './cause.ts'
import type { Decliner, TraceMessage } from './entry.ts'

/** What is known of an event when it is deferred, and would be lost by the time it is offered again. */
export interface Deferral {
  readonly machine: string
  readonly message: TraceMessage
  readonly origin: Origin | null
  readonly declined: readonly Decliner[] | null
}

/** By entity, in order of arrival. The lists are replaced and never changed, so a copy of the map is a whole copy. */
export type Deferrals = Map<number, readonly Deferral[]>

/** The channel index and the payload of each event that a machine keeps for an entity, in order of arrival. */
export function deferredEventsOf(store: Store, eid: number): { channel: number; payload: number }[] {
  const { deferred } = store.state
  const row = store.rowOf(eid)
  const events = []
  for (let entry = row === 0 ? 0 : firstDeferred(store, row); entry !== 0; entry = deferred.after(entry)) {
    events.push({ channel: deferred.channelOf(entry), payload: deferred.payloadOf(entry) })
  }
  return events
}

/**
 * Takes the note of an event that is being offered again, behind which `stillWaiting` of its name wait. It counts
 * from the newest, as the oldest events may date from before the trace, and the oldest notes from a machine since removed.
 */
export function takeDeferral(
  deferrals: Deferrals,
  eid: number,
  machine: string,
  event: string,
  stillWaiting: number,
): Deferral | undefined {
  const all = deferrals.get(eid) ?? []
  const alike = all.filter((each) => each.machine === machine && each.message.event === event)
  const over = new Set(alike.slice(0, Math.max(alike.length - stillWaiting, 0)))
  const rest = all.filter((each) => !over.has(each))
  if (rest.length === 0) deferrals.delete(eid)
  else deferrals.set(eid, rest)
  return [...over].at(-1)
}
