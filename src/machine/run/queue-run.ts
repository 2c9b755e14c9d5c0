// One run of the queue: everything that is due, in order.
import { TIMER } from '../../../components/event-queue/queue.ts'
import { EVERYONE } from '../../events/bus.ts'
import { isAlive } from '../../world/simulation.ts'
import { broadcast } from './broadcast.ts'
import { complete, deliver, offer } from './dispatch.ts'
import { type Frame, TRANSITION } from './frame.ts'
import type { Runtime } from './runtime.ts'

export function runQueue(rt: Runtime): void {
  const { sim, bus } = rt
  const { queue } = bus
  const frame = rt.frames.open(TRANSITION, 0)
  queue.beginRun(sim.tick)
  rt.limits.beginRun(sim)
  bus.chain = 1
  for (let first = queue.peek(sim.tick); first !== 0; first = queue.peek(sim.tick)) {
    queue.preloadSpan(first, rt.state, sim.generations)
    deliverSpan(rt, frame, first)
  }
  bus.chain = 0
  rt.frames.close()
}

function deliverSpan(rt: Runtime, frame: Frame, first: number): void {
  const { sim } = rt
  const { queue, channels } = rt.bus
  for (let record = first; record !== 0; record = queue.nextInSpan(record)) {
    const target = queue.targetOf(record)
    const payload = queue.payloadOf(record)
    // A timer goes with its row, so its entity is alive.
    const isThere = payload === TIMER || isAlive(sim, target, queue.generationOf(record))
    if (!isThere || payload > 0 || queue.chainOf(record) !== 0 || sim.tracer !== null) {
      deliverWithExtras(rt, frame, record, isThere)
      continue
    }
    const channel = channels[queue.channelOf(record)]
    queue.remove(record)
    frame.eid = target
    offer(rt, frame, channel, 0, channel.bare)
    complete(rt, frame)
  }
}

/** The same offer, with what only some entries need: a payload, an audience, a limit, a dead letter or a trace. */
function deliverWithExtras(rt: Runtime, frame: Frame, record: number, isThere: boolean): void {
  const { sim, bus, limits } = rt
  const { queue } = bus
  const { tracer } = sim
  const channel = bus.channelAt(record)
  const chain = queue.chainOf(record)
  const target = queue.targetOf(record)
  const payload = queue.payloadOf(record)
  tracer?.due(record)
  queue.remove(record)
  bus.chain = chain + 1
  let reached = 1
  if (chain !== 0 && !limits.allows(sim, chain, channel, target)) {
    if (payload > 0) channel.payloads.release(payload)
    for (const { store, timerCell } of payload === TIMER ? rt.routeOf(channel).all : []) {
      store.cells[store.rowOf(target) + timerCell] = 0
    }
    bus.deadLetters++
    reached = 0
  } else if (target === EVERYONE) reached = broadcast(rt, frame, channel, payload)
  else {
    frame.eid = isThere ? target : 0
    deliver(rt, frame, channel, payload, true)
  }
  if (chain !== 0) limits.delivered += reached
  bus.chain = 1
  tracer?.delivered()
}
