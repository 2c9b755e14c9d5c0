// Running one event on one entity to completion: its machines, their `always`, and all that they raise.

import { CHAIN_AT, CHAIN_END } from '../../../components/event-queue/payloads.ts'
import { grown } from '../../collections/columns.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { closePayload, openPayload } from '../../events/payload.ts'
import { report } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { isAlive } from '../../world/simulation.ts'
import { ROOT, type State } from '../compile/chart.ts'
import { forcedTransition } from '../compile/plan.ts'
import { type Frame, TRANSITION, WAITING_WORDS } from './frame.ts'
import { hopOne } from './hop.ts'
import { take, takeChosen } from './microstep.ts'
import type { Binding, Route } from './route.ts'
import type { Runtime } from './runtime.ts'
import { chooseAlways, chooseInLane, chooseInRegions } from './select.ts'
import type { Store } from './store.ts'

const MAX_STEPS = 1000
/** How many of the last steps before the limit are kept, to name the cycle. */
const TRAIL_STEPS = 24

/** The entity must be alive and not in mid-transition. Returns whether a transition took the event. */
export function deliver(rt: Runtime, eid: number, route: Route, event: OpenEvent): boolean {
  const frame = rt.open(TRANSITION, eid)
  const taken = offer(rt, frame, route, event)
  if (frame.waitingEnd !== 0) drain(rt, frame)
  rt.depth--
  return taken
}

/** Gives the event to each of the entity's machines. What they raise is left in the frame. */
export function offer(rt: Runtime, frame: Frame, route: Route, event: OpenEvent): boolean {
  const sole = route.soleBindingOf(frame.eid)
  return (
    (sole !== null && hopOne(rt, frame, sole, event)) ||
    offerToEach(rt, frame, route.bindingsOf(frame.eid, sole), event)
  )
}

function offerToEach(rt: Runtime, frame: Frame, bindings: readonly Binding[], event: OpenEvent): boolean {
  const eid = frame.eid
  const newcomers = frame.newcomers
  if (newcomers.length > 0) newcomers.length = 0
  let taken = false
  for (let i = 0; i < bindings.length && frame.eid === eid; i++) {
    const { store, handlers, forced } = bindings[i]
    if (!store.has(eid)) continue
    const index = store.rows[eid * store.stride]
    if (index < ROOT || store.isFinished(eid) || (newcomers.length > 0 && newcomers.includes(store))) continue
    frame.serial = store.chart.serial
    frame.abandoned = false
    if (forced !== null) force(rt, frame, store, forced, event)
    else if (store.hasRegions) {
      frame.chosenCount = 0
      chooseInRegions(rt, frame, store, handlers, 0, event)
      if (frame.chosenCount > 0 && !frame.abandoned) {
        taken = true
        takeChosen(rt, frame, store, event)
      }
    } else {
      const transition = chooseInLane(rt, frame, store, handlers, index, event)
      if (transition !== null) {
        taken = true
        take(rt, frame, store, transition, event)
      }
    }
    if (store.hasAlways) settle(rt, frame, store, event)
  }
  if (rt.receiver !== null && frame.eid === eid && rt.receiver.offer(eid, event)) taken = true
  rt.sim.tracer?.offered(eid, taken)
  return taken
}

/** A `goTo` exits only what is below the target's nearest active ancestor, and no other region. */
function force(rt: Runtime, frame: Frame, store: Store, target: State, event: OpenEvent): void {
  let scope = target.parent
  while (scope !== null && !store.isActive(frame.eid, scope)) scope = scope.parent
  if (scope === target.parent) scope = target.outside ?? scope
  take(rt, frame, store, forcedTransition(store.chart, target, scope), event)
}

/** Takes `always` transitions until none is enabled, or one leaves the states as they were. */
export function settle(rt: Runtime, frame: Frame, store: Store, event: OpenEvent): void {
  const eid = frame.eid
  const at = eid * store.stride
  const lanes = store.chart.lanes
  for (let moved = true; moved && !frame.abandoned && !store.isFinished(eid) && frame.steps <= MAX_STEPS; ) {
    frame.chosenCount = 0
    rt.sim.tracer?.settling()
    chooseAlways(rt, frame, store, 0, event)
    if (frame.chosenCount === 0 || frame.abandoned) return
    if (++frame.steps > MAX_STEPS - TRAIL_STEPS) {
      const step = `always in "${frame.chosen[0].source.path}" of machine "${store.chart.id}"`
      if (!noteStep(rt, frame, step)) return
    }
    frame.lanesBefore = grown(frame.lanesBefore, lanes)
    for (let lane = 0; lane < lanes; lane++) frame.lanesBefore[lane] = store.rows[at + lane]
    if (frame.chosenCount === 1) take(rt, frame, store, frame.chosen[0], event)
    else takeChosen(rt, frame, store, event)
    moved = false
    for (let lane = 0; lane < lanes; lane++) moved ||= frame.lanesBefore[lane] !== store.rows[at + lane]
  }
}

