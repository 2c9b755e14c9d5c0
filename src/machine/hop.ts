// The commonest transition of all, done in place: to a sibling leaf, with nothing to run but its entry actions.
// handlers.ts decides which transitions qualify. A hop is never traced, so none is taken while a tracer is attached.
// Each function spells the move out: through a shared one, the loops are a fifth slower.
import { CHUNK_MASK, LETTER, LIFE, RECORD_WORDS, TARGET } from '../../components/queue.ts'
import type { Channel, OpenEvent } from '../events/channel.ts'
import type { State } from './chart.ts'
import { runActions } from './enter-exit.ts'
import { type Frame, WAITING_WORDS } from './frame.ts'
import type { Binding, Route } from './route.ts'
import type { Runtime } from './runtime.ts'
import type { Store } from './store.ts'

/** Takes the frame's entity on a hop of its only listening machine. Returns false, with nothing done, if it is none. */
export function hopOne(rt: Runtime, frame: Frame, { store, handlers }: Binding, event: OpenEvent): boolean {
  const { eid } = frame
  const { rows, sets } = store
  const { first, hops } = handlers
  const at = eid * store.stride
  const from = at < rows.length ? rows[at] : 0
  const to = from >= first && from - first < hops.length ? hops[from - first] : null
  if (to === null || rt.sim.tracer !== null) return false
  rows[at] = to.index
  rows[at + to.sinceCell] = rt.sim.tick
  sets[from]?.delete(eid)
  sets[to.index]?.add(eid)
  if (to.entry.length > 0) {
    frame.serial = store.chart.serial
    frame.abandoned = false
    runActions(rt, frame, store, to, to.entry, event)
  }
  if (rt.guest !== null && frame.eid !== 0) rt.guest.offer(eid, event)
  return true
}

/**
 * Delivers the queue's first record and the like ones after it in its chunk, for as long as each is a hop of one
 * machine. Returns how many. What the last one raised is left in the frame.
 */
export function hopMail(
  rt: Runtime,
  frame: Frame,
  route: Route,
  { index, bare }: Channel,
  start: number,
): number {
  const { sim, stores, owners } = rt
  const { queue } = rt.post
  const { heap } = queue
  const bindings = route.bindingsOf(queue.words[start * RECORD_WORDS + TARGET])
  if (bindings.length !== 1) return 0
  const { store, handlers } = bindings[0]
  const { stride, sets } = store
  const { first, hops } = handlers
  const { tick } = sim
  const slot = route.all.length > 1 ? store.slot : 0
  const end = (start | CHUNK_MASK) + 1
  let record = start
  frame.serial = store.chart.serial
  while (record < end && heap.isSettled === true && rt.guest === null) {
    const { words } = queue
    const { rows } = store
    const eid = words[record * RECORD_WORDS + TARGET]
    const at = eid * stride
    if (words[record * RECORD_WORDS] !== index || words[record * RECORD_WORDS + LETTER] !== 0) break
    if (eid <= 0 || at >= rows.length || (sim.life[eid] | 0) !== words[record * RECORD_WORDS + LIFE]) break
    if (slot !== 0 && owners.slotOf(eid) !== slot) break
    const from = rows[at]
    const to = from >= first && from - first < hops.length ? hops[from - first] : null
    if (to === null) break
    queue.erase(record++)
    rows[at] = to.index
    rows[at + to.sinceCell] = tick
    sets[from]?.delete(eid)
    sets[to.index]?.add(eid)
    frame.eid = eid
    frame.abandoned = false
    runActions(rt, frame, store, to, to.entry, bare)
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
  const { sim, stores, owners, batch: left } = rt
  const code = waiting[start]
  const channel = rt.post.channels[code]
  const handlers = rt.routeOf(channel).bySlot[store.slot][0]?.handlers
  const to = handlers?.hops[from.index - handlers.first]
  if (!to || sim.tracer !== null || rt.guest !== null) return start
  const { index, sinceCell, entry } = to
  const { stride, sets } = store
  const { tick } = sim
  const slot = stores.length > 1 ? store.slot : 0
  let at = start
  frame.serial = store.chart.serial
  while (at < waitingEnd && waiting[at] === code && waiting[at + 3] === 0) {
    const eid = waiting[at + 1]
    const next = at + WAITING_WORDS
    if (!left.hasStayed(eid) || (next < waitingEnd && waiting[next + 1] === eid)) break
    if (slot !== 0 && owners.slotOf(eid) !== slot) break
    at = next
    const { rows } = store
    rows[eid * stride] = index
    rows[eid * stride + sinceCell] = tick
    left.delete(eid)
    sets[index]?.add(eid)
    if (entry.length === 0) continue
    frame.eid = eid
    frame.abandoned = false
    runActions(rt, frame, store, to, entry, channel.bare)
    if (frame.waitingEnd !== 0 || frame.steps !== 1 || rt.stores !== stores) break
    if (sim.tracer !== null || rt.guest !== null) break
  }
  return at
}
