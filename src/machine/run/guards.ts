import type { OpenEvent } from '../../events/channel.ts'
import { BitstateError } from '../../world/error.ts'
import type { Poll, Transition } from '../compile/chart.ts'
import { isSkipped } from '../compile/polls.ts'
import { labelled, reportThrow } from './errors.ts'
import { hasTurn } from './every.ts'
import type { Frame } from './frame.ts'
import type { Store } from './store.ts'

/** What a guard's result means. A promise is truthy whatever it comes to, so it throws. */
export function isYes(result: unknown): boolean {
  if (typeof result === 'object' && result !== null && 'then' in result) {
    throw new BitstateError(
      'it returned a promise. A guard must answer at once: send an event when the wait is over.',
    )
  }
  return Boolean(result)
}

export function guardThrew(
  frame: Frame,
  store: Store,
  candidate: Transition,
  eid: number,
  event: OpenEvent,
  cause: unknown,
) {
  reportThrow(
    frame.sim,
    labelled('The guard', candidate.guard?.name ?? ''),
    [store, candidate.source, eid, event],
    cause,
  )
}

/**
 * Asks a poll's guards while they say no. Returns whether it came to a candidate that may be taken, which is noted in the
 * frame, so that choosing goes on from there and asks no guard twice.
 */
export function askPoll(
  frame: Frame,
  store: Store,
  first: Poll | null,
  eid: number,
  event: OpenEvent,
): boolean {
  for (let poll = first; poll !== null && frame.abandoned === false; poll = poll.next) {
    const { guard, candidate } = poll
    if (poll.isPeriodic === true && frame.isPolling && !hasTurn(store, candidate.source, eid, frame.sim.tick))
      continue
    try {
      const result = guard === null || guard(frame.world, eid, event, poll.params)
      if (result !== false && isYes(result)) return frame.stopPollAt(poll)
    } catch (cause) {
      guardThrew(frame, store, candidate, eid, event, cause)
    }
  }
  return false
}

/** Whether a candidate may be taken. Its guard may abandon the frame. */
export function isEnabled(frame: Frame, store: Store, candidate: Transition, event: OpenEvent): boolean {
  const { eid } = frame
  if (frame.polledTo !== null) {
    if (candidate !== frame.polledTo) return false
    frame.polledTo = null
    if (frame.pollPassed) return true
  }
  if (candidate.arrival.length !== 0 && isSkipped(candidate, frame.state.cells, frame.row)) return false
  const { guard, source } = candidate
  if (frame.isPolling === true && source.every !== null && !hasTurn(store, source, eid, frame.sim.tick))
    return false
  if (guard === null) return true
  let passed = false
  try {
    const result = guard.run(frame.world, eid, event, guard.params)
    passed = result === true || (result !== false && isYes(result))
  } catch (cause) {
    guardThrew(frame, store, candidate, eid, event, cause)
  }
  if (passed) frame.sim.tracer?.passed(store, candidate)
  else frame.sim.tracer?.refused(store, candidate)
  return passed
}
