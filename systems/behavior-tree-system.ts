import type { World } from 'bitecs'
import { forestIn } from '../src/tree/forest.ts'
import { runTrees } from '../src/tree/run.ts'
import { beginSystem, endCall } from '../src/world/calls.ts'

/** Runs each behaviour tree that is not asleep: by tree id, then ascending entity. Call it after `step`. */
export function BehaviorTreeSystem(world: World): void {
  const sim = beginSystem(world, 'BehaviorTreeSystem')
  const forest = forestIn(sim)
  if (forest !== undefined) runTrees(forest)
  endCall(sim)
}
