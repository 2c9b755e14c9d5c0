import type { Channel } from '../events/channel.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Store } from '../machine/run/store.ts'

/** The inspector's view of the trace points. It hears of every entity, traced or not, so each call must be cheap. */
export interface Watcher {
  readonly paused: boolean
  mayTick(): boolean
  systemBegan(name: string): void
  systemEnded(): void
  /** `receiver` is 0 for a published event. */
  delivering(channel: Channel, receiver: number): void
  /** The frame is about to take its chosen transition at this place. */
  taking(frame: Frame, store: Store, place: number): void
  restored(): void
}
