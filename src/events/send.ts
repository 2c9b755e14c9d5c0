import type { World } from 'bitecs'
import { findRecord } from '../../components/event-queue/handle-index.ts'
import { UNSORTED } from '../../components/event-queue/run-heap.ts'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { generationOf, requireEntity, simulationOf } from '../world/simulation.ts'
import { isDuration, ticksIn } from '../world/time.ts'
import { busOf, EVERYONE } from './bus.ts'
import type { Channel, Listener } from './channel.ts'
import type { DataOf, EventDefinition, EventOf, Fields } from './define.ts'
import { type Via, writeChainedPayload, writePayload } from './payload.ts'

export interface Sender {
  /** The sender, for replies. */
  from?: number
}

export interface Chained<W extends World> {
  /** Passes the event along this chain until a transition takes it. The chain is resolved at the call. */
  via?: Via<W>
}

interface Timing {
  /** Milliseconds, rounded up to whole ticks. Without it the event is due at the queue's next run. */
  delay?: number
  /** An integer; among events due on one tick, higher goes first. 0 by default. */
  priority?: number
}

/** The last argument of a call that posts an event: `data` is required when the event has fields. */
export type WithData<F, Options> = string extends keyof F
  ? [options?: Options & { data?: DataOf<F> }]
  : [keyof F] extends [never]
    ? [options?: Options & { data?: Record<string, never> }]
    : [options: Options & { data: DataOf<F> }]

export type AnyOptions = Sender & Chained<never> & Timing & { data?: unknown }
export const NO_OPTIONS: AnyOptions = {}

/** Queues an event for one entity and returns a handle for `cancel`. Runs no hook; `data` is copied. */
export function send<W extends World, F extends Fields>(
  world: W,
  eid: number,
  event: EventDefinition<string, F>,
  ...options: NoInfer<WithData<F, Sender & Timing & Chained<W>>>
): number
export function send(world: World, eid: number, event: EventDefinition, options?: AnyOptions): number {
  // V8 inlines this and all of sendBare into the caller's loop, with few bytes to spare. Run the react benchmark after a change.
  return options === undefined ? sendBare(world, eid, event, 0) : sendWith(world, eid, event, options)
}

/** The options go no further than this short function, so a JavaScript engine need not make the object at all. */
function sendWith(world: World, eid: number, event: EventDefinition, options: AnyOptions): number {
  checkOptions(options, 'send')
  const { data, from, delay, priority, via } = options
  const isBare = from === undefined && priority === undefined && via === undefined && data === undefined
  return isBare && isDuration(delay)
    ? sendBare(world, eid, event, delay)
    : submit(world, 'send', eid, event, data, from, delay, priority, via)
}

function sendBare(world: World, eid: number, event: EventDefinition, delay: number): number {
  const sim = simulationOf(world)
  const bus = busOf(sim)
  const generation = generationOf(sim, eid)
  const channel = bus.channelOf(event, 'send')
  if (generation === 0 || channel.fields.length > 0)
    return submit(world, 'send', eid, event, undefined, 0, delay)
  bus.checkRoom()
  bus.enqueue(channel, eid, generation, 0, delay === 0 ? 0 : ticksIn(sim, delay), 0)
  return bus.queue.nextHandle - 1
}

/**
 * Queues one event for every entity whose active states handle it when it falls due, in ascending order, and
 * then for its subscribers. Returns a handle for `cancel`.
 */
export function publish<F extends Fields>(
  world: World,
  event: EventDefinition<string, F>,
  ...options: NoInfer<WithData<F, Sender & Timing>>
): number
export function publish(world: World, event: EventDefinition, options = NO_OPTIONS): number {
  checkOptions(options, 'publish')
  const { data, from, delay, priority, via } = options
  if (via !== undefined) throw new BitstateError('publish takes no via. Use send for a chain.')
  return submit(world, 'publish', EVERYONE, event, data, from, delay, priority)
}

function submit(
  world: World,
  call: 'send' | 'publish',
  target: number,
  event: EventDefinition,
  data: unknown,
  from = 0,
  delay = 0,
  priority = 0,
  via?: Via<never>,
): number {
  const sim = simulationOf(world)
  const bus = busOf(sim)
  const generation = target === 0 || call === 'publish' ? 0 : requireEntity(sim, target, call)
  const channel = bus.channelOf(event, call)
  bus.checkRoom()
  if (!isDuration(delay)) refuse(call, channel, 'delay must be 0 or more milliseconds', delay)
  if (!Number.isSafeInteger(priority)) refuse(call, channel, 'priority must be an integer', priority)
  const payload =
    via === undefined
      ? writePayload(sim, channel, data, from, call)
      : writeChainedPayload(sim, channel, data, from, target, via, call)
  const ticks = delay === 0 ? 0 : ticksIn(sim, delay)
  const isMixed = priority !== 0 && ticks > 0 && bus.queue.isCrowded
  const record = bus.enqueue(channel, target, generation, payload, ticks, isMixed ? UNSORTED : priority + 0)
  if (isMixed) bus.queue.prioritise(record, priority)
  return bus.queue.nextHandle - 1
}

export function checkOptions(options: unknown, call: string): void {
  if (!isRecord(options)) badOptions(options, call)
}

/** Apart, because V8 only does away with the options object if it can inline the whole check. */
function badOptions(options: unknown, call: string): never {
  throw new BitstateError(
    `${call}: options must be an object such as { data, from }, but got ${shown(options)}.`,
  )
}

function refuse(call: string, channel: Channel, rule: string, value: unknown): never {
  throw new BitstateError(`${call} "${channel.name}": ${rule}, but is ${shown(value)}.`)
}

/** Withdraws a sent or published event. Returns whether it was still pending; 0 is never a handle. */
export function cancel(world: World, handle: number): boolean {
  const bus = busOf(simulationOf(world))
  if (!Number.isSafeInteger(handle)) {
    throw new BitstateError(`cancel: expected a handle from send or publish, but got ${shown(handle)}.`)
  }
  const queue = bus.queue
  const record = findRecord(queue, handle)
  if (record === 0) return false
  bus.sim.tracer?.cancelled(record)
  const payload = queue.payloadOf(record)
  if (payload > 0) bus.channelAt(record).payloads.release(payload)
  queue.remove(record)
  return true
}

/** Lets code outside machines hear a published event, after the entities. Returns the way to stop. */
export function subscribe<W extends World, E extends EventDefinition>(
  world: W,
  event: E,
  listener: (world: W, event: EventOf<E>) => void,
): () => void {
  const channel = busOf(simulationOf(world)).channelOf(event, 'subscribe')
  if (typeof listener !== 'function')
    refuse('subscribe', channel, 'the listener must be a function', listener)
  const subscriber = { listener: listener as unknown as Listener }
  channel.subscribers = [...channel.subscribers, subscriber]
  return () => {
    channel.subscribers = channel.subscribers.filter((other) => other !== subscriber)
  }
}

/** How many events were dropped because their entity was gone, or by a limit. Each counts when it falls due. */
export const countDeadLetters = (world: World): number => busOf(simulationOf(world)).deadLetters
