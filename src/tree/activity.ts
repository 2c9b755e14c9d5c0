import type { World } from 'bitecs'
import type { Activity, Host } from '../machine/compile/activity.ts'
import { simulationOf, subsystemOf } from '../world/simulation.ts'
import { alreadyRunning } from './lifecycle.ts'
import { programOf } from './program.ts'
import { register } from './register.ts'
import { replaceTree } from './reload.ts'
import { TreeRuntime } from './runtime.ts'
import { NOBODY, type TreeStore } from './store.ts'
import type { Tree } from './types.ts'

const CALL = "A state's tree"

const treesOf = (world: World) => subsystemOf(simulationOf(world), TreeRuntime)

/** How a state runs this tree. */
export function activityOf(tree: Tree): Activity {
  function storeIn(world: World): TreeStore {
    const store = register(treesOf(world), tree, CALL)
    store.wasHosted = true
    return store
  }

  /** The store, if that state runs the tree for the entity. */
  function storeRunBy(world: World, eid: number, host: Host): TreeStore | undefined {
    const store = treesOf(world).storeFor(programOf(tree, CALL))
    return store && store.ownerOf(eid) === store.ownerFor(host) ? store : undefined
  }

  return {
    register: storeIn,
    reload(world) {
      const trees = treesOf(world)
      // A machine that is reloaded with the tree that it had does not undo a `reloadTree` of that tree.
      const isUnchanged = trees.rt.stores.some(({ chart }) =>
        chart.hosting.some((state) => state.tree?.definition === tree),
      )
      if (!isUnchanged || !trees.storeNamed(tree.id)?.isReloaded) replaceTree(trees, tree)
      storeIn(world)
    },
    start(world, eid, host) {
      const store = storeIn(world)
      if (store.ownerOf(eid) !== NOBODY) throw alreadyRunning(store, eid, CALL)
      store.start(eid, store.ownerFor(host))
    },
    abort(world, eid, host) {
      const store = storeRunBy(world, eid, host)
      if (store) treesOf(world).stop(store, eid)
    },
    drop(world, eid, host) {
      const store = storeRunBy(world, eid, host)
      if (store) treesOf(world).drop(store, eid)
    },
    rehost(world, eid, from, to) {
      const store = storeRunBy(world, eid, from)
      store?.state.setOwner(store.rowOf(eid), store.ownerFor(to))
    },
  }
}
