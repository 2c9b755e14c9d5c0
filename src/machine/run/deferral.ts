// Keeping the events that a state defers. dispatch.ts offers them again.
import type { EventBus } from '../../events/bus.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { fillPayload } from '../../events/payload.ts'
import type { State } from '../compile/chart.ts'
import { handlersFor } from '../compile/handlers.ts'
import { reportProblem } from './errors.ts'
import type { Frame } from './frame.ts'
import type { Store } from './store.ts'

/** For one machine of one entity. */
const MAX_DEFERRED = 1000
/** In a frame's waiting events, the channel that stands for "offer the deferred ones again". */
export const RECALL = 0

/** Keeps a copy of the event for the frame's machine. */
export function defer(frame: Frame, store: Store, state: State, channel: Channel, event: OpenEvent): void {
  const { sim, row, eid } = frame
  frame.deferredPayload = 0
  if (countDeferred(store, row) === MAX_DEFERRED) {
    const problem = `${MAX_DEFERRED} events are deferred already, so this one is dropped. Leave the state sooner, or handle it.`
    reportProblem(sim, [store, state, eid, event], problem)
    frame.bus.deadLetters++
    return
  }
  // Always a payload of its own, which can take over a chain.
  frame.deferredPayload = fillPayload(sim, channel, event.data, event.from, 'defer')
  addDeferred(store, row, channel, frame.deferredPayload)
  sim.tracer?.deferred(store, state, eid)
}

export function addDeferred({ state, chart }: Store, row: number, channel: Channel, payload: number): void {
  const cell = row + chart.deferredCell
  state.cells[cell] = state.deferred.append(state.cells[cell], channel.index, payload)
}

/** The first entry of the row's list in `state.deferred`, or 0. */
export const firstDeferred = ({ cells, chart }: Store, row: number): number =>
  chart.deferredCell < 0 ? 0 : cells[row + chart.deferredCell]

export const countDeferred = (store: Store, row: number): number =>
  store.state.deferred.lengthOf(firstDeferred(store, row))

export function removeDeferred({ state, chart }: Store, row: number, entry: number): void {
  const cell = row + chart.deferredCell
  state.cells[cell] = state.deferred.remove(state.cells[cell], entry)
}

export function discardDeferred(bus: EventBus, store: Store, row: number): void {
  const { deferred } = store.state
  for (let entry = firstDeferred(store, row); entry !== 0; entry = firstDeferred(store, row)) {
    const payload = deferred.payloadOf(entry)
    if (payload > 0) bus.channels[deferred.channelOf(entry)].payloads.release(payload)
    removeDeferred(store, row, entry)
  }
}

/** The earliest entry that no active state defers any more, or 0. */
export function findReleased({ bus, eid }: Frame, store: Store, row: number): number {
  const { deferred } = store.state
  for (let entry = firstDeferred(store, row); entry !== 0; entry = deferred.after(entry)) {
    const { deferring } = handlersFor(store.chart, bus.channels[deferred.channelOf(entry)].name)
    let waits = false
    for (let i = 0; i < deferring.length; i++) waits ||= store.isActive(eid, deferring[i])
    if (!waits) return entry
  }
  return 0
}

/** Has the frame look at its entity's deferred events once its raised ones have run. */
export function requestRecall(frame: Frame): void {
  if (frame.isRecallPending) return
  frame.isRecallPending = true
  frame.hold(RECALL, frame.eid, 0, 0)
}
