// The calls that reach a machine without going through the queue.
import type { World } from 'bitecs'
import type { Direct } from '../../../components/tracer.ts'
import { NO_EVENT } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import type { DataOf, EventDefinition, Fields } from '../../events/define.ts'
import { writeChainedPayload, writePayload } from '../../events/payload.ts'
import {
  type Chained,
  checkEventOptions,
  NO_OPTIONS,
  SEND_OPTIONS,
  type Sender,
  type WithData,
} from '../../events/send.ts'
import { endCall } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { requireEntity, simulationOf } from '../../world/simulation.ts'
import type { Host } from '../compile/activity.ts'
import { chartOf, stateAt } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { deliver, TAKEN } from './dispatch.ts'
import { resultChannel } from './done.ts'
import { type Frame, TRANSITION } from './frame.ts'
import { type Runtime, runtimeOf } from './runtime.ts'

const MAX_NESTED = 64
const SEND_NOW_OPTIONS = ['data', 'from', 'via']

/**
 * Delivers an event inside the call, and returns whether a transition took it. If the entity is in
 * mid-transition, the event runs right after that and the call returns false.
 */
export function sendNow<W extends World, F extends Fields>(
  world: W,
  eid: number,
  event: EventDefinition<string, F>,
  ...options: NoInfer<WithData<F, Sender & Chained<W>>>
): boolean
export function sendNow(world: World, eid: number, event: EventDefinition, options = NO_OPTIONS): boolean {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const generation = eid === 0 ? 0 : requireEntity(sim, eid, 'sendNow')
  const channel = rt.bus.channelOf(event, 'sendNow')
  if (options?.delay !== undefined || options?.priority !== undefined) {
    throw new BitstateError(`sendNow "${channel.name}" takes no delay or priority. Use send.`)
  }
  checkEventOptions('sendNow', options, SEND_NOW_OPTIONS)
  const { data, from = 0, via } = options
  const holder = eid === 0 ? null : rt.frames.transitionOf(eid)
  if (holder === null) checkNesting(rt, 'sendNow', channel, eid)
  const payload =
    via === undefined
      ? writePayload(sim, channel, data, from, 'sendNow')
      : writeChainedPayload(sim, channel, data, from, eid, via, 'sendNow')
  return holdOrDeliver(rt, holder, channel, eid, generation, payload, 'sendNow')
}

type RaisedData<F> = string extends keyof F
  ? [data?: DataOf<F>]
  : [keyof F] extends [never]
    ? [data?: Record<string, never>]
    : [data: DataOf<F>]

/**
 * An entity's event to itself, handled before any queued mail: once its current transition or update ends, or
 * at once if there is none.
 */
export function raise<F extends Fields>(
  world: World,
  eid: number,
  event: EventDefinition<string, F>,
  ...data: NoInfer<RaisedData<F>>
): void
export function raise(world: World, eid: number, event: EventDefinition, data?: unknown): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const generation = requireEntity(sim, eid, 'raise')
  const channel = rt.bus.channelOf(event, 'raise')
  if (data !== undefined) refuseOptions(channel, data)
  const holder = rt.frames.holderOf(eid)
  if (holder !== null && channel.hasFields === false && sim.tracer === null) {
    holder.hold(channel.index, eid, generation, 0)
    return
  }
  if (holder === null) checkNesting(rt, 'raise', channel, eid)
  holdOrDeliver(rt, holder, channel, eid, generation, writePayload(sim, channel, data, 0, 'raise'), 'raise')
}

/** `raise` takes the data where `send` takes its options, so one of those would pass for a spare field. */
function refuseOptions({ name, declared }: Channel, data: unknown): void {
  for (const key in data as object) {
    if (key in declared || !SEND_OPTIONS.includes(key)) continue
    throw new BitstateError(
      `raise "${name}" takes the event's data, and no options such as "${key}". Use send for those.`,
    )
  }
}

/**
 * Forces a transition to a state, with exit and entry actions, timed like `raise`. An active state is entered
 * again; other regions are left alone, and so is a finished machine.
 */
export function goTo<Path extends string>(
  world: World,
  eid: number,
  machine: Machine<Path>,
  path: NoInfer<Path>,
): void {
  const sim = simulationOf(world)
  const rt = runtimeOf(sim)
  const generation = requireEntity(sim, eid, 'goTo')
  const chart = chartOf(machine, 'goTo')
  const store = rt.storeFor(chart)
  const state = stateAt(store?.chart ?? chart, path, 'goTo')
  if (!store?.has(eid) && !store?.waiting.has(eid)) {
    throw new BitstateError(`goTo: entity ${eid} does not run machine "${chart.id}". Call addMachine first.`)
  }
  let channel = store.goToChannels[state.index]
  if (channel === undefined) {
    channel = rt.bus.local(NO_EVENT, { machine: chart.id, kind: 'goTo', path, delay: '' })
    store.goToChannels[state.index] = channel
  }
  const holder = rt.frames.holderOf(eid)
  if (holder === null) checkNesting(rt, 'goTo', channel, eid)
  holdOrDeliver(rt, holder, channel, eid, generation, 0, 'goTo')
}

/** Tells a state that its tree has ended, at once. Only a system calls it, while no hook is running. */
export function finishActivity(rt: Runtime, eid: number, host: Host, succeeded: boolean): void {
  const store = rt.storeNamed(host.machine)
  const state = store?.chart.byPath.get(host.path)
  if (store && state && store.isActive(eid, state))
    deliverAtOnce(rt, resultChannel(rt.bus, store, state, succeeded), eid, 0, 'done')
}

function holdOrDeliver(
  rt: Runtime,
  holder: Frame | null,
  channel: Channel,
  eid: number,
  generation: number,
  payload: number,
  how: Direct,
) {
  if (holder === null) return deliverAtOnce(rt, channel, eid, payload, how)
  rt.sim.tracer?.raised(channel.index, eid, payload, how, true)
  holder.hold(channel.index, eid, generation, payload)
  return false
}

function deliverAtOnce(rt: Runtime, channel: Channel, eid: number, payload: number, how: Direct): boolean {
  const tracer = rt.sim.tracer
  rt.sim.busy++
  rt.frames.nested++
  tracer?.raised(channel.index, eid, payload, how, false)
  const outcome = deliver(rt, rt.frames.open(TRANSITION, eid), channel, payload, true)
  rt.frames.close()
  tracer?.delivered()
  rt.frames.nested--
  endCall(rt.sim)
  return (outcome & TAKEN) !== 0
}

function checkNesting(rt: Runtime, call: string, channel: Channel, eid: number): void {
  if (rt.frames.nested < MAX_NESTED && !rt.frames.isOverrun) return
  rt.frames.refuseNested(
    `${call} "${channel.local?.path ?? channel.name}" to entity ${eid}`,
    `${MAX_NESTED} nested sendNow, raise or goTo calls`,
    'Use send, which does not nest',
  )
}
