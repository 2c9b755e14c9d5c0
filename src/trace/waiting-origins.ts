import { CHANNEL_MASK } from '../../components/event-queue/queue.ts'
import type { Origin } from './cause.ts'
import type { Decliner, TraceMessage } from './entry.ts'

interface Waiting {
  readonly how: TraceMessage['how']
  readonly receiver: number
  readonly generation: number
  readonly origin: Origin
  readonly declined?: readonly Decliner[] | null
}

/** A payload stands for one event at a time. Events without one run in the order raised, for each entity. */
const keyOf = (channel: number, eid: number, payload: number): number =>
  (payload > 0 ? -payload : eid) * (CHANNEL_MASK + 1) + channel

/** The origins of the events that wait in the engine's frames. None of them outlasts its system. */
export class WaitingOrigins {
  private readonly lines = new Map<number, Waiting[]>()

  put(channel: number, eid: number, payload: number, waiting: Waiting): void {
    const key = keyOf(channel, eid, payload)
    const line = payload > 0 ? undefined : this.lines.get(key)
    if (line) line.push(waiting)
    else this.lines.set(key, [waiting])
  }

  take(channel: number, eid: number, payload: number): Waiting | undefined {
    const key = keyOf(channel, eid, payload)
    const line = this.lines.get(key)
    if (line?.length === 1) this.lines.delete(key)
    return line?.shift()
  }

  clear(): void {
    if (this.lines.size > 0) this.lines.clear()
  }
}
