import { drain } from '../machine/run/dispatch.ts'
import { TRANSITION, UPDATE } from '../machine/run/frame.ts'
import { finishActivity } from '../machine/run/raise.ts'
import { runNode } from './pass.ts'
import { RUNNING, SUCCESS } from './program.ts'
import type { TreeRuntime } from './runtime.ts'
import type { TreeStore } from './store.ts'

/** One pass for each tree that is awake when this begins: by tree id, then ascending entity. */
export function runTrees(trees: TreeRuntime): void {
  const { stores } = trees
  trees.patience = -1
  trees.state.ring(trees.sim.tick, trees.alarmRang)
  for (let i = 0; i < stores.length; i++) stores[i].awake.pin()
  for (let i = 0; i < stores.length; i++) {
    if (stores[i].awake.count > 0) runStore(trees, stores[i])
    stores[i].awake.unpin()
  }
}

function runStore(trees: TreeRuntime, store: TreeStore): void {
  const { rt, sim } = trees
  const { awake } = store
  const { ids, count } = awake
  const root = store.program.nodes[0]
  const update = rt.frames.open(UPDATE, 0)
  const frame = trees.open(store)
  for (let i = 0; i < count; i++) {
    if (awake.left !== null && awake.left[i] === 1) continue
    const eid = ids[i]
    awake.cursor = update.eid = eid
    update.slot = trees.turn(frame, eid)
    frame.announce()
    const status = runNode(frame, root)
    update.slot = 0
    if (!frame.cut && !frame.isWorking) store.schedule(eid, frame.row)
    if (update.waitingEnd !== 0) {
      update.kind = TRANSITION
      update.steps = 0
      drain(rt, update)
      update.kind = UPDATE
    }
    // What the pass raised has gone first. If that left the state, the frame is cut and the result is void.
    const host = status === RUNNING || frame.cut || frame.host === null ? null : store.hostOf(eid)
    update.eid = 0
    if (host !== null) finishActivity(rt, eid, host, status === SUCCESS)
    sim.tracer?.endPass()
  }
  trees.close()
  rt.frames.close()
}
