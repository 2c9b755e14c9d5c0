import type { World } from 'bitecs'
import { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { grown } from '../collections/columns.ts'
import { checkWorld, rosterOf, watchRemovals } from './bitecs.ts'
import { BitstateError, shown } from './error.ts'
import { watchNewComponents } from './new-components.ts'
import { checkOptions } from './options.ts'

const SIMULATION = Symbol('bitstate')
type Prepared = { [SIMULATION]?: Simulation }

/** The settings of `addSimulation`. */
export interface SimulationOptions {
  /** Decides every random draw. `7` and `'7'` are one seed, and leaving it out is a fixed seed too. */
  seed?: string | number
  /** Ticks a second; 60 by default. */
  tickRate?: number
  /** Gets each error of a hook or a limit, in place of the first one being thrown. */
  onError?: (error: BitstateError) => void
}

/** Prepares a bitecs 0.4 world, empty or not, for every other call. */
export function addSimulation(world: World, options: SimulationOptions = {}): void {
  checkWorld(world)
  checkOptions('addSimulation', options, ['seed', 'tickRate', 'onError'])
  const { seed = 'bitstate', tickRate = 60, onError } = options
  const refuse = (problem: string) => new BitstateError(`addSimulation: ${problem}.`)
  if ((world as Prepared)[SIMULATION]?.roster === rosterOf(world)) {
    throw refuse('this world already has a simulation. Call it once for each world')
  }
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    throw refuse(`seed must be a string or a finite number, but is ${shown(seed)}`)
  }
  if (!Number.isFinite(tickRate) || tickRate <= 0) {
    throw refuse(`tickRate must be a number of ticks a second above 0, but is ${shown(tickRate)}`)
  }
  if (onError !== undefined && typeof onError !== 'function') {
    throw refuse(`onError must be a function, but is ${shown(onError)}`)
  }
  const sim = new Simulation(world, String(seed), tickRate, onError)
  sim.roster = watchRemovals(world, (eid) => {
    if (eid < sim.generations.length) sim.generations[eid] = (sim.generations[eid] | 1) + 1
    if (eid >= sim.removals.length) sim.removals = grown(sim.removals, eid + 1)
    sim.removals[eid]++
    for (let i = 0; i < sim.subsystems.length; i++) sim.subsystems[i].forget(eid)
  })
  Object.defineProperty(world, SIMULATION, { value: sim, configurable: true })
  watchNewComponents(sim)
}

export function simulationOf(world: World): Simulation {
  return (world as Prepared | undefined)?.[SIMULATION] ?? unprepared()
}

function unprepared(): never {
  throw new BitstateError(
    'This world has no simulation. Pass the world as the first argument, after addSimulation(world).',
  )
}

/** The world's one part of this kind, made on first use. */
export function subsystemOf<P extends Subsystem>(sim: Simulation, Kind: new (sim: Simulation) => P): P {
  let part = sim.subsystemsByKind.get(Kind)
  if (part === undefined) {
    part = new Kind(sim)
    sim.subsystemsByKind.set(Kind, part)
    sim.subsystems.push(part)
  }
  return part as P
}

/** The generation of a live entity, as a signed word; 0 for anything else. */
export function generationOf(sim: Simulation, eid: number): number {
  const { generations } = sim
  const generation = typeof eid === 'number' && eid < generations.length ? generations[eid] | 0 : 0
  return (generation & 1) === 1 ? generation : registerEntity(sim, eid)
}

/** `generationOf` for an entity that is likely new. It is apart so that V8 does not inline it into each send. */
export function registerEntity(sim: Simulation, eid: number): number {
  if (!sim.roster?.has(eid)) return 0
  sim.generations = grown(sim.generations, eid + 1)
  sim.generations[eid] |= 1
  return sim.generations[eid] | 0
}

/** Whether the entity that had this id and generation still exists. */
export const isAlive = (sim: Simulation, eid: number, generation: number): boolean =>
  generation !== 0 && (sim.generations[eid] | 0) === generation

/** The generation of a live entity. `call` starts the error for anything else. */
export function requireEntity(sim: Simulation, eid: number, call: string): number {
  return generationOf(sim, eid) || notAnEntity(eid, call)
}

export function notAnEntity(eid: unknown, call: string): never {
  throw new BitstateError(
    Number.isInteger(eid)
      ? `${call}: entity ${eid} does not exist in this world. If it may have been removed, check entityExists first.`
      : `${call}: expected an entity id, but got ${shown(eid)}.`,
  )
}
