import { addEntity, createWorld, type World } from 'bitecs'
import {
  addSimulation,
  addTree,
  BehaviorTreeSystem,
  defineTree,
  getTick,
  getTreeStatus,
  type SimulationOptions,
  step,
  type Tree,
  type TreeNode,
} from 'bitstate'

export type Result = 'success' | 'failure' | 'running'

export function tick(world: World): void {
  step(world)
  BehaviorTreeSystem(world)
}

/** A world at 10 ms a tick with one entity, and nodes that write what they do to `log`. */
export function createRig(options: SimulationOptions = {}) {
  const world = createWorld()
  addSimulation(world, { tickRate: 100, ...options })
  const eid = addEntity(world)
  const log: string[] = []
  const note = (text: string) => () => void log.push(text)
  return {
    world,
    eid,
    log,
    note,
    /** An action that gives these results in turn after each start, and then the last for ever. */
    act(name: string, ...results: Result[]): TreeNode {
      const calls = new Map<number, number>()
      return {
        name,
        start: (_, who) => void calls.set(who, 0),
        action(_, who) {
          const call = calls.get(who) ?? 0
          calls.set(who, call + 1)
          log.push(name)
          return results[Math.min(call, results.length - 1)]
        },
        abort: note(`abort ${name}`),
      }
    },
    /** Gives the entity a tree that runs once. */
    plant(root: TreeNode, id = 'test'): Tree {
      const tree = defineTree({ id, loop: false, root })
      addTree(world, eid, tree)
      return tree
    },
    /** Runs some ticks and returns what each logged. */
    run(ticks = 1): string[] {
      return Array.from({ length: ticks }, () => {
        tick(world)
        return log.splice(0).join(', ')
      })
    },
    /** Runs until the tree ends, and returns its result and the tick. */
    finish(tree: Tree): string {
      do tick(world)
      while (getTreeStatus(world, eid, tree) === 'running' && getTick(world) < 1000)
      return `${getTreeStatus(world, eid, tree)} at ${getTick(world)}`
    },
    statuses: (tree: Tree) => tree.nodes.map(({ path }) => getTreeStatus(world, eid, tree, path)).join(' '),
  }
}
