// Running one event on one entity to completion: its machines, their `always`, and all that they raise.
import { NEXT_ROW, SLOT } from '../../../components/machine-state.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { closePayload, openPayload } from '../../events/payload.ts'
import { generationOf, isAlive } from '../../world/simulation.ts'
import { ROOT, type State } from '../compile/chart.ts'
import { forcedTransition } from '../compile/plan.ts'
import { countDeferred, defer, findReleased, RECALL, removeDeferred, requestRecall } from './deferral.ts'
import { type Frame, TRANSITION, WAITING_WORDS } from './frame.ts'
import type { Binding, Route } from './route.ts'
import type { Runtime } from './runtime.ts'
import { chooseInLane, chooseInRegions } from './select.ts'
import { settle } from './settle.ts'
import { takeChosen, takeOne, takeProgram } from './step.ts'
import { MAX_STEPS, NEAR_LIMIT, noteStep } from './step-limit.ts'
import type { Store } from './store.ts'

/** What became of an event, as bits: it found a live entity, a transition took it, and a state deferred it. */
const REACHED = 1
export const TAKEN = 2
const DEFERRED = 4

/**
 * Delivers an event to the frame's entity (0 if it is gone), and then along the payload's chain until a transition
 * takes it. If it `completes`, what the entity raises runs before the chain goes on, and the frame is left free.
 */
export function deliver(
  rt: Runtime,
  frame: Frame,
  channel: Channel,
  payload: number,
  completes: boolean,
): number {
  const event = payload > 0 ? openPayload(frame.bus, channel, payload) : channel.bare
  let outcome = frame.eid === 0 ? 0 : offer(rt, frame, channel, payload, event)
  if (completes) complete(rt, frame)
  if (payload > 0) outcome = passOn(rt, channel, payload, event, outcome)
  if (outcome === 0 && channel.local === null) frame.bus.deadLetters++
  return outcome
}

/** Runs what waits in a transition frame, and frees it for another entity. */
export function complete(rt: Runtime, frame: Frame): void {
  if (frame.waitingEnd !== 0) drain(rt, frame)
  frame.eid = frame.steps = 0
}

/** Gives the event to each of the entity's machines, in order of their ids. What they raise is left in the frame. */
export function offer(
  rt: Runtime,
  frame: Frame,
  channel: Channel,
  payload: number,
  event: OpenEvent,
): number {
  const { sim, eid, state } = frame
  if (sim.overdue !== null && !startOverdue(frame)) return 0
  const route = rt.routeOf(channel)
  const row = state.firstRowOf(eid)
  let outcome = REACHED
  if (row !== 0) {
    outcome |=
      state.cells[row + NEXT_ROW] === 0
        ? offerToMachine(frame, route, row, event)
        : offerToEach(frame, route, row, event)
  }
  if (rt.receiver !== null && frame.eid === eid && rt.receiver.offer(eid, event)) outcome |= TAKEN
  if (outcome === (REACHED | DEFERRED)) deferChain(frame, channel, payload)
  if (sim.tracer !== null) sim.tracer.offered(eid, outcome !== REACHED)
  return outcome
}

/** Starts the machines that the entity got through bitecs, so that they hear the event. Returns whether it lives on. */
function startOverdue(frame: Frame): boolean {
  const { sim, eid } = frame
  const generation = generationOf(sim, eid)
  // It is not yet in mid-transition, so what those machines raise as they start runs first.
  frame.eid = 0
  sim.overdue?.(sim, eid)
  if (isAlive(sim, eid, generation)) frame.eid = eid
  return frame.eid !== 0
}

/** The rest of a chain waits with the deferred event, and gets it if it is not taken in the end. */
function deferChain({ deferredPayload }: Frame, { payloads }: Channel, payload: number): void {
  if (payload > 0 && deferredPayload > 0 && payloads.hasChain(payload))
    payloads.moveChain(payload, deferredPayload)
}

