import { CHAIN_END } from '../../components/letters.ts'
import { LETTER, LIFE, RECORD_WORDS, TARGET, TIMER } from '../../components/queue.ts'
import type { Part, Simulation } from '../../components/simulation.ts'
import type { Direct, Tracer } from '../../components/tracer.ts'
import type { Channel } from '../events/channel.ts'
import { CHANNEL_MASK, EVERYONE } from '../events/post.ts'
import type { Transition } from '../machine/chart.ts'
import { type Runtime, runtimeOf } from '../machine/runtime.ts'
import type { Store } from '../machine/store.ts'
import { isAlive } from '../world/simulation.ts'
import { Context } from './context.ts'
import { GONE } from './entry.ts'
import { Held } from './held.ts'
import { Log, type Origin } from './log.ts'
import { howQueued, senderOf } from './message.ts'
import type { Scope } from './scope.ts'
import { targetOf } from './step.ts'
import type { Watcher } from './watcher.ts'
import { Writer } from './writer.ts'

/** Hears the engine's trace points. It is `sim.tracer` only while a buffer, a listener or a watcher needs it. */
export class Recorder implements Tracer, Part {
  readonly log: Log
  watcher: Watcher | null = null

  private readonly sim: Simulation
  private readonly rt: Runtime
  private readonly context: Context
  private readonly writer: Writer
  private readonly held = new Held()
  /** The world's count of dead letters when last seen. A rise belongs to the delivery that is ending. */
  private deadLetters = 0

  constructor(sim: Simulation) {
    this.sim = sim
    this.rt = runtimeOf(sim)
    this.log = new Log(sim)
    this.context = new Context(this.log, this.rt)
    this.writer = new Writer(this.log, this.context)
  }

  /** Call it after changing who needs the trace points. */
  attachIfNeeded(): void {
    const { sim, log } = this
    const needed = log.ring.capacity > 0 || log.listeners.length > 0 || this.watcher !== null
    if (needed && sim.tracer === null) this.context.system = ''
    if (!needed) log.origins.clear()
    sim.tracer = needed ? this : null
  }

  forget(eid: number): void {
    this.log.forget(eid)
  }

  get paused(): boolean {
    return this.watcher?.paused ?? false
  }

  mayTick(): boolean {
    return this.watcher?.mayTick() ?? true
  }

  systemBegan(name: string): void {
    this.context.reset()
    this.context.system = name
    this.held.clear()
    this.watcher?.systemBegan(name)
  }

  callEnded(): void {
    if (this.sim.busy > 1) return
    this.log.announce()
    if (this.context.system !== '') this.watcher?.systemEnded()
    this.context.system = ''
  }

  queued(record: number): void {
    const { queue, channels } = this.rt.post
    const at = record * RECORD_WORDS
    const letter = queue.words[at + LETTER]
    if (letter === TIMER) return
    const origin = this.originOf(channels[queue.words[at] & CHANNEL_MASK], letter, queue.words[at + TARGET])
    if (origin !== null) this.log.origins.set(queue.handleOf(record), origin)
  }

  cancelled(record: number): void {
    const delivery = this.openQueued(record)
    if (delivery.message !== null)
      this.writer.mail('cancelled', delivery, delivery.receiver, delivery.receiverGeneration)
    this.context.close('delivery')
  }

  due(record: number): void {
    const delivery = this.openQueued(record)
    if (delivery.how === 'publish' && delivery.message !== null) {
      delivery.published = this.writer.mail('published', delivery, 0, 0)
    }
    this.watcher?.delivering(delivery.channel, delivery.receiver)
  }

  raised(index: number, eid: number, letter: number, how: Direct, waits: boolean): void {
    const origin = this.originOf(this.rt.post.channels[index], letter, eid)
    const generation = eid === 0 ? GONE : this.log.generationOf(eid)
    if (!waits) this.openDirect(index, letter, how, eid, generation, origin)
    else if (origin !== null) this.held.put(index, eid, letter, { how, receiver: eid, generation, origin })
  }

  resumed(index: number, eid: number, letter: number): void {
    const held = this.held.take(index, eid, letter)
    const generation = held?.generation ?? this.log.generationOf(eid)
    this.openDirect(
      index,
      letter,
      held?.how ?? 'raise',
      held?.receiver ?? eid,
      generation,
      held?.origin ?? null,
    )
  }

  offered(eid: number, taken: boolean): void {
    const { context, log, rt } = this
    const delivery = context.top
    if (delivery.kind !== 'delivery') return
    // A `goTo` always happens, and most states have no `onDone`: neither is news.
    const expected = delivery.how === 'goTo' || (delivery.how === 'done' && delivery.eventNotes.isEmpty)
    if (!taken && !expected && (delivery.message !== null || log.wants(eid))) {
      const generation = rt.frames[rt.depth - 1].eid === eid ? log.generationOf(eid) : GONE
      this.writer.mail('unhandled', delivery, eid, generation)
    }
    delivery.eventNotes.clear()
    delivery.last = null
  }

  delivered(): void {
    const delivery = this.context.close('delivery')
    if (delivery === null) return
    const { channel, letter, how, receiver, receiverGeneration: generation, origin } = delivery
    if (this.rt.post.deadLetters > this.deadLetters && delivery.message !== null) {
      const lives = generation === this.log.generationOf(receiver)
      this.writer.mail('dead', delivery, receiver, lives ? generation : GONE)
    }
    this.deadLetters = this.rt.post.deadLetters
    // A member of its chain that is in mid-transition may have kept the letter for later.
    if (how === 'sendNow' && origin !== null && hasChain(channel, letter)) {
      this.held.put(channel.index, receiver, letter, { how, receiver, generation, origin })
    }
    if (this.context.steps === 0) this.log.announce()
  }

