// Checking `always` once a tick. Nearly every guard says no, so they are asked from each entity's cached poll
// (see src/machine/compile/polls.ts), and its row is read only when there is more to do.
import { NONE, STALE } from '../../collections/id-table.ts'
import type { Poll } from '../compile/chart.ts'
import { complete } from './dispatch.ts'
import { type Frame, TRANSITION } from './frame.ts'
import { askPoll, guardThrew, isYes } from './guards.ts'
import type { Runtime } from './runtime.ts'
import { settle } from './settle.ts'
import type { Store } from './store.ts'

/** By machine id, then ascending entity. A machine that a hook registers meanwhile takes its place in that order. */
export function pollAlways(rt: Runtime): void {
  for (let i = 0; i < rt.stores.length; i++) {
    const store = rt.stores[i]
    if (store.hasAlways) pollStore(rt, store)
    if (rt.stores[i] !== store) i = rt.stores.indexOf(store)
  }
}

function pollStore(rt: Runtime, store: Store): void {
  const { polled, chart } = store
  polled.pin()
  rt.polled = polled
  const frame = rt.frames.open(TRANSITION, 0)
  for (let at = 0; at < 2 * polled.count; at += 2) {
    const place = polled.pairs[at + 1]
    if (place === NONE) continue
    frame.eid = polled.pairs[at]
    frame.turnTo(store.slot, 0)
    frame.isPolling = true
    // The trace wants to hear every refusal, which `settle` tells it.
    const isKnown = place !== STALE && frame.sim.tracer === null
    if (isKnown) at = askGuards(frame, store, chart.polls[place] as Poll, at)
    if (!isKnown || frame.polledTo !== null) {
      frame.row = store.rowOf(frame.eid)
      if (frame.row !== 0) settle(frame, store, frame.bus.noEvent)
    }
    frame.isPolling = false
    frame.polledTo = null
    complete(rt, frame)
  }
  rt.frames.close()
  rt.polled = null
  polled.unpin()
}

/**
 * Asks the poll of the entity at `start`, and of those after it that have the same one, until there is more to do for
 * one of them. Returns where the last entity asked is, which is left in the frame.
 */
function askGuards(frame: Frame, store: Store, first: Poll, start: number): number {
  const { world } = frame
  const { noEvent } = frame.bus
  const { pairs } = store.polled
  const place = pairs[start + 1]
  // Most polls are one guard on every tick. Calling that from locals spares this loop a third of its work.
  const guard = first.isPeriodic ? null : first.guard
  const { params } = first
  const rest = guard === null ? first : first.next
  let at = start
  for (let eid = frame.eid; ; at = (at + 2) | 0) {
    try {
      const result = guard === null ? false : guard(world, eid, noEvent, params)
      if (result !== false && isYes(result)) break
    } catch (cause) {
      guardThrew(frame, store, first.candidate, eid, noEvent, cause)
    }
    if ((rest !== null && askPoll(frame, store, rest, eid, noEvent)) || frame.abandoned === true) return at
    if ((frame.waitingEnd | frame.steps) !== 0 || pairs[(at + 3) | 0] !== place) return at
    frame.eid = eid = pairs[(at + 2) | 0]
  }
  frame.stopPollAt(first)
  return at
}
