import { CHAIN_END } from '../../components/event-queue/payloads.ts'
import { TIMER } from '../../components/event-queue/queue.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Direct } from '../../components/tracer.ts'
import { EVERYONE } from '../events/bus.ts'
import type { Channel } from '../events/channel.ts'
import type { State } from '../machine/compile/chart.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { isAlive } from '../world/simulation.ts'
import type { Origin } from './cause.ts'
import { deferredEventsOf, takeDeferral } from './deferrals.ts'
import { GONE, NOTHING } from './entry.ts'
import { EntryBuilder } from './entry-builder.ts'
import { Log } from './log.ts'
import { howQueued, senderOf } from './message.ts'
import type { Span } from './span.ts'
import { SpanStack } from './span-stack.ts'
import { deepestStatesOf } from './states.ts'
import { WaitingOrigins } from './waiting-origins.ts'
import type { Watcher } from './watcher.ts'

/** The part of `Recorder` that follows each event from its sending to the end of its delivery. */
export class MailRecorder {
  readonly log: Log
  watcher: Watcher | null = null

  protected readonly sim: Simulation
  protected readonly rt: Runtime
  protected readonly spans: SpanStack
  protected readonly builder: EntryBuilder
  protected readonly waiting = new WaitingOrigins()
  /** The world's count of dead letters when last seen. A rise belongs to the delivery that is ending. */
  private deadLetters = 0

  constructor(sim: Simulation) {
    this.sim = sim
    this.rt = runtimeOf(sim)
    this.log = new Log(sim)
    this.spans = new SpanStack(this.log, this.rt)
    this.builder = new EntryBuilder(this.log, this.spans)
  }

  queued(record: number): void {
    const { queue, channels } = this.rt.bus
    const payload = queue.payloadOf(record)
    if (payload === TIMER) return
    const origin = this.originOf(channels[queue.channelOf(record)], payload, queue.targetOf(record))
    if (origin !== null) this.log.origins.set(queue.handleOf(record), origin)
  }

  cancelled(record: number): void {
    const delivery = this.openQueued(record)
    if (delivery.message !== null)
      this.builder.mail('cancelled', delivery, delivery.receiver, delivery.receiverGeneration)
    this.spans.close('delivery')
  }

  due(record: number): void {
    const delivery = this.openQueued(record)
    if (delivery.how === 'publish' && delivery.message !== null) {
      delivery.published = this.builder.published(delivery)
      this.log.isPublishing = !delivery.published.taken
    }
    this.watcher?.delivering(delivery.channel, delivery.receiver)
  }

  raised(index: number, eid: number, payload: number, how: Direct, waits: boolean): void {
    const origin = this.originOf(this.rt.bus.channels[index], payload, eid)
    const generation = eid === 0 ? GONE : this.log.generationOf(eid)
    if (!waits) this.openDirect(index, payload, how, eid, generation, origin)
    else if (origin !== null)
      this.waiting.put(index, eid, payload, { how, receiver: eid, generation, origin })
  }

  resumed(index: number, eid: number, payload: number): void {
    const waited = this.waiting.take(index, eid, payload)
    const generation = waited?.generation ?? this.log.generationOf(eid)
    this.openDirect(
      index,
      payload,
      waited?.how ?? 'raise',
      waited?.receiver ?? eid,
      generation,
      waited?.origin ?? null,
    )
    if (waited?.declined) this.spans.top.declined = waited.declined
  }

  offered(eid: number, taken: boolean): void {
    const { spans, log, rt } = this
    const delivery = spans.top
    if (delivery.kind !== 'delivery') return
    // A `goTo` always happens, and most states have no `onDone`: neither is news.
    const expected = delivery.how === 'goTo' || (delivery.how === 'done' && delivery.eventChoices.isEmpty)
    if (taken) this.markTaken(delivery)
    else if (!expected) {
      const generation = rt.frames.innermost.eid === eid ? log.generationOf(eid) : GONE
      if (delivery.message !== null || log.wants(eid))
        this.builder.mail('unhandled', delivery, eid, generation)
      this.noteDecliner(delivery, eid, generation)
    }
    delivery.eventChoices.clear()
    delivery.last = null
  }

  deferred(store: object, state: object, eid: number): void {
    const { log } = this
    const delivery = this.spans.top
    if (delivery.kind !== 'delivery' || !log.wants(eid)) {
      // With a gap among them, its notes would go to the wrong events.
      log.deferrals.delete(eid)
      return
    }
    const machine = (store as Store).chart.id
    const { path } = state as State
    this.builder.deferred(delivery, eid, machine, path)
    const message = { ...this.builder.messageOf(delivery), deferred: { state: path, tick: this.sim.tick } }
    const { origin, declined } = delivery
    log.deferrals.set(eid, [...(log.deferrals.get(eid) ?? []), { machine, message, origin, declined }])
  }