  settling(): void {
    this.context.top.alwaysNotes.clear()
  }

  refused(store: object, candidate: object): void {
    this.notesFor(candidate as Transition).refuse(store as Store, candidate as Transition)
  }

  drew(store: object, candidates: readonly object[], weights: Float64Array, roll: number): void {
    const { rt } = this
    if (!this.log.wants(rt.frames[rt.depth - 1].eid)) return
    const { top } = this.context
    if (top.kind === 'pass') {
      const paths = (candidates as { path: string }[]).map(({ path }) => path)
      top.eventNotes.draw(top.tree, paths, weights, roll)
    } else {
      const targets = (candidates as Transition[]).map(targetOf)
      this.notesFor(candidates[0] as Transition).draw((store as Store).chart.id, targets, weights, roll)
    }
  }

  taking(store: object, count: number): void {
    const { context, rt } = this
    const frame = rt.frames[rt.depth - 1]
    const outer = context.top
    let entries: Scope['entries'] | null = null
    for (let place = 0; place < count; place++) {
      this.watcher?.taking(frame, store as Store, place)
      if (!this.log.wants(frame.eid)) continue
      entries ??= []
      entries.push(this.writer.transition(frame, store as Store, place))
    }
    outer.last = entries?.at(-1) ?? null
    if (frame.chosen[0].event !== '') outer.eventNotes.clear()
    const step = context.open('step')
    step.frame = frame
    if (entries !== null) step.entries.push(...entries)
    context.steps++
  }

  taken(): void {
    if (this.context.close('step') !== null && --this.context.steps === 0) this.log.announce()
  }

  updating(machine: string, path: string): void {
    this.context.updatingMachine = machine
    this.context.updatingPath = path
  }

  beginPass(eid: number, tree: string, machine: string, path: string): void {
    const interruption = this.log.wants(eid) ? this.context.cause(eid) : null
    const pass = this.context.open('pass')
    pass.interruption = interruption
    pass.node = null
    pass.entity = eid
    pass.tree = tree
    pass.machine = machine
    pass.path = path
  }

  endPass(): void {
    this.context.close('pass')
  }

  node(eid: number, tree: string, path: string, from: string, to: string): void {
    const { top } = this.context
    top.node = to === 'running' ? path : null
    // In a pass, this only says whose hooks follow. In a delivery, the node has heard the event.
    if (from === to && to === 'running' && top.kind !== 'delivery') return
    if (this.log.wants(eid)) top.last = this.writer.node(eid, tree, path, from, to)
    if (top.kind === 'pass') top.eventNotes.clear()
  }

  saved(bytes: Uint8Array): void {
    if (this.log.ring.capacity > 0) this.log.mark(bytes)
  }

  restored(bytes: Uint8Array): void {
    this.log.rollBack(bytes)
    this.watcher?.restored()
  }

  private notesFor({ event }: Transition) {
    return event === '' ? this.context.top.alwaysNotes : this.context.top.eventNotes
  }

  private concerns(channel: Channel, letter: number, target: number, sender: number): boolean {
    return this.log.wants(target) || this.log.wants(sender) || this.log.wants(senderOf(channel, letter))
  }

  /** Who will get a published or chained event is not known yet, so those are always noted. */
  private originOf(channel: Channel, letter: number, target: number): Origin | null {
    const sender = this.context.senderOf(channel, letter, target)
    const open = this.log.ring.capacity > 0 && (target === EVERYONE || hasChain(channel, letter))
    return open || this.concerns(channel, letter, target, sender)
      ? this.context.originFor(sender, target)
      : null
  }

  private openQueued(record: number): Scope {
    const { sim, log } = this
    const { queue, channels } = this.rt.post
    const at = record * RECORD_WORDS
    const channel = channels[queue.words[at] & CHANNEL_MASK]
    const target = queue.words[at + TARGET]
    const letter = queue.words[at + LETTER]
    let origin: Origin | null = null
    if (letter !== TIMER) {
      origin = log.origins.get(queue.handleOf(record)) ?? null
      if (origin !== null) log.origins.delete(queue.handleOf(record))
    } else if (channel.local !== null && log.wants(target)) {
      const cause = this.context.entering('timer', target, channel.local.machine, channel.local.path)
      if (cause !== null) origin = { tick: cause.tick, system: '', entity: 0, generation: 0, cause }
    }
    const how = howQueued(channel, target)
    if (target === EVERYONE) return this.open(channel, letter, how, 0, 0, origin)
    const lives = letter === TIMER || isAlive(sim, target, queue.words[at + LIFE])
    return this.open(channel, letter, how, target, lives ? log.generationOf(target) : GONE, origin)
  }

  private openDirect(
    index: number,
    letter: number,
    how: Scope['how'],
    eid: number,
    generation: number,
    origin: Origin | null,
  ) {
    const channel = this.rt.post.channels[index]
    this.open(channel, letter, how, eid, generation, origin)
    this.watcher?.delivering(channel, eid)
  }

  private open(
    channel: Channel,
    letter: number,
    how: Scope['how'],
    receiver: number,
    generation: number,
    origin: Origin | null,
  ) {
    const delivery = this.context.open('delivery')
    delivery.channel = channel
    delivery.letter = letter
    delivery.how = how
    delivery.receiver = receiver
    delivery.receiverGeneration = generation
    delivery.origin = origin
    this.deadLetters = this.rt.post.deadLetters
    // The letter is released before the delivery ends, and by then it is too late to read one that was dropped.
    if (this.concerns(channel, letter, receiver, origin?.entity ?? 0)) this.writer.messageOf(delivery)
    return delivery
  }
}

const hasChain = ({ letters }: Channel, letter: number): boolean =>
  letter > 0 && letters.numbers[letter * letters.stride + CHAIN_END] > 0
