// Delivering a published event.
import { NEXT_ROW, SLOT } from '../../../components/machine-state.ts'
import type { Channel, Listener, OpenEvent } from '../../events/channel.ts'
import { closePayload, openPayload } from '../../events/payload.ts'
import { report, wrapped } from '../../world/calls.ts'
import { complete, offer } from './dispatch.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'

/** The listeners are fixed before the first one hears. Returns how many deliveries that counts as. */
export function broadcast(rt: Runtime, frame: Frame, channel: Channel, payload: number): number {
  const { audience, bus } = rt
  rt.sim.overdue?.(rt.sim)
  if (channel.payloads.hasCircle(payload)) gatherListenersNear(rt, channel, payload)
  else gatherListeners(rt, channel)
  const eids = rt.frames.batch.reserve(audience.size)
  const count = audience.size === 0 ? 0 : audience.list(eids)
  const { subscribers } = channel
  const event = payload > 0 ? openPayload(bus, channel, payload) : channel.bare
  for (let i = 0; i < count; i++) {
    if (!audience.has(eids[i])) continue
    frame.eid = eids[i]
    offer(rt, frame, channel, 0, event)
    complete(rt, frame)
  }
  if (count > 0) audience.clear()
  for (let i = 0; i < subscribers.length; i++) notify(rt, subscribers[i].listener, event)
  if (payload > 0) {
    closePayload(bus, channel)
    channel.payloads.release(payload)
  }
  return Math.max(count, 1)
}

function gatherListeners(rt: Runtime, channel: Channel): void {
  const { audience } = rt
  const { all } = rt.routeOf(channel)
  for (let i = 0; i < all.length; i++) {
    const { store, handlers } = all[i]
    for (let j = 0; j < handlers.states.length; j++) {
      const set = store.setOf(handlers.states[j])
      if (set.size === 0) continue
      set.pin()
      for (let k = 0; k < set.count; k++) audience.add(set.ids[k])
      set.unpin()
    }
  }
  rt.receiver?.gather(channel.name, audience)
}

/** Its cost follows those in the circle, however many listen elsewhere. */
function gatherListenersNear(rt: Runtime, channel: Channel, payload: number): void {
  const { audience, sim } = rt
  const { circles } = channel.payloads
  for (const subsystem of sim.subsystems) {
    subsystem.entitiesNear?.(
      circles[3 * payload],
      circles[3 * payload + 1],
      circles[3 * payload + 2],
      audience,
    )
  }
  const eids = rt.frames.batch.reserve(audience.size)
  const count = audience.list(eids)
  audience.clear()
  rt.receiver?.gather(channel.name, audience)
  let kept = 0
  for (let i = 0; i < count; i++)
    if (audience.has(eids[i]) || listens(rt, channel, eids[i])) eids[kept++] = eids[i]
  audience.clear()
  for (let i = 0; i < kept; i++) audience.add(eids[i])
}

function listens(rt: Runtime, channel: Channel, eid: number): boolean {
  const { cells } = rt.state
  for (let row = rt.state.firstRowOf(eid); row !== 0; row = cells[row + NEXT_ROW]) {
    const binding = rt.routeOf(channel).bindingOf(cells[row + SLOT])
    if (binding === null || binding.store.isFinishedRow(row)) continue
    for (const state of binding.handlers.states) if (binding.store.isActive(eid, state)) return true
  }
  return false
}

/** A subscriber gets a copy, as feeds and async listeners keep theirs. */
function notify(rt: Runtime, listener: Listener, event: OpenEvent): void {
  try {
    listener(rt.world, { type: event.type, from: event.from, data: { ...event.data } })
  } catch (cause) {
    report(rt.sim, wrapped(`A subscriber to event "${event.type}"`, cause))
  }
}
