import type { Channel } from '../events/channel.ts'
import { addDeferred, requestRecall } from '../machine/run/deferral.ts'
import { drain, offerAgain } from '../machine/run/dispatch.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'

export interface Deferred {
  readonly channel: Channel
  readonly payload: number
}

/** Gives a row the events that were deferred for it. Returns those that its machine has no list for any more. */
export function keepDeferred(store: Store, row: number, events: readonly Deferred[]): readonly Deferred[] {
  if (store.chart.deferredCell < 0) return events
  for (const { channel, payload } of events) addDeferred(store, row, channel, payload)
  return []
}

/** Offers the frame's machine the events that its new definition does not defer, and runs all that waits. */
export function offerReleased(rt: Runtime, frame: Frame, store: Store, unlisted: readonly Deferred[]): void {
  if (store.chart.deferredCell >= 0) requestRecall(frame)
  drain(rt, frame)
  for (const { channel, payload } of unlisted) {
    const row = store.rowOf(frame.eid)
    if (row !== 0) offerAgain(rt, frame, store, row, channel, payload)
    else {
      channel.payloads.release(payload)
      rt.bus.deadLetters++
    }
    drain(rt, frame)
  }
}
