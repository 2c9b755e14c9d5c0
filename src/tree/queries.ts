import type { World } from 'bitecs'
import { BitstateError, listed, shown } from '../world/error.ts'
import { notAnEntity, simulationOf } from '../world/simulation.ts'
import { programOf, STATUSES } from './program.ts'
import { treesIn } from './runtime.ts'
import { NOBODY, type TreeStore } from './store.ts'
import type { Tree, TreeStatus } from './types.ts'

/** The status of a tree's root, or of the node with this path. It is idle if the entity does not have the tree. */
export function getTreeStatus(world: World, eid: number, tree: Tree, path = ''): TreeStatus {
  const given = programOf(tree, 'getTreeStatus')
  const store = treesIn(simulationOf(world))?.storeFor(given)
  const { byPath } = store?.program ?? given
  const node = byPath.get(path)
  if (!Number.isInteger(eid)) notAnEntity(eid, 'getTreeStatus')
  if (node === undefined) {
    const paths = listed([...byPath.keys()].slice(1))
    throw new BitstateError(
      `getTreeStatus: tree "${tree.id}" has no node ${shown(path)}. Its paths: ${paths}.`,
    )
  }
  return store?.ownerOf(eid)
    ? STATUSES[store.state.marks[store.firstMarkOf(store.rowOf(eid)) + node.index]]
    : 'idle'
}

/** The trees that an entity has, alone or in a state, in order of their ids. With no entity, all that the world has registered. */
export function getTrees(world: World, eid?: number): Tree[] {
  const trees = treesIn(simulationOf(world))
  if (eid !== undefined && !Number.isInteger(eid)) notAnEntity(eid, 'getTrees')
  const isListed = (store: TreeStore) =>
    eid === undefined ? !trees?.isRetired(store) : store.ownerOf(eid) !== NOBODY
  return (trees?.stores ?? []).filter(isListed).map(({ tree }) => tree)
}
