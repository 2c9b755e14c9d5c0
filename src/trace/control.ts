import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { notAnEntity, requireEntity, simulationOf, subsystemOf } from '../world/simulation.ts'
import type { TraceEntry, TransitionEntry } from './entry.ts'
import type { TraceListener } from './log.ts'
import { Recorder } from './recorder.ts'

const DEFAULT_CAPACITY = 10_000
const MAX_CAPACITY = 10_000_000

/** A world's trace. It counts removals even while its recorder is detached. */
class Tracing implements Subsystem {
  readonly recorder: Recorder

  constructor(sim: Simulation) {
    this.recorder = new Recorder(sim)
  }

  forget(eid: number): void {
    this.recorder.log.forget(eid)
  }
}

export const recorderOf = (world: World): Recorder => subsystemOf(simulationOf(world), Tracing).recorder

/** The settings of `startTrace`. */
export interface TraceOptions {
  /** The live entities to trace; all by default. A later entity that takes one of these ids is not traced. */
  entities?: Iterable<number>
  /** How many entries are kept before the oldest go; 10,000 by default. */
  capacity?: number
}

/** Starts keeping what happens in a bounded buffer. Called again, it changes the settings and keeps the entries. */
export function startTrace(world: World, options: TraceOptions = {}): void {
  const sim = simulationOf(world)
  const refuse = (problem: string) => new BitstateError(`startTrace: ${problem}.`)
  checkOptions('startTrace', options, ['entities', 'capacity'])
  const { entities, capacity = DEFAULT_CAPACITY } = options
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_CAPACITY) {
    throw refuse(`capacity must be a whole number of entries from 1 to 10 million, but is ${shown(capacity)}`)
  }
  if (entities !== undefined && typeof entities?.[Symbol.iterator] !== 'function') {
    throw refuse(`entities must be a list of ids, but is ${shown(entities)}`)
  }
  const eids = entities && [...entities]
  for (const eid of eids ?? []) requireEntity(sim, eid, 'startTrace')

  const recorder = recorderOf(world)
  const { log } = recorder
  log.followed = eids ? new Map(eids.map((eid) => [eid, log.generationOf(eid)])) : null
  log.ring.resize(capacity)
  log.starts++
  recorder.attachIfNeeded()
}

/** Stops tracing and empties the buffer. Listeners go on. */
export function stopTrace(world: World): void {
  const recorder = recorderOf(world)
  recorder.log.ring.resize(0)
  recorder.attachIfNeeded()
}

/** The buffer's entries, oldest first, in a new array: all, or those of the entity that has this id, or had it last. */
export function getTrace(world: World, eid?: number): TraceEntry[] {
  const { log } = recorderOf(world)
  if (eid === undefined) return log.ring.list()
  if (!Number.isInteger(eid)) notAnEntity(eid, 'getTrace')
  const generation = log.latestGenerationOf(eid)
  return log.ring.list().filter((entry) => entry.entity === eid && entry.generation === generation)
}

function listen(world: World, call: string, given: unknown, listener: TraceListener): () => void {
  if (typeof given !== 'function') {
    throw new BitstateError(`${call}: the listener must be a function, but is ${shown(given)}.`)
  }
  const recorder = recorderOf(world)
  const { log } = recorder
  const added = { listener }
  log.listeners = [...log.listeners, added]
  recorder.attachIfNeeded()
  return () => {
    log.listeners = log.listeners.filter((other) => other !== added)
    recorder.attachIfNeeded()
  }
}

/**
 * Hears every entry for every entity, in order, with or without `startTrace`. It is called like a hook, once no
 * machine is in the middle of a step. Returns the way to stop.
 */
export const onTrace = <W extends World>(
  world: W,
  listener: (world: W, entry: TraceEntry) => void,
): (() => void) => listen(world, 'onTrace', listener, listener as TraceListener)

/** As `onTrace`, for the transitions that enter a state. Their entry actions have run by then. */
export const onTransition = <W extends World>(
  world: W,
  listener: (world: W, transition: TransitionEntry) => void,
): (() => void) =>
  listen(world, 'onTransition', listener, (_, entry) => {
    if (entry.kind === 'transition' && entry.entered.length > 0) listener(world, entry)
  })
