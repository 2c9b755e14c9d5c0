import type { World } from 'bitecs'
import { advance, step } from 'bitstate'

const DEFAULT_SPEEDS = [0.25, 0.5, 1, 2, 4, 8]
/** Once a frame's ticks have taken this long, the rest are skipped: the scene slows and the page stays alive. */
const TICK_BUDGET_MS = 40
/** The share of a timing that the newest frame makes up. */
const SMOOTHING = 0.1

export interface Run {
  readonly world: World
  /** One tick of the simulation. `step(world)` by default. */
  tick?(): void
  /** Once a frame, paused or not. `alpha` is how far time is between the last two ticks: 1 while paused. */
  draw(alpha: number, elapsedMs: number): void
  /** The speeds on offer, as multiples of real time. Include 1. */
  readonly speeds?: readonly number[]
}

/** After each `run`, before each tick, after each `draw`, and on `changed`. */
type Moment = 'run' | 'tick' | 'draw' | 'change'

/** The fixed-step loop of one scene. */
export interface Loop {
  /** Starts running a world. A later call swaps it for another, as when a recording is opened. */
  run(run: Run): void
  readonly world: World | undefined
  on(moment: Moment, listener: () => void): void
  /** Call after changing the world between ticks, so that a rewind keeps the change. The kit's controls do. */
  changed(): void
  /** Setting it inside a tick stops the frame's other ticks. */
  paused: boolean
  speed: number
  readonly speeds: readonly number[]
  /** Pauses, and runs one tick in the next frame. */
  step(): void
  /** Smoothed JavaScript time of one tick, and of one frame's drawing. */
  readonly tickMs: number
  readonly drawMs: number
}

/** Wraps a handler of the viewer's input, which may change the world. */
export const asInput =
  <Args extends unknown[], Result>(loop: Loop, handle: (...args: Args) => Result) =>
  (...args: Args): Result => {
    const result = handle(...args)
    loop.changed()
    return result
  }

const smooth = (mean: number, sample: number) => (mean === 0 ? sample : mean + SMOOTHING * (sample - mean))

/** `frame` rethrows: an error in a tick pauses the loop, and one in `draw` ends drawing. */
export function createLoop(): Loop & { frame(elapsedMs: number): void } {
  const listeners: Record<Moment, (() => void)[]> = { run: [], tick: [], draw: [], change: [] }
  let current: Run | undefined
  let stepsWanted = 0
  let canDraw = true
  let frameStartMs = 0
  let ticks = 0

  function announce(moment: Moment): void {
    for (const listener of listeners[moment]) listener()
  }

  function tick(): void {
    if (!current) return
    announce('tick')
    if (current.tick) current.tick()
    else step(current.world)
    ticks++
  }

  function tickWithinBudget(): void {
    if (!loop.paused && (ticks === 0 || performance.now() - frameStartMs < TICK_BUDGET_MS)) tick()
  }

  /** Gives the fraction of a tick left over. */
  function simulate(elapsedMs: number): number {
    try {
      for (; stepsWanted > 0; stepsWanted--) tick()
      if (!current || loop.paused) return 1
      return advance(current.world, elapsedMs, { tick: tickWithinBudget, scale: loop.speed })
    } catch (error) {
      loop.paused = true
      stepsWanted = 0
      throw error
    }
  }

  const loop = {
    world: undefined as World | undefined,
    paused: false,
    speed: 1,
    speeds: DEFAULT_SPEEDS as readonly number[],
    tickMs: 0,
    drawMs: 0,
    run(run: Run) {
      current = run
      canDraw = true
      loop.world = run.world
      loop.speeds = run.speeds ?? DEFAULT_SPEEDS
      announce('run')
    },
    on(moment: Moment, listener: () => void) {
      listeners[moment].push(listener)
    },
    changed: () => announce('change'),
    step() {
      loop.paused = true
      stepsWanted++
    },
    frame(elapsedMs: number) {
      frameStartMs = performance.now()
      ticks = 0
      const alpha = simulate(elapsedMs)
      const tickedMs = performance.now()
      if (ticks > 0) loop.tickMs = smooth(loop.tickMs, (tickedMs - frameStartMs) / ticks)

      if (!canDraw) return
      canDraw = false
      current?.draw(loop.paused ? 1 : alpha, elapsedMs)
      announce('draw')
      canDraw = true
      loop.drawMs = smooth(loop.drawMs, performance.now() - tickedMs)
    },
  }
  return loop
}
