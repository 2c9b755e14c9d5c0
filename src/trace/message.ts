import { FROM } from '../../components/event-queue/payloads.ts'
import type { Simulation } from '../../components/simulation.ts'
import { EVERYONE } from '../events/bus.ts'
import type { Channel } from '../events/channel.ts'
import { isAlive } from '../world/simulation.ts'
import type { Origin } from './cause.ts'
import { GONE, type TraceMessage } from './entry.ts'
import type { Log } from './log.ts'

/** The engine's own events have XState's long names; a person knows them by their key in the definition. */
export function eventNameOf({ name, local }: Channel): string {
  if (local === null) return name
  return local.kind === 'after' ? `after ${local.delay}` : local.kind
}

export function howQueued({ local }: Channel, target: number): 'send' | 'publish' | 'after' {
  return local?.kind === 'after' ? 'after' : target === EVERYONE ? 'publish' : 'send'
}

const placeOf = ({ payloads }: Channel, payload: number): number => payload * payloads.stride

/** The id that a payload was sent from, whether or not its entity lives. */
export const senderOf = (channel: Channel, payload: number): number =>
  payload > 0 ? channel.payloads.numbers[placeOf(channel, payload) + FROM] : 0

export const isSenderAlive = (sim: Simulation, channel: Channel, payload: number): boolean =>
  isAlive(sim, senderOf(channel, payload), channel.payloads.numbers[placeOf(channel, payload) + FROM + 1] | 0)

/** A copy of a payload's fields as a hook would read them now. */
export function dataOf(sim: Simulation, channel: Channel, payload: number): TraceMessage['data'] {
  const { numbers, texts, textStride } = channel.payloads
  const fields = channel.fields.map(({ name, kind, offset }) => {
    if (kind === 'string') return [name, texts[payload * textStride + offset]]
    const at = placeOf(channel, payload) + offset
    if (kind === 'entity') return [name, isAlive(sim, numbers[at], numbers[at + 1] | 0) ? numbers[at] : 0]
    return [name, kind === 'boolean' ? numbers[at] === 1 : numbers[at]]
  })
  return Object.fromEntries(fields)
}

/** An event as the engine holds it. Its payload is valid until the delivery ends. */
export interface Envelope {
  readonly channel: Channel
  readonly payload: number
  readonly how: TraceMessage['how']
  /** 0 if it is published. */
  readonly receiver: number
  readonly receiverGeneration: number
  /** Null if it was sent while nothing traced it. */
  readonly origin: Origin | null
}

export function readMessage(log: Log, envelope: Envelope): TraceMessage {
  const { channel, payload, how, receiver, receiverGeneration, origin } = envelope
  const from = senderOf(channel, payload)
  let senderGeneration = origin?.generation ?? 0
  if (from !== 0 && from !== origin?.entity) {
    senderGeneration = isSenderAlive(log.sim, channel, payload) ? log.generationOf(from) : GONE
  }
  return {
    event: eventNameOf(channel),
    how,
    sender: from || (origin?.entity ?? 0),
    senderGeneration,
    receiver,
    receiverGeneration,
    sentTick: origin?.tick ?? null,
    system: origin?.system ?? '',
    data: dataOf(log.sim, channel, payload),
  }
}
