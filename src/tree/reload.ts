import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { endCall, idleSimulation } from '../world/calls.ts'
import { subsystemOf } from '../world/simulation.ts'
import { Forest } from './forest.ts'
import { ALONE, Grove, NOBODY } from './grove.ts'
import { meetTree } from './lifecycle.ts'
import { checkEvents, plant, retag } from './planting.ts'
import { programOf } from './program.ts'
import { counterparts, lostNode, readProgress, writeProgress } from './progress.ts'
import type { Tree } from './types.ts'

/**
 * Replaces the world's tree of the same id, between systems. Entities keep their progress by path; one that is
 * running a node that is gone is aborted and starts again. The old object keeps working as a name for the new.
 */
export function reloadTree(world: World, next: Tree): void {
  replaceTree(idleSimulation(world, 'reloadTree'), next)
}

export function replaceTree(sim: Simulation, next: Tree): void {
  const program = programOf(next, 'reloadTree')
  const forest = subsystemOf(sim, Forest)
  const old = forest.groveNamed(next.id) ?? meetTree(sim, next, 'reloadTree')
  if (old.tree === next) return
  checkEvents(forest, next)
  sim.busy++
  restartLost(forest, old, next)
  const grove = new Grove(next, program)
  for (const tree of old.editions) grove.editions.add(tree)
  const progress = readProgress(old, sim.tick)
  writeProgress(grove, progress)
  plant(forest, grove)
  for (const eid of progress.eids) if (grove.owners[eid] === ALONE) retag(forest, grove, eid)
  endCall(sim)
}

/** Nodes start only in a pass, so whatever the abort hooks do, nobody else can become lost. */
function restartLost(forest: Forest, old: Grove, next: Tree): void {
  const progress = readProgress(old, forest.sim.tick)
  const nodes = counterparts(progress, programOf(next, 'reloadTree'))
  progress.eids.forEach((eid, row) => {
    const owner = old.ownerOf(eid)
    if (owner === NOBODY || lostNode(progress, nodes, row) < 0) return
    forest.stop(old, eid, () => old.add(eid, owner))
  })
}
