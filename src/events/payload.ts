import { getRelationTargets, isRelation, type Relation, type World } from 'bitecs'
import { CHAIN_END, FROM } from '../../components/event-queue/payloads.ts'
import type { Simulation } from '../../components/simulation.ts'
import { wrapped } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import { generationOf, isAlive, notAnEntity } from '../world/simulation.ts'
import type { EventBus } from './bus.ts'
import type { Channel, Field, OpenEvent } from './channel.ts'

/** Who is next in a chain of responsibility: a relation's target, or what a function returns (0 for nobody). */
export type Via<W extends World = World> = Relation<unknown> | ((world: W, eid: number) => number)

/** Checks and copies an event's contents. Returns the payload, which is 0 if there is nothing to keep. */
export function writePayload(sim: Simulation, channel: Channel, data: unknown, from: number, call: string) {
  return from === 0 && channel.hasFields === false ? 0 : fillPayload(sim, channel, data, from, call)
}

/** As `writePayload`, but never 0. */
export function fillPayload(
  sim: Simulation,
  channel: Channel,
  data: unknown,
  from: number,
  call: string,
): number {
  const fromGeneration =
    from === 0 ? 0 : generationOf(sim, from) || notAnEntity(from, `${call} "${channel.name}", from`)
  const { payloads, fields } = channel
  const payload = payloads.take()
  const numbers = payloads.numbers
  const at = payload * payloads.stride
  numbers[at + FROM] = from
  numbers[at + FROM + 1] = fromGeneration
  for (let i = 0; i < fields.length; i++) {
    const { name, kind, offset } = fields[i]
    const value = (data as Record<string, unknown> | undefined)?.[name]
    if (kind === 'number' && typeof value === 'number') numbers[at + offset] = value
    else if (kind === 'boolean' && typeof value === 'boolean') numbers[at + offset] = value ? 1 : 0
    else if (kind === 'string' && typeof value === 'string') {
      payloads.texts[payload * payloads.textStride + offset] = value
    } else if (
      kind === 'entity' &&
      typeof value === 'number' &&
      (value === 0 || generationOf(sim, value) !== 0)
    ) {
      numbers[at + offset] = value
      numbers[at + offset + 1] = value === 0 ? 0 : generationOf(sim, value)
    } else {
      payloads.release(payload)
      badField(`${call} "${channel.name}"`, fields[i], value)
    }
  }
  return payload
}

function badField(call: string, { name, kind }: Field, value: unknown): never {
  if (kind === 'entity' && value !== undefined) notAnEntity(value, `${call}, data.${name}`)
  const found = value === undefined ? 'missing' : shown(value)
  throw new BitstateError(
    `${call}: data.${name} must be ${kind === 'entity' ? 'an' : 'a'} ${kind}, but is ${found}.`,
  )
}

/** As `writePayload`, and resolves who follows `eid` in the chain. A cycle ends where it closes. */
export function writeChainedPayload(
  sim: Simulation,
  channel: Channel,
  data: unknown,
  from: number,
  eid: number,
  via: Via<never>,
  call: string,
): number {
  if (typeof via !== 'function') {
    throw new BitstateError(`${call}: via must be a relation or (world, eid) => next, but is ${shown(via)}.`)
  }
  const payloads = channel.payloads
  const payload = fillPayload(sim, channel, data, from, call)
  const chain = payloads.chains.get(payload) ?? []
  payloads.chains.set(payload, chain)
  let end = 0
  let seen: Set<number> | undefined
  try {
    for (
      let next = eid && follower(sim, via, eid);
      next !== 0 && next !== eid;
      next = follower(sim, via, next)
    ) {
      const generation = generationOf(sim, next)
      if (generation === 0 && Number.isInteger(next) && next > 0) break
      if (generation === 0) notAnEntity(next, `${call} "${channel.name}", via (return 0 for nobody)`)
      if (end === SHORT_CHAIN_WORDS) seen = new Set(chain.filter((_, i) => i < end && i % 2 === 0))
      if (seen ? seen.has(next) : hasMember(chain, end, next)) break
      seen?.add(next)
      chain[end++] = next
      chain[end++] = generation
    }
  } catch (cause) {
    payloads.release(payload)
    throw cause instanceof BitstateError ? cause : wrapped(`${call} "${channel.name}": via`, cause)
  }
  payloads.numbers[payload * payloads.stride + CHAIN_END] = end
  return payload
}

/** Up to here a chain is searched for repeats in place, with nothing allocated. */
const SHORT_CHAIN_WORDS = 64

function hasMember(chain: readonly number[], end: number, eid: number): boolean {
  for (let i = 0; i < end; i += 2) if (chain[i] === eid) return true
  return false
}

/** Of several targets the lowest id is next, because bitecs lists them in an order that depends on the past. */
function follower(sim: Simulation, via: Via<never>, eid: number): number {
  if (!isRelation(via)) return (via as (world: World, eid: number) => number)(sim.world, eid)
  let lowest = 0
  for (const target of getRelationTargets(sim.world, eid, via as Relation<unknown>)) {
    if (typeof target === 'number' && (lowest === 0 || target < lowest)) lowest = target
  }
  return lowest
}

/** The event that hooks see for a payload above 0. Calls nest, and each ends with `closePayload`. */
export function openPayload(bus: EventBus, channel: Channel, payload: number): OpenEvent {
  if (channel.opened === channel.events.length) channel.events.push(channel.newEvent())
  const event = channel.events[channel.opened++]
  bus.open[bus.openCount++] = channel
  readPayload(bus.sim, channel, payload, event)
  return event
}

export function closePayload(bus: EventBus, channel: Channel): void {
  channel.opened--
  bus.openCount--
}

function readPayload(sim: Simulation, channel: Channel, payload: number, into: OpenEvent): void {
  const { payloads, fields } = channel
  const numbers = payloads.numbers
  const at = payload * payloads.stride
  into.from = entityAt(sim, numbers, at + FROM)
  for (let i = 0; i < fields.length; i++) {
    const { name, kind, offset } = fields[i]
    if (kind === 'number') into.data[name] = numbers[at + offset]
    else if (kind === 'entity') into.data[name] = entityAt(sim, numbers, at + offset)
    else if (kind === 'boolean') into.data[name] = numbers[at + offset] === 1
    else into.data[name] = payloads.texts[payload * payloads.textStride + offset]
  }
}

function entityAt(sim: Simulation, numbers: Float64Array, at: number): number {
  const eid = numbers[at] | 0
  return isAlive(sim, eid, numbers[at + 1] | 0) ? eid : 0
}
