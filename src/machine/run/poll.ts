// Checking `always` once a tick. Nearly every guard says no, so they are asked from each entity's cached poll
// (see src/machine/compile/polls.ts), and its row is read only when there is more to do.
import { NONE, STALE } from '../../collections/id-table.ts'
import type { Poll } from '../compile/chart.ts'
import { complete } from './dispatch.ts'
import { hasTurn } from './every.ts'
import { type Frame, TRANSITION } from './frame.ts'
import { guardThrew, isYes } from './guards.ts'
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
  for (let i = 0; i < polled.count; i++) {
    const place = polled.values[i]
    if (place === NONE) continue
    frame.eid = polled.ids[i]
    frame.turnTo(store.slot, 0)
    // The trace wants to hear every refusal, which `settle` tells it.
    if (place === STALE || frame.sim.tracer !== null) proceed(frame, store, null)
    else i = askGuards(frame, store, chart.polls[place] as Poll, i)
    complete(rt, frame)
  }
  rt.frames.close()
  rt.polled = null
  polled.unpin()
}

/**
 * Asks the poll of the entity at `start`, and of those after it that have the same one, until there is more to do for
 * one of them. Returns the place of the last entity asked, which is left in the frame.
 */
function askGuards(frame: Frame, store: Store, first: Poll, start: number): number {
  const { world, sim } = frame
  const { ids, values, count } = store.polled
  const event = frame.bus.noEvent
  const place = values[start]
  let poll = first
  for (let i = start; ; ) {
    const eid = ids[i]
    const { guard, next } = poll
    frame.eid = eid
    if (poll.isPeriodic === false || hasTurn(store, poll.candidate.source, eid, sim.tick)) {
      let passed = false
      try {
        const result = guard === null || guard(world, eid, event, poll.params)
        passed = result !== false && isYes(result)
      } catch (cause) {
        guardThrew(frame, store, poll.candidate, eid, event, cause)
      }
      if (passed) proceed(frame, store, poll)
      if (passed || frame.abandoned === true) return i
    }
    if (next !== null) poll = next
    else if ((frame.waitingEnd | frame.steps) !== 0 || i + 1 === count || values[i + 1] !== place) return i
    else {
      poll = first
      i++
    }
  }
}

/** Hands the entity to `settle`, which goes on from `poll` without asking any guard twice. */
function proceed(frame: Frame, store: Store, poll: Poll | null): void {
  frame.row = store.rowOf(frame.eid)
  if (frame.row === 0) return
  frame.isPolling = true
  frame.polledTo = poll === null ? null : poll.candidate
  frame.pollPassed = poll !== null && poll.guard !== null
  settle(frame, store, frame.bus.noEvent)
  frame.isPolling = false
  frame.polledTo = null
}
