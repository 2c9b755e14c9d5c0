import { removeEntity, type World } from 'bitecs'
import { dependantsOf, dependsOn, relatedOf } from '../../world/bitecs-storage.ts'
import { endCall, report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { generationOf, isAlive, notAnEntity, simulationOf } from '../../world/simulation.ts'
import { type Runtime, runtimeOf } from './runtime.ts'
import { checkDepth, stop } from './start-stop.ts'

/** Exit and abort hooks that keep adding machines or trees get this many rounds. */
const MAX_ROUNDS = 256

/**
 * Stops each of the entity's machines, in order of their ids, and its trees, and then removes it. The same goes for
 * the entities that a relation removes with it, and for whatever their hooks start meanwhile. Accepts a removed entity.
 */
export function despawn(world: World, eid: number): void
/** Not callable. TypeScript infers from the last overload, so with this one `entry: despawn` keeps your world type. */
export function despawn(world: never, eid: number): void
export function despawn(world: World, eid: number): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  if (!Number.isInteger(eid)) notAnEntity(eid, 'despawn')
  const generation = generationOf(sim, eid)
  if (generation === 0) return
  checkDepth(rt, 'despawn', eid)
  sim.busy++
  try {
    let rounds = 0
    while (isAlive(sim, eid, generation) && stopFamily(rt, eid, generation)) {
      if (++rounds < MAX_ROUNDS) continue
      const problem = `the exits of entity ${eid} keep adding machines or trees, so the last ones get none.`
      report(sim, new BitstateError(`despawn: ${problem}`))
      break
    }
    if (isAlive(sim, eid, generation)) removeEntity(world, eid)
  } catch (cause) {
    report(sim, wrapped(`An observer of the removal of entity ${eid}`, cause))
  }
  endCall(sim)
}

/** Stops what the entity runs or, if that is nothing, what its dependants do. Returns whether there was anything. */
function stopFamily(rt: Runtime, eid: number, generation: number): boolean {
  if (stopAll(rt, eid, generation)) return true
  if (!relatedOf(rt.world).has(eid)) return false
  let stopped = false
  const family = new Map([[eid, generation]])
  for (const [parent, parentGeneration] of family) {
    if (!isAlive(rt.sim, parent, parentGeneration)) continue
    // Each is asked for afresh, as the exits so far may have given it another parent, or none.
    for (const child of dependantsOf(rt.world, parent)) {
      if (
        family.has(child) ||
        !isAlive(rt.sim, parent, parentGeneration) ||
        !dependsOn(rt.world, child, parent)
      )
        continue
      family.set(child, generationOf(rt.sim, child))
      if (stopAll(rt, child, generationOf(rt.sim, child))) stopped = true
    }
  }
  return stopped
}

function stopAll(rt: Runtime, eid: number, generation: number): boolean {
  const { sim, state } = rt
  let stopped = false
  for (let left = MAX_ROUNDS + rt.stores.length; left > 0; left--) {
    const row = isAlive(sim, eid, generation) ? state.firstRowOf(eid) : 0
    if (row === 0) break
    stop(rt, rt.storeOfRow(row), eid)
    stopped = true
  }
  return (isAlive(sim, eid, generation) && rt.receiver?.despawn(eid)) || stopped
}
