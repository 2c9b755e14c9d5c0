// The limit that ends a cycle of eventless or raised steps, and the trail that names it.
import { report } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import type { Frame } from './frame.ts'

export const MAX_STEPS = 1000
/** The steps after this one are described and kept. */
export const NEAR_LIMIT = MAX_STEPS - 24

/** Notes a step that is near the limit. Returns false once the frame is past it. */
export function noteStep(frame: Frame, step: string): boolean {
  if (frame.steps === NEAR_LIMIT + 1) frame.trail.length = 0
  if (!frame.trail.includes(step)) frame.trail.push(step)
  if (frame.steps === MAX_STEPS + 1) {
    const message =
      `Entity ${frame.eid} took ${MAX_STEPS} eventless or raised steps for one event, and rests where it is. ` +
      `The cycle: ${frame.trail.join(' → ')}. Break it with a guard or a delay.`
    report(frame.sim, new BitstateError(message))
  }
  return frame.steps <= MAX_STEPS
}
