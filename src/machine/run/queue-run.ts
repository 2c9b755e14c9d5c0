// One run of the queue: everything that is due, in order.
import { TIMER } from '../../../components/event-queue/queue.ts'
import { EVERYONE } from '../../events/bus.ts'
import { isAlive } from '../../world/simulation.ts'
import { broadcast } from './broadcast.ts'
import { deliver } from './dispatch.ts'
import { TRANSITION } from './frame.ts'
import type { Runtime } from './runtime.ts'

export function runQueue(rt: Runtime): void {
  const { sim, bus, limits } = rt
  const { queue, channels } = bus
  const { tick } = sim
  const frame = rt.frames.open(TRANSITION, 0)
  queue.beginRun(tick)
  limits.beginRun(sim)
  for (let record = queue.peek(tick); record !== 0; record = queue.peek(tick)) {
    const channel = channels[queue.channelOf(record)]
    const chain = queue.chainOf(record)
    const target = queue.targetOf(record)
    const generation = queue.generationOf(record)
    const payload = queue.payloadOf(record)
    const { tracer } = sim
    if (tracer !== null) tracer.due(record)
    queue.shift(record)
    bus.chain = chain + 1
    let reached = 1
    if (chain !== 0 && !limits.allows(sim, chain, channel, target)) {
      if (payload > 0) channel.payloads.release(payload)
      bus.deadLetters++
      reached = 0
    } else if (target === EVERYONE) reached = broadcast(rt, frame, channel, payload)
    else {
      // A timer goes with its row, so its entity is alive.
      frame.eid = payload === TIMER || isAlive(sim, target, generation) ? target : 0
      deliver(rt, frame, channel, payload, true)
    }
    if (chain !== 0) limits.delivered += reached
    if (tracer !== null) tracer.delivered()
  }
  bus.chain = 0
  rt.frames.close()
}
