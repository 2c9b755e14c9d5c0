// Bringing a tree into a world, and keeping it in step with its bitecs component.
import { addComponent, hasComponent, Prefab, removeComponent } from 'bitecs'
import { watchComponent } from '../world/bitecs.ts'
import { report, wrapped } from '../world/calls.ts'
import { BitstateError } from '../world/error.ts'
import { generationOf } from '../world/simulation.ts'
import { subsystemNamed } from '../world/subsystems.ts'
import { programOf } from './program.ts'
import type { TreeRuntime } from './runtime.ts'
import { ALONE, NOBODY, type TreeStore } from './store.ts'
import type { Tree } from './types.ts'

/** The name of the trees' part of a snapshot. */
export const SECTION = 'trees'

/** The world's store for a tree, made the first time. Throws if the world cannot take it. */
export function register(trees: TreeRuntime, tree: Tree, call: string): TreeStore {
  const known = trees.storeFor(programOf(tree, call))
  if (known) return known
  const namesake = trees.storeNamed(tree.id)
  if (namesake?.isReloaded) return addEdition(trees, namesake, tree)
  if (namesake && !trees.isRetired(namesake)) {
    throw new BitstateError(
      `${call}: this world already has another tree with the id "${tree.id}". Give each tree its own id, or ` +
        'call reloadTree to replace it.',
    )
  }
  checkEvents(trees, tree)
  return addEdition(trees, install(trees, tree), tree)
}

/** Throws if the world knows one of the tree's events with other fields. */
export function checkEvents({ rt }: TreeRuntime, tree: Tree): void {
  for (const { name, fields } of tree.events) rt.bus.checkFields(name, fields)
}

/** Makes an empty store, in place of any with that id. The events must have been checked; `addEdition` follows. */
export function install(trees: TreeRuntime, tree: Tree): TreeStore {
  subsystemNamed(trees.sim, SECTION)
  for (const event of tree.events) trees.rt.bus.channelOf(event, '')
  return trees.install(tree)
}

/** Makes a definition a name for the store, in our calls and as a bitecs component. */
export function addEdition(trees: TreeRuntime, store: TreeStore, tree: Tree): TreeStore {
  const { sim } = trees
  const program = programOf(tree, '')
  if (trees.storeFor(program)) return store
  trees.alias(program, store)
  store.editions.add(tree)
  const changed = (eid: number) => componentChanged(trees, tree, eid)
  const mayBeHeld = watchComponent(sim.world, tree, changed)
  for (const eid of store.entities()) if (store.ownerOf(eid) === ALONE) retag(store, eid)
  if (mayBeHeld)
    for (const eid of sim.roster?.keys() ?? []) if (hasComponent(sim.world, eid, tree)) changed(eid)
  return store
}

/** bitecs may be in the middle of a change, so no hook may run here. */
export function componentChanged(trees: TreeRuntime, tree: Tree, eid: number): void {
  const { sim } = trees
  const store = trees.storeFor(programOf(tree, '')) as TreeStore
  const owner = store.ownerOf(eid)
  if (generationOf(sim, eid) === 0) return
  const isTagged = hasComponent(sim.world, eid, tree)
  if (!isTagged && owner === ALONE) trees.drop(store, eid)
  else if (isTagged && owner === NOBODY && !hasComponent(sim.world, eid, Prefab)) store.start(eid, ALONE)
  else return
  if (store.editions.size > 1) retag(store, eid)
}

/** Gives the entity the tree's component exactly if it runs the tree alone. */
export function retag(store: TreeStore, eid: number): void {
  const { sim } = store
  for (const tree of store.editions) {
    const isAlone = store.ownerOf(eid) === ALONE
    if (generationOf(sim, eid) === 0 || hasComponent(sim.world, eid, tree) === isAlone) continue
    try {
      if (isAlone) addComponent(sim.world, eid, tree)
      else removeComponent(sim.world, eid, tree)
    } catch (cause) {
      report(sim, wrapped(`An observer of tree "${tree.id}" on entity ${eid}`, cause))
    }
  }
}
