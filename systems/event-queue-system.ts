import type { World } from 'bitecs'
import { runQueue } from '../src/machine/run/queue-run.ts'
import { runtimeOf } from '../src/machine/run/runtime.ts'
import { beginSystem, endCall } from '../src/world/calls.ts'

/** Delivers all that is due: by tick, then priority, then send order. It may run several times a tick. */
export function EventQueueSystem(world: World): void {
  const sim = beginSystem(world, 'EventQueueSystem')
  const rt = runtimeOf(sim)
  if (rt.bus.queue.size > 0) runQueue(rt)
  endCall(sim)
}
