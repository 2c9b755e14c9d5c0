import type { World } from 'bitecs'
import { endCall, idleSimulation } from '../world/calls.ts'
import { subsystemOf } from '../world/simulation.ts'
import { programOf } from './program.ts'
import { Counterparts, readProgress, writeProgress } from './progress.ts'
import { addEdition, checkEvents, install, register } from './register.ts'
import { TreeRuntime } from './runtime.ts'
import { NOBODY, type TreeStore } from './store.ts'
import type { Tree } from './types.ts'

/**
 * Replaces the world's tree of the same id, between systems. Entities keep their progress by path; one that is
 * running a node that is gone is aborted and starts again. Every other definition with that id is a name for this one
 * from now on, even if the world has yet to use it.
 */
export function reloadTree(world: World, next: Tree): void {
  const trees = subsystemOf(idleSimulation(world, 'reloadTree'), TreeRuntime)
  programOf(next, 'reloadTree')
  replaceTree(trees, next, true)
}

export function replaceTree(trees: TreeRuntime, next: Tree, isReloaded = false): void {
  const old = trees.storeNamed(next.id) ?? register(trees, next, 'reloadTree')
  if (old.tree === next) {
    old.isReloaded ||= isReloaded
    return
  }
  checkEvents(trees, next)
  trees.sim.busy++
  restartLost(trees, old, next)
  const progress = readProgress(old, old.entities())
  for (const eid of old.entities()) old.release(eid, old.rowOf(eid))
  const store = install(trees, next)
  store.isReloaded = isReloaded
  writeProgress(store, progress, new Counterparts(progress, store.program))
  addEdition(trees, store, next)
  endCall(trees.sim)
}

/** Nodes start only in a pass, so whatever the abort hooks do, nobody else can become lost. */
function restartLost(trees: TreeRuntime, old: TreeStore, next: Tree): void {
  const progress = readProgress(old, old.entities())
  const counterparts = new Counterparts(progress, programOf(next, 'reloadTree'))
  progress.eids.forEach((eid, row) => {
    const owner = old.ownerOf(eid)
    if (owner === NOBODY || counterparts.lostNodes(row).length === 0) return
    trees.stop(old, eid, () => old.start(eid, owner))
  })
}
