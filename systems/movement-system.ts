import { commitRemovals, type World } from 'bitecs'
import { move, movementOf } from '../src/movement/movement.ts'
import { faultOf } from '../src/movement/vectors.ts'
import { beginSystem, endCall, report } from '../src/world/calls.ts'
import { BitstateError } from '../src/world/error.ts'
import { simulationOf } from '../src/world/simulation.ts'

/** Adds one tick of velocity to the position of each entity that has the velocity component. */
export function MovementSystem(world: World): void {
  const movement = movementOf(simulationOf(world))
  const sim = beginSystem(world, 'MovementSystem')
  try {
    commitRemovals(world)
    const eid = move(movement, sim.tickRate)
    if (eid === 0) return
    const fault = faultOf('velocity', movement.velocity, eid) || faultOf('position', movement.position, eid)
    report(
      sim,
      new BitstateError(`MovementSystem: ${fault || `entity ${eid} would pass the largest number.`}`),
    )
  } finally {
    endCall(sim)
  }
}
