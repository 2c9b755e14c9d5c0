import type { Bitset } from '../../collections/bitset.ts'
import type { OpenEvent } from '../../events/channel.ts'

/** Something besides machines that entities run. It hears each event after them. */
export interface EventReceiver {
  /** Returns whether the entity was waiting for this event. The entity is in mid-transition. */
  offer(eid: number, event: OpenEvent): boolean
  /** Adds the entities that wait for an event that is being published. */
  gather(type: string, audience: Bitset): void
  /** Stops all that the entity runs here, for `despawn`. Returns whether there was anything. Must not throw. */
  despawn(eid: number): boolean
}
