// Checking `always` once a tick. Nearly every guard says no, so they are asked from each entity's cached poll
// (see src/machine/compile/polls.ts), and its row is read only when there is more to do.
import { NONE } from '../../collections/id-table.ts'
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
  const { polled } = store
  polled.pin()
  rt.polled = polled
  const frame = rt.frames.open(TRANSITION, 0)
  frame.turnTo(store.slot, 0)
  pollEach(rt, frame, store)
  rt.frames.close()
  rt.polled = null
  polled.unpin()
}

function pollEach(rt: Runtime, frame: Frame, store: Store): void {
  const { world, sim } = rt
  const { polled } = store
  const { polls } = store.chart
  const { ids, values, count } = polled
  const event = rt.bus.noEvent
  for (let i = 0; i < count; i++) {
    const eid = ids[i]
    const place = values[i]
    frame.eid = polled.cursor = eid
    // The trace wants to hear every refusal, which `settle` tells it.
    if (place <= NONE || sim.tracer !== null) {
      if (place !== NONE) proceed(rt, frame, store, null, false)
      continue
    }
    let poll = polls[place]
    let passed = false
    for (; poll !== null && frame.abandoned === false; poll = poll.next) {
      const { guard } = poll
      if (poll.isPeriodic === true && !hasTurn(store, poll.candidate.source, eid, sim.tick)) continue
      if (guard === null) break
      try {
        const result = guard(world, eid, event, poll.params)
        passed = result !== false && isYes(result)
      } catch (cause) {
        guardThrew(frame, store, poll.candidate, eid, event, cause)
      }
      if (passed) break
    }
    if (poll !== null) proceed(rt, frame, store, poll, passed)
    else if (frame.waitingEnd !== 0 || frame.abandoned === true || frame.steps !== 0) finish(rt, frame, store)
  }
}

/** Hands the entity to `settle`, which goes on from `poll` without asking any guard twice. */
function proceed(rt: Runtime, frame: Frame, store: Store, poll: Poll | null, passed: boolean): void {
  frame.row = store.rowOf(frame.eid)
  if (frame.row !== 0) {
    frame.isPolling = true
    frame.polledTo = poll === null ? null : poll.candidate
    frame.pollPassed = passed
    settle(frame, store, rt.bus.noEvent)
    frame.isPolling = false
    frame.polledTo = null
  }
  finish(rt, frame, store)
}

function finish(rt: Runtime, frame: Frame, store: Store): void {
  complete(rt, frame)
  frame.turnTo(store.slot, 0)
}
