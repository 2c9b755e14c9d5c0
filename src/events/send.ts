import type { World } from 'bitecs'
import { findRecord } from '../../components/event-queue/handle-index.ts'
import { UNSORTED } from '../../components/event-queue/run-heap.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { generationOf, requireEntity, simulationOf } from '../world/simulation.ts'
import { isDuration, ticksIn } from '../world/time.ts'
import { busOf, EVERYONE } from './bus.ts'
import type { Channel, Listener } from './channel.ts'
import type { DataOf, EventDefinition, EventOf, Fields } from './define.ts'
import { fillPayload, type Via, writeChainedPayload, writePayload } from './payload.ts'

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

interface Reach {
  /** Only the listeners whose collider touches this circle when the event falls due. Needs `addCollision`. */
  near?: Circle
}

interface Circle {
  x: number
  y: number
  radius: number
}

export type AnyOptions = Sender & Chained<never> & Timing & Reach & { data?: unknown }
export const NO_OPTIONS: AnyOptions = {}

/** Queues an event for one entity and returns a handle for `cancel`. Runs no hook; `data` is copied. */
export function send<W extends World, F extends Fields>(
  world: W,
  eid: number,
  event: EventDefinition<string, F>,
  ...options: NoInfer<WithData<F, Sender & Timing & Chained<W>>>
): number
export function send(world: World, eid: number, event: EventDefinition, options?: AnyOptions): number {
  // V8 inlines this and all of sendBare into the caller's loop, with little to spare. Run the react benchmark after a change.
  return options === undefined ? sendBare(world, eid, event, 0) : sendWith(world, eid, event, options)
}

export const SEND_OPTIONS = ['data', 'from', 'delay', 'priority', 'via']
const PUBLISH_OPTIONS = ['data', 'from', 'delay', 'priority', 'near']
const CIRCLE_KEYS = ['x', 'y', 'radius']

/** As `checkOptions`, but it compares the usual keys with constants, which is many times quicker than a search. */
export function checkEventOptions(call: string, options: AnyOptions, valid: readonly string[]): void {
  if (!isRecord(options)) checkOptions(call, options, valid)
  for (const key in options) {
    const isUsual = key === 'data' || key === 'from' || (key === 'delay' && call !== 'sendNow')
    if (!isUsual && !valid.includes(key)) checkOptions(call, options, valid)
  }
}

function sendWith(world: World, eid: number, event: EventDefinition, options: AnyOptions): number {
  checkEventOptions('send', options, SEND_OPTIONS)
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
  if (generation === 0 || channel.hasFields === true)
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
  ...options: NoInfer<WithData<F, Sender & Timing & Reach>>
): number
export function publish(world: World, event: EventDefinition, options = NO_OPTIONS): number {
  if (options?.via !== undefined) throw new BitstateError('publish takes no via. Use send for a chain.')
  checkEventOptions('publish', options, PUBLISH_OPTIONS)
  const { data, from, delay, priority, near } = options
  if (near !== undefined) checkCircle(simulationOf(world), near)
  return submit(world, 'publish', EVERYONE, event, data, from, delay, priority, undefined, near)
}

function checkCircle(sim: Simulation, near: Circle): void {
  checkOptions('publish, near', near, CIRCLE_KEYS)
  const { x, y, radius } = near
  if (!Number.isFinite(x) || !Number.isFinite(y) || typeof radius !== 'number' || !(radius >= 0)) {
    throw new BitstateError(
      `publish: near needs a finite x and y, and a radius from 0 up, but got ${shown(x)}, ${shown(y)} and ${shown(radius)}.`,
    )
  }
  if (!sim.subsystems.some(findsEntities)) {
    throw new BitstateError(
      'publish: near goes by colliders, and this world has none. Call addCollision first.',
    )
  }
}

const findsEntities = (subsystem: Subsystem): boolean => subsystem.entitiesNear !== undefined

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
  near?: Circle,
): number {
  const sim = simulationOf(world)
  const bus = busOf(sim)
  const generation = target === 0 || call === 'publish' ? 0 : requireEntity(sim, target, call)
  const channel = bus.channelOf(event, call)
  bus.checkRoom()
  if (!isDuration(delay)) refuse(call, channel, 'delay must be 0 or more milliseconds', delay)
  if (!Number.isSafeInteger(priority)) refuse(call, channel, 'priority must be an integer', priority)
  let payload: number
  if (via !== undefined) payload = writeChainedPayload(sim, channel, data, from, target, via, call)
  else if (near === undefined) payload = writePayload(sim, channel, data, from, call)
  else {
    payload = fillPayload(sim, channel, data, from, call)
    channel.payloads.setCircle(payload, near.x, near.y, near.radius)
  }
  const ticks = delay === 0 ? 0 : ticksIn(sim, delay)
  const isMixed = priority !== 0 && ticks > 0 && bus.queue.isCrowded
  const record = bus.enqueue(channel, target, generation, payload, ticks, isMixed ? UNSORTED : priority + 0)
  if (isMixed) bus.queue.prioritise(record, priority)
  return bus.queue.nextHandle - 1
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

/** Lets code outside machines hear a published event, after the entities. It gets a copy to keep. Returns the way to stop. */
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
