import type { World } from 'bitecs'
import { beginSystem, endCall, retryAdoptions } from '../src/world/calls.ts'

/** Moves the clock on one tick. */
export function ClockSystem(world: World): void {
  const sim = beginSystem(world, 'ClockSystem')
  if (sim.unadopted.length > 0) retryAdoptions(sim)
  sim.tick++
  for (let i = 0; i < sim.subsystems.length; i++) sim.subsystems[i].tickBegan?.()
  endCall(sim)
}
