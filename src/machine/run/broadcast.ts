// Delivering a published event.
import type { Channel, Listener, OpenEvent } from '../../events/channel.ts'
import { closePayload, openPayload } from '../../events/payload.ts'
import { report, wrapped } from '../../world/calls.ts'
import { complete, offer } from './dispatch.ts'
import type { Frame } from './frame.ts'
import type { Runtime } from './runtime.ts'

/** The listeners are fixed before the first one hears. Returns how many deliveries that counts as. */
export function broadcast(rt: Runtime, frame: Frame, channel: Channel, payload: number): number {
  const { audience, bus } = rt
  gatherListeners(rt, channel)
  const eids = rt.frames.batch.reserve(audience.size)
  const count = audience.size === 0 ? 0 : audience.list(eids, false)
  const { subscribers } = channel
  const event = payload > 0 ? openPayload(bus, channel, payload) : channel.bare
  for (let i = 0; i < count; i++) {
    if (!audience.has(eids[i])) continue
    frame.eid = eids[i]
    offer(rt, frame, rt.routeOf(channel), event)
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
      for (let k = 0; k < set.count; k++) if (!audience.has(set.ids[k])) audience.add(set.ids[k])
      set.unpin()
    }
  }
  rt.receiver?.gather(channel.name, audience)
}

function notify(rt: Runtime, listener: Listener, event: OpenEvent): void {
  try {
    listener(rt.world, event)
  } catch (cause) {
    report(rt.sim, wrapped(`A subscriber to event "${event.type}"`, cause))
  }
}
