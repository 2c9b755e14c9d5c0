import { isWithin } from './cause.ts'
import type { TraceEntry, TransitionEntry } from './entry.ts'

/** It ends inside the outermost state that it left, or leaves none. */
const isReentry = (entry: TraceEntry): entry is TransitionEntry =>
  entry.kind === 'transition' &&
  entry.event !== 'start' &&
  isWithin(entry.from, entry.entered[0] ?? entry.from)

/** Whether both re-enter one state of one entity for the same reason, so that one step can stand for them. */
export const repeats = (later: TraceEntry, earlier: TraceEntry): boolean =>
  isReentry(later) &&
  isReentry(earlier) &&
  later.entity === earlier.entity &&
  later.generation === earlier.generation &&
  later.machine === earlier.machine &&
  later.to === earlier.to &&
  later.entered.length === earlier.entered.length &&
  later.event === earlier.event &&
  later.passed?.guard === earlier.passed?.guard &&
  later.message?.sender === earlier.message?.sender
