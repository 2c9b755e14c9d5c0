// One run of the queue: everything due, in order, with the limits that make sure that it ends.
import { GENERATION, PAYLOAD, RECORD_WORDS, TARGET, TIMER } from '../../../components/event-queue/queue.ts'
import { CHANNEL_BITS, CHANNEL_MASK, EVERYONE } from '../../events/bus.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { closePayload, openPayload } from '../../events/payload.ts'
import { report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { isAlive } from '../../world/simulation.ts'
import { deliver, deliverPayload, drain, offer } from './dispatch.ts'
import { STRETCH, TRANSITION } from './frame.ts'
import { hopMail } from './hop.ts'
import { readAhead } from './read-ahead.ts'
import type { Route } from './route.ts'
import type { Runtime } from './runtime.ts'
import { listMembers } from './updates.ts'

const MAX_CHAIN = 1000
const TRAIL_LINKS = 12
const DELIVERIES = 1_000_000
const DELIVERIES_AN_ENTITY = 16

export function runQueue(rt: Runtime): void {
  const { sim, bus } = rt
  const queue = bus.queue
  const tick = sim.tick
  const allowed = DELIVERIES + DELIVERIES_AN_ENTITY * (sim.roster?.size ?? 0)
  /** Deliveries of events sent during this run. */
  let delivered = 0
  let flooded = false
  let isLong = false
  let trail: Set<string> | null = null
  queue.beginRun(tick)
  for (let record = queue.peek(tick); record !== 0; record = queue.peek(tick)) {
    const words = queue.words
    const at = record * RECORD_WORDS
    const channel = bus.channels[words[at] & CHANNEL_MASK]
    const chain = words[at] >>> CHANNEL_BITS
    const target = words[at + TARGET]
    const generation = words[at + GENERATION]
    const payload = words[at + PAYLOAD]
    const tracer = sim.tracer
    if (payload <= 0 && chain === 0 && target > 0 && tracer === null) {
      if (isLong) readAhead(rt, record)
      isLong = deliverBare(rt, record)
      continue
    }
    tracer?.due(record)
    queue.remove(record)
    const route = rt.routeOf(channel)
    if (payload === TIMER) clearTimer(route, target)

    if (chain > MAX_CHAIN - TRAIL_LINKS || (chain > 0 && delivered >= allowed)) {
      trail ??= new Set()
      if (trail.size < TRAIL_LINKS) trail.add(describeLink(channel, target))
      if (delivered >= allowed || chain > MAX_CHAIN) {
        if (!flooded)
          report(sim, delivered >= allowed ? flood(allowed, trail) : endlessChain(trail, channel, target))
        flooded = delivered >= allowed
        if (payload > 0) channel.payloads.release(payload)
        bus.deadLetters++
        tracer?.delivered()
        continue
      }
    }

    bus.chain = chain + 1
    let reached = 1
    if (target === EVERYONE) reached = broadcast(rt, channel, payload)
    else if (payload > 0)
      deliverPayload(rt, channel, payload, isAlive(sim, target, generation) ? target : 0, null)
    else if (payload === TIMER || isAlive(sim, target, generation)) deliver(rt, target, route, channel.bare)
    else bus.deadLetters++
    if (chain > 0) delivered += reached
    tracer?.delivered()
  }
  bus.chain = 0
}

/**
 * Delivers, in one frame, up to a stretch of the entries from `first` on that have one target, no contents and no
 * chain. Returns whether it filled the stretch.
 */
function deliverBare(rt: Runtime, first: number): boolean {
  const { sim, bus, stores } = rt
  const { queue } = bus
  const frame = rt.open(TRANSITION, 0)
  let channel = bus.channels[queue.words[first * RECORD_WORDS]]
  let route = rt.routeOf(channel)
  let count = 0
  /** False once a loop of hops has ended at once, as they do on mail of many kinds. */
  let mayLoop = true
  bus.chain = 1
  for (let record = first; record !== 0 && count < STRETCH; record = queue.peek(sim.tick)) {
    const words = queue.words
    const at = record * RECORD_WORDS
    const target = words[at + TARGET]
    const payload = words[at + PAYLOAD]
    if (payload > 0 || target <= 0 || rt.stores !== stores || sim.tracer !== null) break
    if (words[at] !== channel.index) {
      if (words[at] >>> CHANNEL_BITS !== 0) break
      channel = bus.channels[words[at]]
      route = rt.routeOf(channel)
    }
    const hopped: number = mayLoop ? hopMail(rt, frame, route, channel, record) : 0
    mayLoop = hopped > 1 || (count === 0 && hopped === 1)
    if (hopped === 0) {
      queue.remove(record)
      if (payload === TIMER) clearTimer(route, target)
      frame.eid = target
      if (payload === TIMER || isAlive(sim, target, words[at + GENERATION]))
        offer(rt, frame, route, channel.bare)
      else bus.deadLetters++
    }
    if (frame.waitingEnd !== 0) drain(rt, frame)
    frame.steps = 0
    count += hopped || 1
  }
  rt.depth--
  return count >= STRETCH
}

function clearTimer(route: Route, eid: number): void {
  const { store, timerCell } = route.all[0]
  store.rows[eid * store.stride + timerCell] = 0
}

/** The listeners are fixed before the first one hears. Returns how many deliveries that counts as. */
function broadcast(rt: Runtime, channel: Channel, payload: number): number {
  const { audience, bus } = rt
  const route = rt.routeOf(channel).all
  for (let i = 0; i < route.length; i++) {
    const { store, handlers } = route[i]
    for (let j = 0; j < handlers.states.length; j++) audience.addAll(store.setOf(handlers.states[j]))
  }
  rt.receiver?.gather(channel.name, audience)
  const count = audience.size === 0 ? 0 : listMembers(rt, audience, false)
  const subscribers = channel.subscribers
  const event = payload > 0 ? openPayload(bus, channel, payload) : channel.bare
  for (let i = 0; i < count; i++) {
    const eid = rt.list[i]
    if (audience.has(eid)) deliver(rt, eid, rt.routeOf(channel), event)
  }
  if (count > 0) audience.clear()
  for (let i = 0; i < subscribers.length; i++) notify(rt, subscribers[i].listener, event)
  if (payload > 0) {
    closePayload(bus, channel)
    channel.payloads.release(payload)
  }
  return Math.max(count, 1)
}

function notify(rt: Runtime, listener: Channel['subscribers'][number]['listener'], event: OpenEvent): void {
  try {
    listener(rt.world, event)
  } catch (cause) {
    report(rt.sim, wrapped(`A subscriber to event "${event.type}"`, cause))
  }
}

const describeLink = (channel: Channel, target: number): string =>
  `"${channel.name}" to ${target === EVERYONE ? 'all who listen' : `entity ${target}`}`

const endlessChain = (trail: Set<string>, channel: Channel, target: number) =>
  new BitstateError(
    `A chain of ${MAX_CHAIN} undelayed sends in one run of the queue was ended at ${describeLink(channel, target)}. ` +
      `Its last links: ${[...trail].join(', ')}. Give one of them a delay or a guard.`,
  )

const flood = (allowed: number, trail: Set<string>) =>
  new BitstateError(
    `One run of the queue made ${allowed} deliveries of events sent during it, so the rest are dropped, such as ` +
      `${[...trail].at(-1)}. Events that answer each other need a delay or a guard.`,
  )