  recalled(compiled: object, index: number, eid: number, payload: number): void {
    const { log } = this
    const store = compiled as Store
    const { name } = this.rt.bus.channels[index]
    const behind = log.deferrals.has(eid)
      ? deferredEventsOf(store, eid).filter(({ channel }) => channel === index)
      : []
    const deferral = takeDeferral(log.deferrals, eid, store.chart.id, name, behind.length)
    this.openDirect(index, payload, 'send', eid, log.generationOf(eid), deferral?.origin ?? null)
    const delivery = this.spans.top
    delivery.message = deferral?.message ?? (delivery.message && { ...delivery.message, deferred: null })
    delivery.declined = deferral?.declined ?? delivery.declined
  }

  skipped(eid: number): void {
    this.noteDecliner(this.spans.top, eid, GONE)
  }

  delivered(): void {
    const delivery = this.spans.close('delivery')
    if (delivery === null) return
    const { channel, payload, how, receiver, receiverGeneration: generation, origin, declined } = delivery
    if (delivery.published !== null) this.log.isPublishing = false
    if (this.rt.bus.deadLetters > this.deadLetters && delivery.message !== null) {
      const lives = generation === this.log.generationOf(receiver)
      this.builder.mail('dead', delivery, receiver, lives ? generation : GONE)
    }
    this.deadLetters = this.rt.bus.deadLetters
    // A member of its chain that is in mid-transition may have kept the payload for later.
    if (how === 'sendNow' && origin !== null && hasChain(channel, payload)) {
      this.waiting.put(channel.index, receiver, payload, { how, receiver, generation, origin, declined })
    }
    if (this.spans.steps === 0) this.log.announce()
  }

  protected markTaken({ published }: Span): void {
    if (published === null) return
    published.taken = true
    this.log.isPublishing = false
  }

  private noteDecliner(delivery: Span, entity: number, generation: number): void {
    if (delivery.declined === null) return
    const stores = generation === GONE ? [] : this.rt.stores
    const states = stores.flatMap((store) => deepestStatesOf(store, entity)).map(({ path }) => path)
    delivery.declined = [
      ...delivery.declined,
      { entity, generation, states, refused: delivery.eventChoices.refusals },
    ]
  }

  private concerns(channel: Channel, payload: number, target: number, sender: number): boolean {
    return this.log.wants(target) || this.log.wants(sender) || this.log.wants(senderOf(channel, payload))
  }

  /** Who will get a published or chained event is not known yet, so those are always noted. */
  private originOf(channel: Channel, payload: number, target: number): Origin | null {
    const sender = this.spans.senderOf(channel, payload, target)
    const open = this.log.ring.capacity > 0 && (target === EVERYONE || hasChain(channel, payload))
    return open || this.concerns(channel, payload, target, sender)
      ? this.spans.originFor(sender, target)
      : null
  }

  private openQueued(record: number): Span {
    const { sim, log } = this
    const { queue, channels } = this.rt.bus
    const channel = channels[queue.channelOf(record)]
    const target = queue.targetOf(record)
    const payload = queue.payloadOf(record)
    let origin: Origin | null = null
    if (payload !== TIMER) {
      origin = log.origins.get(queue.handleOf(record)) ?? null
      if (origin !== null) log.origins.delete(queue.handleOf(record))
    } else if (channel.local !== null && log.wants(target)) {
      const cause = this.spans.entering('timer', target, channel.local.machine, channel.local.path)
      if (cause !== null) origin = { tick: cause.tick, system: '', entity: 0, generation: 0, cause }
    }
    const how = howQueued(channel, target)
    if (target === EVERYONE) return this.open(channel, payload, how, 0, 0, origin)
    const lives = payload === TIMER || isAlive(sim, target, queue.generationOf(record))
    return this.open(channel, payload, how, target, lives ? log.generationOf(target) : GONE, origin)
  }

  private openDirect(
    index: number,
    payload: number,
    how: Span['how'],
    eid: number,
    generation: number,
    origin: Origin | null,
  ) {
    const channel = this.rt.bus.channels[index]
    this.open(channel, payload, how, eid, generation, origin)
    this.watcher?.delivering(channel, eid)
  }

  private open(
    channel: Channel,
    payload: number,
    how: Span['how'],
    receiver: number,
    generation: number,
    origin: Origin | null,
  ) {
    const delivery = this.spans.open('delivery')
    delivery.channel = channel
    delivery.payload = payload
    delivery.how = how
    delivery.receiver = receiver
    delivery.receiverGeneration = generation
    delivery.origin = origin
    if (hasChain(channel, payload)) delivery.declined = NOTHING
    if (generation === GONE) this.noteDecliner(delivery, receiver, GONE)
    this.deadLetters = this.rt.bus.deadLetters
    // The payload is released before the delivery ends, and by then it is too late to read one that was dropped.
    if (this.concerns(channel, payload, receiver, origin?.entity ?? 0)) this.builder.messageOf(delivery)
    return delivery
  }
}

const hasChain = ({ payloads }: Channel, payload: number): boolean =>
  payload > 0 && payloads.numbers[payload * payloads.stride + CHAIN_END] > 0