function offerToEach(frame: Frame, route: Route, first: number, event: OpenEvent): number {
  const later = frame.noteRowsAfter(first)
  let outcome = offerToMachine(frame, route, first, event)
  for (let i = 0; i < later; i++) {
    if (frame.laterRows[i] !== 0) outcome |= offerToMachine(frame, route, frame.laterRows[i], event)
  }
  return outcome
}

function offerToMachine(frame: Frame, route: Route, row: number, event: OpenEvent): number {
  const { cells } = frame.state
  const binding = route.bindingOf(cells[row + SLOT])
  if (binding === null) return 0
  const { store, programs } = binding
  const place = cells[row] - binding.first
  const program = place >= 0 && place < programs.length ? programs[place] : null
  if (binding.timerCell >= 0) cells[row + binding.timerCell] = 0
  frame.turnTo(store.slot, row)
  let outcome = TAKEN
  if (program !== null) takeProgram(frame, store, program, event)
  else outcome = chooseAndTake(frame, binding, event)
  if (store.hasAlways === true) settle(frame, store, event)
  return outcome
}

function chooseAndTake(frame: Frame, binding: Binding, event: OpenEvent): number {
  const { store } = binding
  const index = frame.state.cells[frame.row]
  if (index < ROOT || store.isFinishedRow(frame.row)) return 0
  if (binding.forced !== null) {
    force(frame, store, binding.forced, event)
    return 0
  }
  if (store.hasRegions) return offerToRegions(frame, binding, event)
  const transition = chooseInLane(frame, store, binding.handlers, index, event)
  if (transition === null) return 0
  if (transition.defers) defer(frame, store, transition.source, binding.channel, event)
  else takeOne(frame, store, transition, event)
  return transition.defers ? DEFERRED : TAKEN
}

function offerToRegions(frame: Frame, { store, handlers, channel }: Binding, event: OpenEvent): number {
  frame.chosenCount = 0
  chooseInRegions(frame, store, handlers, 0, event)
  if (frame.chosenCount === 0 || frame.abandoned) return 0
  // An event that one region defers waits for all, or the others would get it twice.
  for (let i = 0; i < frame.chosenCount; i++) {
    if (!frame.chosen[i].defers) continue
    defer(frame, store, frame.chosen[i].source, channel, event)
    return DEFERRED
  }
  takeChosen(frame, store, event)
  return TAKEN
}

/** A `goTo` exits only what is below the target's nearest active ancestor, and no other region. */
function force(frame: Frame, store: Store, target: State, event: OpenEvent): void {
  let scope = target.parent
  while (scope !== null && !store.isActive(frame.eid, scope)) scope = scope.parent
  if (scope === target.parent) scope = target.outside ?? scope
  takeOne(frame, store, forcedTransition(store.chart, target, scope), event)
}

/** Offers an event that nobody has taken to the rest of its chain, and is done with its payload. */
function passOn(rt: Runtime, channel: Channel, payload: number, event: OpenEvent, soFar: number): number {
  const { sim, frames } = rt
  const { payloads } = channel
  let outcome = soFar
  let holder: Frame | null = null
  while (outcome <= REACHED && holder === null && payloads.hasChain(payload)) {
    const member = payloads.nextMember(payload)
    const generation = payloads.nextMember(payload)
    if (!isAlive(sim, member, generation)) {
      sim.tracer?.skipped(member)
      continue
    }
    outcome = REACHED
    // A member in mid-transition keeps the payload for later.
    holder = frames.transitionOf(member)
    if (holder !== null) holder.hold(channel.index, member, generation, payload)
    else {
      const frame = frames.open(TRANSITION, member)
      outcome = offer(rt, frame, channel, payload, event)
      complete(rt, frame)
      frames.close()
    }
  }
  closePayload(rt.bus, channel)
  if (holder === null) payloads.release(payload)
  return outcome
}

