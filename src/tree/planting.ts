// Bringing a tree into a world, and keeping it in step with its bitecs component.
import { addComponent, hasComponent, Prefab, removeComponent } from 'bitecs'
import { watchComponent } from '../world/bitecs.ts'
import { report, wrapped } from '../world/calls.ts'
import { generationOf } from '../world/simulation.ts'
import type { Forest } from './forest.ts'
import { ALONE, type Grove, NOBODY } from './grove.ts'
import { programOf } from './program.ts'
import type { Tree } from './types.ts'

/** Throws if the world knows one of the tree's events with other fields. */
export function checkEvents({ rt }: Forest, tree: Tree): void {
  for (const { name, fields } of tree.events) rt.bus.checkFields(name, fields)
}

/** The tree's events must have been checked. */
export function plant(forest: Forest, grove: Grove): Grove {
  const { tree } = grove
  const { sim, rt } = forest
  const isNew = forest.groveFor(grove.program) === undefined
  for (const event of tree.events) rt.bus.channelOf(event, '')
  forest.install(grove)
  const changed = (eid: number) => componentChanged(forest, tree, eid)
  if (isNew && watchComponent(sim.world, tree, changed)) {
    for (const eid of sim.roster?.keys() ?? []) if (hasComponent(sim.world, eid, tree)) changed(eid)
  }
  return grove
}

/** bitecs may be in the middle of a change, so no hook may run here. */
export function componentChanged(forest: Forest, tree: Tree, eid: number): void {
  const { sim } = forest
  const grove = forest.groveFor(programOf(tree, '')) as Grove
  const owner = grove.ownerOf(eid)
  if (generationOf(sim, eid) === 0) return
  const isTagged = hasComponent(sim.world, eid, tree)
  if (!isTagged && owner === ALONE) forest.drop(grove, eid)
  else if (isTagged && owner === NOBODY && !hasComponent(sim.world, eid, Prefab)) grove.add(eid, ALONE)
  else return
  if (grove.editions.size > 1) retag(forest, grove, eid)
}

/** Gives the entity the tree's component exactly if it runs the tree alone. */
export function retag({ sim }: Forest, grove: Grove, eid: number): void {
  for (const tree of grove.editions) {
    const isAlone = grove.ownerOf(eid) === ALONE
    if (generationOf(sim, eid) === 0 || hasComponent(sim.world, eid, tree) === isAlone) continue
    try {
      if (isAlone) addComponent(sim.world, eid, tree)
      else removeComponent(sim.world, eid, tree)
    } catch (cause) {
      report(sim, wrapped(`An observer of tree "${tree.id}" on entity ${eid}`, cause))
    }
  }
}
