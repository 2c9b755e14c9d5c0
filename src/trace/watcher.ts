import type { Channel } from '../events/channel.ts'
import type { Plan } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'

/** The inspector's view of the trace points. It hears of every entity, traced or not, so each call must be cheap. */
export interface Watcher {
  readonly paused: boolean
  mayTick(): boolean
  systemBegan(name: string): void
  systemEnded(): void
  /** `receiver` is 0 for a published event. */
  delivering(channel: Channel, receiver: number): void
  /** The entity is about to take this transition. */
  taking(eid: number, store: Store, plan: Plan): void
  saved(bytes: Uint8Array): void
  restored(bytes: Uint8Array, isAnotherGame: boolean): void
}
