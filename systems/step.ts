import type { World } from 'bitecs'
import { idleSimulation, throwIfOutermost } from '../src/world/calls.ts'
import { BitstateError, shown } from '../src/world/error.ts'
import { ClockSystem } from './clock-system.ts'
import { EventQueueSystem } from './event-queue-system.ts'
import { StateSystem } from './state-system.ts'

/** One tick: `ClockSystem`, `EventQueueSystem`, `StateSystem`. A hook's error is thrown after all three. */
export function step(world: World): void {
  const sim = idleSimulation(world, 'step')
  sim.holding++
  try {
    ClockSystem(world)
    EventQueueSystem(world)
    StateSystem(world)
  } finally {
    sim.holding--
  }
  throwIfOutermost(sim)
}

/** The settings of `advance`. */
export interface AdvanceOptions<W extends World = World> {
  /** Runs one tick; `step` by default. */
  tick?: (world: W) => void
  /** Game time for each unit of real time. 0 pauses. */
  scale?: number
  /** The most real time that one call makes up for, so that a tab left in the background does not stall. */
  maxMs?: number
}

/** Forgives float error, so that sixty frames of 1000 / 60 ms are sixty ticks. */
const SLACK_TICKS = 1e-9

/** Runs the ticks that fit in the time since the last frame. Returns the fraction of a tick left over. */
export function advance<W extends World>(
  world: W,
  elapsedMs: number,
  options: AdvanceOptions<W> = {},
): number {
  const sim = idleSimulation(world, 'advance')
  const { tick = step, scale = 1, maxMs = 1000 } = options ?? {}
  for (const key in options) {
    if (key === 'tick' || key === 'scale' || key === 'maxMs') continue
    throw new BitstateError(`advance: "${key}" is not an option. Use tick, scale or maxMs.`)
  }
  checkAmount('elapsedMs', elapsedMs, Number.MAX_VALUE)
  checkAmount('scale', scale, Number.MAX_VALUE)
  checkAmount('maxMs', maxMs, Number.POSITIVE_INFINITY)
  if (typeof tick !== 'function')
    throw new BitstateError(`advance: tick must be a function, but is ${shown(tick)}.`)
  const owed = sim.remainder + (Math.min(elapsedMs, maxMs) * scale * sim.tickRate) / 1000
  const ticks = Math.floor(owed + SLACK_TICKS)
  sim.remainder = owed - ticks
  sim.holding++
  try {
    for (let i = 0; i < ticks; i++) if (sim.tracer?.mayTick() !== false) tick(world)
  } finally {
    sim.holding--
    // A hook's error came before any that `tick` itself is throwing, so it is the one to pass on.
    throwIfOutermost(sim)
  }
  return sim.tracer?.paused ? 1 : Math.max(sim.remainder, 0)
}

function checkAmount(name: string, value: number, most: number): void {
  if (typeof value === 'number' && value >= 0 && value <= most) return
  throw new BitstateError(`advance: ${name} must be a number from 0 up, but is ${shown(value)}.`)
}
