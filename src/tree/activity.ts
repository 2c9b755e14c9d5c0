import type { World } from 'bitecs'
import type { Activity } from '../machine/compile/activity.ts'
import { simulationOf, subsystemOf } from '../world/simulation.ts'
import { Forest } from './forest.ts'
import { NOBODY } from './grove.ts'
import { alreadyRunning, meetTree } from './lifecycle.ts'
import { programOf } from './program.ts'
import { replaceTree } from './reload.ts'
import type { Tree } from './types.ts'

const CALL = "A state's tree"

/** How a state runs this tree. `reload` is `register` for a machine that replaces another. */
export function activityOf(tree: Tree): Activity & { reload(world: World): void } {
  const groveIn = (world: World) => meetTree(simulationOf(world), tree, CALL)
  const forestOf = (world: World) => subsystemOf(simulationOf(world), Forest)
  return {
    register: groveIn,
    reload(world) {
      if (!forestOf(world).groveFor(programOf(tree, CALL))) replaceTree(simulationOf(world), tree)
    },
    start(world, eid, host) {
      const grove = groveIn(world)
      if (grove.ownerOf(eid) !== NOBODY) throw alreadyRunning(grove, eid, CALL)
      grove.add(eid, grove.ownerFor(host))
    },
    abort(world, eid, host) {
      const grove = groveIn(world)
      if (grove.ownerOf(eid) === grove.ownerFor(host)) forestOf(world).stop(grove, eid)
    },
    drop(world, eid, host) {
      const forest = forestOf(world)
      const grove = forest.groveFor(programOf(tree, CALL))
      if (grove && grove.ownerOf(eid) === grove.ownerFor(host)) forest.drop(grove, eid)
    },
  }
}