/** Runs the events that wait in a transition frame, first raised first, and those that they raise. */
export function drain(rt: Runtime, frame: Frame): void {
  // However many already wait, such as a crowd's replies, they are no cycle.
  const firstWave = frame.waitingEnd
  while (frame.waitingAt < frame.waitingEnd) {
    const { waiting, waitingAt: at } = frame
    if (at < firstWave && frame.steps <= MAX_STEPS) frame.steps = 0
    frame.waitingAt = at + WAITING_WORDS
    if (waiting[at] === RECALL) recall(rt, frame)
    else resume(rt, frame, waiting, at)
  }
  frame.waitingAt = frame.waitingEnd = 0
  frame.freeRecalls = -1
}

/** Offers the earliest event that is no longer deferred to the machine that kept it, once no raised event waits. */
function recall(rt: Runtime, frame: Frame): void {
  const { eid, state } = frame
  frame.isRecallPending = false
  if (frame.waitingAt < frame.waitingEnd) {
    requestRecall(frame)
    return
  }
  for (let row = state.firstRowOf(eid); row !== 0; row = state.cells[row + NEXT_ROW]) {
    const store = rt.storeOfRow(row)
    const entry = findReleased(frame, store, row)
    if (entry === 0) continue
    const channel = frame.bus.channels[state.deferred.channelOf(entry)]
    const payload = state.deferred.payloadOf(entry)
    if (frame.freeRecalls < 0) frame.freeRecalls = countAllDeferred(rt, eid)
    if (frame.freeRecalls > 0 && frame.steps <= MAX_STEPS) {
      frame.freeRecalls--
      frame.steps = 0
    }
    if (++frame.steps > NEAR_LIMIT && !noteStep(frame, describeRaised(rt, eid, channel))) return
    removeDeferred(store, row, entry)
    offerAgain(rt, frame, store, row, channel, payload)
    requestRecall(frame)
    return
  }
}

function countAllDeferred(rt: Runtime, eid: number): number {
  let count = 0
  for (let row = rt.state.firstRowOf(eid); row !== 0; row = rt.state.cells[row + NEXT_ROW])
    count += countDeferred(rt.storeOfRow(row), row)
  return count
}

/** Offers an event that was deferred to that one machine, and then to what is left of its chain. */
export function offerAgain(
  rt: Runtime,
  frame: Frame,
  store: Store,
  row: number,
  channel: Channel,
  payload: number,
): void {
  const { sim, eid } = frame
  sim.tracer?.recalled(store, channel.index, eid, payload)
  const event = payload > 0 ? openPayload(frame.bus, channel, payload) : channel.bare
  const outcome = REACHED | offerToMachine(frame, rt.routeOf(channel), row, event)
  sim.tracer?.offered(eid, outcome !== REACHED)
  if (payload > 0) passOn(rt, channel, payload, event, outcome)
  sim.tracer?.delivered()
}

/** Runs the event that waited at this place of a frame's list, in its entity's transition frame. */
export function resume(rt: Runtime, frame: Frame, waiting: Int32Array, at: number): void {
  const { sim } = frame
  const channel = frame.bus.channels[waiting[at]]
  const eid = waiting[at + 1]
  const payload = waiting[at + 3]
  const isThere = frame.eid === eid && isAlive(sim, eid, waiting[at + 2])
  if (isThere && ++frame.steps > NEAR_LIMIT && !noteStep(frame, describeRaised(rt, eid, channel))) {
    rt.frames.overrun()
    if (payload > 0) channel.payloads.release(payload)
    return
  }
  const { tracer } = sim
  if (tracer !== null) tracer.resumed(channel.index, eid, payload)
  deliver(rt, isThere ? frame : rt.frames.open(TRANSITION, 0), channel, payload, false)
  if (!isThere) rt.frames.close()
  if (tracer !== null) tracer.delivered()
}

function describeRaised(rt: Runtime, eid: number, channel: Channel): string {
  const places = rt.routeOf(channel).all.flatMap(({ store }) => {
    const leaf = store.activeStates(eid).at(-1)
    return leaf ? [` in "${leaf.path}" of machine "${store.chart.id}"`] : []
  })
  return `${channel.local?.kind === 'goTo' ? 'goTo' : `"${channel.name}"`}${places.join(' and')}`
}
