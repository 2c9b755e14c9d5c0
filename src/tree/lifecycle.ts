import { addComponent, removeComponent, type World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { endCall } from '../world/calls.ts'
import { BitstateError } from '../world/error.ts'
import { generationOf, notAnEntity, requireEntity, simulationOf, subsystemOf } from '../world/simulation.ts'
import { Forest, forestIn } from './forest.ts'
import { ALONE, Grove, NOBODY } from './grove.ts'
import { checkEvents, componentChanged, plant, retag } from './planting.ts'
import { programOf } from './program.ts'
import { TreeSaves } from './section.ts'
import type { Tree } from './types.ts'

/** Abort hooks that remove trees may nest this deep, which is well within any JavaScript stack. */
const MAX_NESTED = 64

/**
 * Gives an entity a tree to run alone, from the next run of `BehaviorTreeSystem`. Does nothing if it already
 * does; a prefab never does.
 */
export function addTree(world: World, eid: number, tree: Tree): void {
  const sim = simulationOf(world)
  requireEntity(sim, eid, 'addTree')
  const grove = meetTree(sim, tree, 'addTree')
  if (grove.hostOf(eid) !== null) throw alreadyRunning(grove, eid, 'addTree')
  if (grove.ownerOf(eid) !== NOBODY) return
  addComponent(world, eid, tree)
  componentChanged(subsystemOf(sim, Forest), tree, eid)
}

/** Aborts what is running, innermost first, and takes away a tree that runs alone. Does nothing if it is absent. */
export function removeTree(world: World, eid: number, tree: Tree): void {
  const sim = simulationOf(world)
  const program = programOf(tree, 'removeTree')
  if (!Number.isInteger(eid)) notAnEntity(eid, 'removeTree')
  const forest = forestIn(sim)
  const grove = forest?.groveFor(program)
  if (forest === undefined || grove?.ownerOf(eid) !== ALONE) {
    if (generationOf(sim, eid) !== 0) removeComponent(world, eid, tree)
    return
  }
  if (forest.depth >= MAX_NESTED) {
    throw new BitstateError(
      `removeTree of entity ${eid} is inside ${MAX_NESTED} nested abort hooks. Send an event to go on from the queue.`,
    )
  }
  sim.busy++
  forest.stop(grove, eid, retag)
  endCall(sim)
}

/** The world's grove for a tree, made the first time. Throws if the world cannot take it. */
export function meetTree(sim: Simulation, tree: Tree, call: string): Grove {
  const program = programOf(tree, call)
  const forest = subsystemOf(sim, Forest)
  const known = forest.groveFor(program)
  if (known) return known
  if (forest.groveNamed(tree.id)) {
    throw new BitstateError(
      `${call}: this world already has another tree with the id "${tree.id}". Give each tree its own id, or ` +
        'call reloadTree to replace it.',
    )
  }
  checkEvents(forest, tree)
  subsystemOf(sim, TreeSaves)
  return plant(forest, new Grove(tree, program))
}

export function alreadyRunning(grove: Grove, eid: number, call: string): BitstateError {
  const host = grove.hostOf(eid)
  const where = host === null ? 'alone' : `in state "${host.path}" of machine "${host.machine}"`
  return new BitstateError(
    `${call}: entity ${eid} already runs tree "${grove.program.id}" ${where}. To run it twice at once, ` +
      'make it the subtree of a tree with another id.',
  )
}
