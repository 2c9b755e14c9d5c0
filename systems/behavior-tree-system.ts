import type { World } from 'bitecs'
import { runTrees } from '../src/tree/run.ts'
import { treesIn } from '../src/tree/runtime.ts'
import { beginSystem, endCall } from '../src/world/calls.ts'

/** Runs each behaviour tree that is not asleep: by tree id, then ascending entity. Call it after `step`. */
export function BehaviorTreeSystem(world: World): void {
  const sim = beginSystem(world, 'BehaviorTreeSystem')
  const trees = treesIn(sim)
  if (trees !== undefined) runTrees(trees)
  endCall(sim)
}
