import type { World } from 'bitecs'
import { type Part, Simulation } from '../../components/simulation.ts'
import { grown } from '../collections/columns.ts'
import { checkWorld, rosterOf, watchRemovals } from './bitecs.ts'
import { BitstateError, shown } from './error.ts'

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
  const { seed = 'bitstate', tickRate = 60, onError, ...rest } = options ?? {}
  const refuse = (problem: string) => new BitstateError(`addSimulation: ${problem}.`)
  if ((world as Prepared)[SIMULATION]?.roster === rosterOf(world)) {
    throw refuse('this world already has a simulation. Call it once for each world')
  }
  for (const key in rest) throw refuse(`${shown(key)} is not an option. Use seed, tickRate or onError`)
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
    if (eid < sim.life.length) sim.life[eid] = (sim.life[eid] | 1) + 1
    if (eid < sim.briefLife.length) sim.briefLife[eid] = 0
    for (let i = 0; i < sim.parts.length; i++) sim.parts[i].forget(eid)
  })
  Object.defineProperty(world, SIMULATION, { value: sim, configurable: true })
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
export function partOf<P extends Part>(sim: Simulation, Kind: new (sim: Simulation) => P): P {
  let part = sim.partsByKind.get(Kind)
  if (part === undefined) {
    part = new Kind(sim)
    sim.partsByKind.set(Kind, part)
    sim.parts.push(part)
  }
  return part as P
}

/** The life stamp of a live entity, as a signed word; 0 for anything else. */
export function lifeOf(sim: Simulation, eid: number): number {
  const { briefLife } = sim
  const life = typeof eid === 'number' && eid < briefLife.length ? briefLife[eid] : 0
  return life > 0 ? life : meetEntity(sim, eid)
}

/** `lifeOf` for an entity that is likely new. Meeting a crowd through `lifeOf` would inline all this into each send. */
export function meetEntity(sim: Simulation, eid: number): number {
  const isKnown = typeof eid === 'number' && eid < sim.briefLife.length && (sim.life[eid] & 1) === 1
  if (!isKnown) {
    if (!sim.roster?.has(eid)) return 0
    sim.life = grown(sim.life, eid + 1)
    sim.briefLife = grown(sim.briefLife, eid + 1)
    sim.life[eid] |= 1
  }
  const life = sim.life[eid] | 0
  if (life >>> 8 === 0) sim.briefLife[eid] = life
  return life
}

/** Whether the entity that had this id and stamp still exists. */
export const isAlive = (sim: Simulation, eid: number, life: number): boolean =>
  life !== 0 && (sim.briefLife[eid] === life || (sim.life[eid] | 0) === life)

/** The life stamp of a live entity. `call` starts the error for anything else. */
export function requireEntity(sim: Simulation, eid: number, call: string): number {
  return lifeOf(sim, eid) || notAnEntity(eid, call)
}

export function notAnEntity(eid: unknown, call: string): never {
  throw new BitstateError(
    Number.isInteger(eid)
      ? `${call}: entity ${eid} does not exist in this world. If it may have been removed, check entityExists first.`
      : `${call}: expected an entity id, but got ${shown(eid)}.`,
  )
}
