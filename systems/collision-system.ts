import type { World } from 'bitecs'
import { collisionOf } from '../src/collision/collision.ts'
import { faultOf } from '../src/movement/vectors.ts'
import { beginSystem, endCall, report } from '../src/world/calls.ts'
import { BitstateError } from '../src/world/error.ts'
import { simulationOf } from '../src/world/simulation.ts'

/**
 * Sweeps each probe against the colliders that it looks for, from where the last run saw them to where they
 * are now. Turns probes at solids, and queues the contacts' events in order of time.
 */
export function CollisionSystem(world: World): void {
  const { detector, position, velocity, publishes } = collisionOf(simulationOf(world), 'CollisionSystem')
  const sim = beginSystem(world, 'CollisionSystem')
  try {
    const faulty = detector.run(position, velocity)
    detector.reports.flush(world, publishes)
    if (faulty !== 0)
      report(sim, new BitstateError(`CollisionSystem: ${faultOf('position', position, faulty)}`))
  } finally {
    endCall(sim)
  }
}
