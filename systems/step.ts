import type { World } from 'bitecs'
import { idleSimulation, throwIfOutermost } from '../src/world/calls.ts'
import { BitstateError, shown } from '../src/world/error.ts'
import { checkOptions } from '../src/world/options.ts'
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
  /**
   * The most real time that one call makes up for, so that a tab left in the background does not stall. By default
   * that is a second or, below 5 ticks a second, the time of 60 ticks.
   */
  maxMs?: number
}

/** Forgives float error, so that sixty frames of 1000 / 60 ms are sixty ticks. */
const SLACK_TICKS = 1e-9
const OPTIONS = ['tick', 'scale', 'maxMs']
/** Below this many ticks a second, a second is too short a limit: one frame may well last longer. */
const SLOW_RATE = 5

/** Runs the ticks that fit in the time since the last frame. Returns the fraction of a tick left over. */
export function advance<W extends World>(
  world: W,
  elapsedMs: number,
  options: AdvanceOptions<W> = {},
): number {
  const sim = idleSimulation(world, 'advance')
  checkOptions('advance', options, OPTIONS)
  const { tick = step, scale = 1, maxMs = sim.tickRate < SLOW_RATE ? 60_000 / sim.tickRate : 1000 } = options
  checkAmount('elapsedMs', elapsedMs, Number.MAX_VALUE)
  checkAmount('scale', scale, Number.MAX_VALUE)
  checkAmount('maxMs', maxMs, Number.POSITIVE_INFINITY)
  if (typeof tick !== 'function')
    throw new BitstateError(`advance: tick must be a function, but is ${shown(tick)}.`)
  const ticksInMs = (ms: number) => (ms * scale * sim.tickRate) / 1000
  const owed = sim.remainder + ticksInMs(Math.min(elapsedMs, maxMs))
  const ticks = scale === 0 ? 0 : Math.floor(owed + SLACK_TICKS)
  sim.remainder = owed - ticks
  sim.holding++
  let begun = 0
  let clock = sim.tick
  try {
    for (; begun < ticks; begun++) {
      clock = sim.tick
      if (sim.tracer?.mayTick() !== false) tick(world)
    }
  } catch (error) {
    // The next call runs the rest, and this tick again if it threw before the clock moved.
    sim.remainder += Math.min(ticks - begun - Number(sim.tick !== clock), Math.ceil(ticksInMs(maxMs)))
    throw error
  } finally {
    sim.holding--
    // A hook's error came before any that `tick` itself is throwing, so it is the one to pass on.
    throwIfOutermost(sim)
  }
  return sim.tracer?.paused ? 1 : Math.min(Math.max(sim.remainder, 0), 1)
}

function checkAmount(name: string, value: number, most: number): void {
  if (typeof value === 'number' && value >= 0 && value <= most) return
  throw new BitstateError(`advance: ${name} must be a number from 0 up, but is ${shown(value)}.`)
}
