import { CHANNEL_BITS, CHANNEL_MASK, NEXT_RUN, Queue } from '../../components/event-queue/queue.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { BitstateError, shown } from '../world/error.ts'
import { subsystemOf } from '../world/simulation.ts'
import { Channel, type HookScope, type Local, NO_FRAME } from './channel.ts'
import {
  type EventDefinition,
  type Fields,
  isEventDefinition,
  type Numbered,
  SERIAL,
  signatureOf,
} from './define.ts'

/** The target of a published event. */
export const EVERYONE = -1
/** The type of the event that hooks get where there is none. */
export const NO_EVENT = 'bitstate.tick'
const MAX_PENDING = 8_000_000
export const TOO_MUCH_MAIL =
  'There are already 8 million pending events. Check that EventQueueSystem runs, and cancel unwanted mail.'

/** A world's mail: its event types and all that is pending. */
export class EventBus implements Subsystem {
  readonly sim: Simulation
  readonly queue = new Queue()
  readonly scope: HookScope = { frame: NO_FRAME }
  /** In the order registered, which must never reach the simulation. Channel 0 stands for no event. */
  readonly channels = [new Channel(0, NO_EVENT, {}, null, this.scope)]
  /** What hooks get where there is no event. */
  readonly noEvent = this.channels[0].bare
  deadLetters = 0
  /** The chain length for an undelayed send made now: 0 between runs of the queue, at least 1 in one. */
  chain = 0
  /** The channels of the deliveries in progress that have a payload, innermost last. */
  readonly open: Channel[] = []
  openCount = 0

  private readonly bySerial: (Channel | undefined)[] = []
  private readonly byName = new Map<string, Channel>()
  private readonly byLocal = new Map<string, Channel>()

  constructor(sim: Simulation) {
    this.sim = sim
  }

  channelOf(event: EventDefinition, call: string): Channel {
    return this.bySerial[(event as unknown as Numbered)?.[SERIAL]] ?? this.register(event, call)
  }

  /** The channel of a pending entry. */
  channelAt(record: number): Channel {
    return this.channels[this.queue.channelOf(record)]
  }

  /** Throws if the world knows this name with other fields. */
  checkFields(name: string, fields: Fields): void {
    const known = this.byName.get(name)?.declared
    if (known === undefined || signatureOf(known) === signatureOf(fields)) return
    throw new BitstateError(
      `Event "${name}" is used with two sets of fields in one world: ${signatureOf(known)} and ` +
        `${signatureOf(fields)}. Share one definition, or rename one.`,
    )
  }

  named(name: string, fields: Fields): Channel {
    this.checkFields(name, fields)
    return this.byName.get(name) ?? this.add(this.byName, name, name, fields, null)
  }

  /** The channel of an event that only one machine hears. Hooks see `name` as its type. */
  local(name: string, local: Local): Channel {
    const key = JSON.stringify([name, local.machine, local.kind, local.path, local.delay])
    return this.byLocal.get(key) ?? this.add(this.byLocal, key, name, {}, local)
  }

  get hasRoom(): boolean {
    return this.queue.size < MAX_PENDING
  }

  checkRoom(): void {
    if (this.queue.size >= MAX_PENDING) tooMuchMail()
  }

  /** Queues an entry `ticks` from now and returns its record. */
  enqueue(
    channel: Channel,
    target: number,
    generation: number,
    payload: number,
    ticks: number,
    priority: number,
  ) {
    const chain = ticks === 0 ? this.chain : 0
    const due = ticks === 0 && chain === 0 ? NEXT_RUN : this.sim.tick + ticks
    const record = this.queue.push(
      due,
      priority,
      channel.index | (chain << CHANNEL_BITS),
      target,
      generation,
      payload,
    )
    if (this.sim.tracer !== null) this.sim.tracer.queued(record)
    return record
  }

  /** Pending payloads carry generations. Only the events that hooks are holding need mending. */
  forget(eid: number): void {
    for (let i = 0; i < this.openCount; i++) {
      const { events, opened, fields } = this.open[i]
      for (let j = 0; j < opened; j++) {
        const event = events[j]
        if (event.from === eid) event.from = 0
        for (const { name, kind } of fields) {
          if (kind === 'entity' && event.data[name] === eid) event.data[name] = 0
        }
      }
    }
  }

  private register(event: EventDefinition, call: string): Channel {
    if (!isEventDefinition(event)) {
      throw new BitstateError(`${call}: expected an event made by defineEvent, but got ${shown(event)}.`)
    }
    const channel = this.named(event.name, event.fields)
    this.bySerial[(event as unknown as Numbered)[SERIAL]] = channel
    return channel
  }

  private add(index: Map<string, Channel>, key: string, name: string, fields: Fields, local: Local | null) {
    if (this.channels.length > CHANNEL_MASK) {
      throw new BitstateError(
        `Event "${name}" is one type too many for this world. Put what varies in a field.`,
      )
    }
    const channel = new Channel(this.channels.length, name, fields, local, this.scope)
    this.channels.push(channel)
    index.set(key, channel)
    return channel
  }
}

function tooMuchMail(): never {
  throw new BitstateError(TOO_MUCH_MAIL)
}

export const busOf = (sim: Simulation): EventBus => (sim.bus !== null ? (sim.bus as EventBus) : addBus(sim))

function addBus(sim: Simulation): EventBus {
  const bus = subsystemOf(sim, EventBus)
  sim.bus = bus
  return bus
}