/** Keeps the trail of a run of steps that is near its limit. Returns false once it is past it. */
function noteStep(rt: Runtime, frame: Frame, step: string): boolean {
  if (frame.steps === MAX_STEPS - TRAIL_STEPS + 1) frame.trail.length = 0
  if (!frame.trail.includes(step)) frame.trail.push(step)
  if (frame.steps === MAX_STEPS + 1) {
    const message =
      `Entity ${frame.eid} took ${MAX_STEPS} eventless or raised steps for one event, and rests where it is. ` +
      `The cycle: ${frame.trail.join(' → ')}. Break it with a guard or a delay.`
    report(rt.sim, new BitstateError(message))
  }
  return frame.steps <= MAX_STEPS
}

function describeRaised(rt: Runtime, eid: number, channel: Channel): string {
  const places = rt.routeOf(channel).all.flatMap(({ store }) => {
    const leaf = store.activeStates(eid).at(-1)
    return leaf ? [` in "${leaf.path}" of machine "${store.chart.id}"`] : []
  })
  return `${channel.local?.kind === 'goTo' ? 'goTo' : `"${channel.name}"`}${places.join(' and')}`
}

/** Runs the events that wait in a transition frame, first raised first, and those that they raise. */
export function drain(rt: Runtime, frame: Frame): void {
  const { bus, sim } = rt
  // However many already wait, such as a crowd's replies, they are no cycle.
  const firstWave = frame.waitingEnd
  while (frame.waitingAt < frame.waitingEnd) {
    const at = frame.waitingAt
    if (at < firstWave && frame.steps <= MAX_STEPS) frame.steps = 0
    frame.waitingAt += WAITING_WORDS
    const channel = bus.channels[frame.waiting[at]]
    const eid = frame.waiting[at + 1]
    const payload = frame.waiting[at + 3]
    const alive = frame.eid === eid && isAlive(sim, eid, frame.waiting[at + 2])
    const nearLimit = alive && ++frame.steps > MAX_STEPS - TRAIL_STEPS
    if (nearLimit && !noteStep(rt, frame, describeRaised(rt, eid, channel))) {
      rt.overrun()
      if (payload > 0) channel.payloads.release(payload)
    } else resume(rt, frame, channel, eid, alive, payload)
  }
  frame.waitingAt = frame.waitingEnd = 0
}

/** Runs one event that waited, in its entity's open frame. */
export function resume(
  rt: Runtime,
  frame: Frame,
  channel: Channel,
  eid: number,
  alive: boolean,
  payload: number,
) {
  const tracer = rt.sim.tracer
  tracer?.resumed(channel.index, eid, payload)
  if (payload > 0) deliverPayload(rt, channel, payload, alive ? eid : 0, frame)
  else if (alive) offer(rt, frame, rt.routeOf(channel), channel.bare)
  else if (channel.local === null) rt.bus.deadLetters++
  tracer?.delivered()
}

/**
 * Delivers a payload to `eid` (0 if it is gone), in its open `frame` if it has one, and then along the payload's
 * chain until a transition takes it. A member in mid-transition keeps the payload for later.
 */
export function deliverPayload(
  rt: Runtime,
  channel: Channel,
  payload: number,
  eid: number,
  frame: Frame | null,
) {
  const { bus, sim } = rt
  const payloads = channel.payloads
  const at = payload * payloads.stride
  const event = openPayload(bus, channel, payload)
  let reached = eid !== 0
  let taken = false
  if (reached) {
    const route = rt.routeOf(channel)
    taken = frame === null ? deliver(rt, eid, route, event) : offer(rt, frame, route, event)
  }
  let holder: Frame | null = null
  while (!taken && holder === null && payloads.numbers[at + CHAIN_AT] < payloads.numbers[at + CHAIN_END]) {
    const chain = payloads.chains.get(payload) as number[]
    const place = payloads.numbers[at + CHAIN_AT]
    payloads.numbers[at + CHAIN_AT] += 2
    const member = chain[place]
    if (!isAlive(sim, member, chain[place + 1])) continue
    reached = true
    holder = rt.transitionOf(member)
    if (holder === null) taken = deliver(rt, member, rt.routeOf(channel), event)
    else holder.hold(channel.index, member, chain[place + 1], payload)
  }
  closePayload(bus, channel)
  if (holder === null) payloads.release(payload)
  if (!reached) bus.deadLetters++
  return taken
}
