// The commonest transition of all, done in place: to a sibling leaf, with nothing to run but its entry actions.
// handlers.ts decides which transitions qualify. A hop is never traced, so none is taken while a tracer is attached.
import {
  CHUNK_MASK,
  GENERATION,
  PAYLOAD,
  RECORD_WORDS,
  TARGET,
} from '../../../components/event-queue/queue.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { isAlive } from '../../world/simulation.ts'
import type { Hop, State } from '../compile/chart.ts'
import { runActions } from './enter-exit.ts'
import { type Frame, WAITING_WORDS } from './frame.ts'
import type { Binding, Route } from './route.ts'
import type { Runtime } from './runtime.ts'
import { labelled } from './select.ts'
import type { Store } from './store.ts'

function hopAt({ store, first, hops }: Binding, eid: number): Hop | null {
  const { rows } = store
  const at = eid * store.stride
  const place = at < rows.length ? rows[at] - first : -1
  return place >= 0 && place < hops.length ? hops[place] : null
}

function move({ rows, stride, sets }: Store, hop: Hop, eid: number, tick: number): void {
  rows[eid * stride] = hop.index
  rows[eid * stride + hop.sinceCell] = tick
  sets[hop.from]?.delete(eid)
  sets[hop.index]?.add(eid)
}

function arrive(rt: Runtime, frame: Frame, store: Store, hop: Hop, eid: number, event: OpenEvent): void {
  frame.eid = eid
  frame.serial = hop.serial
  frame.abandoned = false
  try {
    if (hop.run !== null) hop.run(rt.world, eid, event, hop.params)
    else runActions(rt, frame, store, hop.to, hop.to.entry, event)
  } catch (cause) {
    rt.fail(labelled('The entry action', hop.to.entry[0].name), store, hop.to, eid, event, cause)
  }
}

/** Takes the frame's entity on a hop of its only listening machine. Returns false, with nothing done, if it is none. */
export function hopOne(rt: Runtime, frame: Frame, binding: Binding, event: OpenEvent): boolean {
  const { eid } = frame
  const hop = hopAt(binding, eid)
  if (hop === null || rt.sim.tracer !== null) return false
  move(binding.store, hop, eid, rt.sim.tick)
  if (hop.runs === true) arrive(rt, frame, binding.store, hop, eid, event)
  if (rt.receiver !== null && frame.eid !== 0) rt.receiver.offer(eid, event)
  return true
}

/**
 * Delivers the queue's first record and the like ones after it in its chunk, for as long as each is a hop of the
 * entity's only listening machine. Returns how many. What the last one raised is left in the frame.
 */
export function hopMail(
  rt: Runtime,
  frame: Frame,
  route: Route,
  { index, bare }: Channel,
  start: number,
): number {
  const { sim, stores } = rt
  const { queue } = rt.bus
  const { heap } = queue
  const { tick } = sim
  const end = (start | CHUNK_MASK) + 1
  let record = start
  while (record < end && heap.isSettled === true && rt.receiver === null) {
    const { words } = queue
    const at = record * RECORD_WORDS
    const eid = words[at + TARGET]
    if (
      words[at] !== index ||
      words[at + PAYLOAD] !== 0 ||
      eid <= 0 ||
      !isAlive(sim, eid, words[at + GENERATION])
    )
      break
    const binding = route.soleBindingOf(eid)
    if (binding === null) break
    const hop = hopAt(binding, eid)
    if (hop === null) break
    queue.erase(record++)
    move(binding.store, hop, eid, tick)
    if (hop.runs === false) continue
    arrive(rt, frame, binding.store, hop, eid, bare)
    if (frame.waitingEnd !== 0 || frame.steps !== 0 || rt.stores !== stores || sim.tracer !== null) break
  }
  if (record > start) queue.deduct(start, record - start)
  return record - start
}

/**
 * Runs the events that an update of `from` raised, from `start` on, for as long as they are one hop and each
 * entity's only event. Returns where it stopped. What the last one raised is left in the frame.
 */
export function hopBatch(rt: Runtime, frame: Frame, store: Store, from: State, start: number): number {
  const { waiting, waitingEnd } = rt.frames[0]
  const { sim, stores, batch: left } = rt
  const code = waiting[start]
  const channel = rt.bus.channels[code]
  const route = rt.routeOf(channel)
  const binding = route.bySlot[store.slot]
  const hop = binding?.hops[from.index - binding.first]
  if (!hop || sim.tracer !== null || rt.receiver !== null) return start
  const { tick } = sim
  let at = start
  while (at < waitingEnd && waiting[at] === code && waiting[at + 3] === 0) {
    const eid = waiting[at + 1]
    const next = at + WAITING_WORDS
    if (!left.hasStayed(eid) || (next < waitingEnd && waiting[next + 1] === eid)) break
    if (route.soleBindingOf(eid) === null) break
    at = next
    move(store, hop, eid, tick)
    if (hop.runs === false) continue
    arrive(rt, frame, store, hop, eid, channel.bare)
    if (frame.waitingEnd !== 0 || frame.steps !== 1 || rt.stores !== stores) break
    if (sim.tracer !== null || rt.receiver !== null) break
  }
  return at
}
