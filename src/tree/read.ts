import type { World } from 'bitecs'
import { BitstateError, listed, shown } from '../world/error.ts'
import { notAnEntity, simulationOf } from '../world/simulation.ts'
import { forestIn } from './forest.ts'
import { NOBODY } from './grove.ts'
import { programOf, STATUSES } from './program.ts'
import type { Tree, TreeStatus } from './types.ts'

/** The status of a tree's root, or of the node with this path. It is idle if the entity does not have the tree. */
export function getTreeStatus(world: World, eid: number, tree: Tree, path = ''): TreeStatus {
  const given = programOf(tree, 'getTreeStatus')
  const grove = forestIn(simulationOf(world))?.groveFor(given)
  const { byPath } = grove?.program ?? given
  const node = byPath.get(path)
  if (!Number.isInteger(eid)) notAnEntity(eid, 'getTreeStatus')
  if (node === undefined) {
    const paths = listed([...byPath.keys()].slice(1))
    throw new BitstateError(
      `getTreeStatus: tree "${tree.id}" has no node ${shown(path)}. Its paths: ${paths}.`,
    )
  }
  return grove?.ownerOf(eid) ? STATUSES[grove.marks[eid * grove.stride + node.index]] : 'idle'
}

/** The trees that an entity has, alone or in a state, in order of their ids. With no entity, all that the world has registered. */
export function getTrees(world: World, eid?: number): Tree[] {
  const groves = forestIn(simulationOf(world))?.groves ?? []
  if (eid !== undefined && !Number.isInteger(eid)) notAnEntity(eid, 'getTrees')
  return groves.filter((grove) => eid === undefined || grove.ownerOf(eid) !== NOBODY).map(({ tree }) => tree)
}
