// The calls that give an entity a tree of its own and take it away.
import { addComponent, removeComponent, type World } from 'bitecs'
import { endCall } from '../world/calls.ts'
import { BitstateError } from '../world/error.ts'
import { generationOf, notAnEntity, requireEntity, simulationOf, subsystemOf } from '../world/simulation.ts'
import { programOf } from './program.ts'
import { componentChanged, register, retag } from './register.ts'
import { TreeRuntime, treesIn } from './runtime.ts'
import { ALONE, NOBODY, type TreeStore } from './store.ts'
import type { Tree } from './types.ts'

/** Abort hooks that remove trees may nest this deep, which is well within any JavaScript stack. */
const MAX_NESTED = 64

/**
 * Gives an entity a tree to run alone, from the next run of `BehaviorTreeSystem`. Does nothing if it already
 * does; a prefab never does.
 */
export function addTree<W extends World>(world: NoInfer<W>, eid: number, tree: Tree<W>): void {
  const sim = simulationOf(world)
  requireEntity(sim, eid, 'addTree')
  const trees = subsystemOf(sim, TreeRuntime)
  const store = register(trees, tree, 'addTree')
  if (store.hostOf(eid) !== null) throw alreadyRunning(store, eid, 'addTree')
  if (store.ownerOf(eid) !== NOBODY) return
  addComponent(world, eid, tree)
  componentChanged(trees, tree, eid)
}

/** Aborts what is running, innermost first, and takes away a tree that runs alone. Does nothing if it is absent. */
export function removeTree(world: World, eid: number, tree: Tree): void {
  const sim = simulationOf(world)
  const program = programOf(tree, 'removeTree')
  if (!Number.isInteger(eid)) notAnEntity(eid, 'removeTree')
  const trees = treesIn(sim)
  const store = trees?.storeFor(program)
  if (trees === undefined || store?.ownerOf(eid) !== ALONE) {
    if (generationOf(sim, eid) !== 0) removeComponent(world, eid, tree)
    return
  }
  if (trees.depth >= MAX_NESTED) {
    throw new BitstateError(
      `removeTree of entity ${eid} is inside ${MAX_NESTED} nested abort hooks. Send an event to go on from the queue.`,
    )
  }
  sim.busy++
  trees.stop(store, eid, retag)
  endCall(sim)
}

export function alreadyRunning(store: TreeStore, eid: number, call: string): BitstateError {
  const host = store.hostOf(eid)
  const where = host === null ? 'alone' : `in state "${host.path}" of machine "${host.machine}"`
  return new BitstateError(
    `${call}: entity ${eid} already runs tree "${store.program.id}" ${where}. To run it twice at once, ` +
      'make it the subtree of a tree with another id.',
  )
}
