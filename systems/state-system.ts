import type { World } from 'bitecs'
import { pollAlways } from '../src/machine/run/poll.ts'
import { runtimeOf } from '../src/machine/run/runtime.ts'
import { runUpdates } from '../src/machine/run/updates.ts'
import { beginSystem, endCall } from '../src/world/calls.ts'

/** Runs the updates of the active states, and then their `always` transitions. */
export function StateSystem(world: World): void {
  const sim = beginSystem(world, 'StateSystem')
  const rt = runtimeOf(sim)
  runUpdates(rt)
  pollAlways(rt)
  endCall(sim)
}
