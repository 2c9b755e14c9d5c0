import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { rosterOf } from './bitecs.ts'
import { BitstateError, shown } from './error.ts'
import { checkPrefabs } from './new-components.ts'
import { simulationOf } from './simulation.ts'

/** The simulation of a world that is between systems. `call` names the caller in the error. */
export function idleSimulation(world: World, call: string): Simulation {
  const sim = simulationOf(world)
  if (sim.busy > 0) {
    throw new BitstateError(`${call} cannot run inside a hook or a listener. Call it from the game loop.`)
  }
  if (sim.roster !== rosterOf(world)) {
    throw new BitstateError(`${call}: this world was reset or deleted. Call addSimulation(world) again.`)
  }
  if (sim.newTags.size !== 0) checkPrefabs(sim, call)
  return sim
}

/** Opens a system. Nothing may throw between this and its `endCall`. */
export function beginSystem(world: World, name: string): Simulation {
  const sim = idleSimulation(world, name)
  sim.busy++
  sim.tracer?.systemBegan(name)
  sim.overdue?.(sim)
  return sim
}

/** Reports each machine or tree that an entity was given through bitecs, and that the world still cannot take. */
export function retryAdoptions(sim: Simulation): void {
  for (const adopt of sim.unadopted.splice(0)) {
    try {
      adopt()
    } catch (error) {
      report(sim, error as BitstateError)
    }
  }
}

/** Closes a system, or a call that did `sim.busy++`. The outermost throws the first error reported. */
export function endCall(sim: Simulation): void {
  sim.tracer?.callEnded()
  sim.busy--
  if (sim.failure !== null) throwIfOutermost(sim)
}

export function throwIfOutermost(sim: Simulation): void {
  const failure = sim.failure
  if (failure === null || sim.busy > 0 || sim.holding > 0) return
  sim.failure = null
  throw failure
}

/** Notes an error without stopping the work in hand. */
export function report(sim: Simulation, error: BitstateError): void {
  if (sim.onError === undefined) sim.failure ??= error
  else {
    try {
      sim.onError(error)
    } catch (cause) {
      sim.failure ??= cause === error ? error : wrapped('onError', cause)
    }
  }
}

/** The error for host code that threw. `where` is the subject of the sentence. */
export const wrapped = (where: string, cause: unknown): BitstateError =>
  new BitstateError(`${where} threw: ${cause instanceof Error ? cause.message : shown(cause)}`, { cause })
