import { drain } from '../machine/run/dispatch.ts'
import { TRANSITION, UPDATE } from '../machine/run/frame.ts'
import { finishActivity } from '../machine/run/raise.ts'
import type { Forest } from './forest.ts'
import type { Grove } from './grove.ts'
import { runNode } from './pass.ts'
import { RUNNING, SUCCESS } from './program.ts'

/** One pass for each tree that is awake when this begins: by tree id, then ascending entity. */
export function runTrees(forest: Forest): void {
  const groves = forest.groves
  for (let i = 0; i < groves.length; i++) {
    groves[i].wakeThoseDue(forest.sim.tick)
    groves[i].awake.mark()
  }
  for (let i = 0; i < groves.length; i++) if (groves[i].awake.size > 0) runGrove(forest, groves[i])
}

function runGrove(forest: Forest, grove: Grove): void {
  const { rt, sim } = forest
  const { awake, program } = grove
  const root = program.nodes[0]
  const list = rt.frames.batch.reserve(awake.size)
  const count = awake.list(list, true)
  const frame = rt.frames.open(UPDATE, 0)
  const visit = forest.open(grove, 0)
  for (let i = 0; i < count; i++) {
    const eid = list[i]
    if (!awake.hasStayed(eid)) continue
    frame.eid = eid
    visit.turnTo(eid)
    visit.announce()
    const status = runNode(visit, root)
    if (!visit.cut) grove.rest(eid, sim.tick)
    if (frame.waitingEnd !== 0) {
      frame.kind = TRANSITION
      frame.steps = 0
      drain(rt, frame)
      frame.kind = UPDATE
    }
    // What the pass raised has gone first. If that left the state, the visit is cut and the result is void.
    const host = status === RUNNING || visit.cut ? null : grove.hostOf(eid)
    frame.eid = 0
    if (host !== null) finishActivity(rt, eid, host, status === SUCCESS)
    sim.tracer?.endPass()
  }
  forest.close()
  rt.frames.close()
}
