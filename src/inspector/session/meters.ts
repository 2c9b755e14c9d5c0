import type { Transition } from '../../machine/compile/chart.ts'
import type { Store } from '../../machine/run/store.ts'

/** Seconds of game time over which a count fades to about a third. */
const MEMORY_SECONDS = 4

/** How busy each transition of one machine is. Rates are in game time, so they hold still in a pause. */
export class TransitionRates {
  readonly store: Store
  private readonly counts = new Map<Transition, { recent: number; total: number }>()
  private seconds = 0

  constructor(store: Store) {
    this.store = store
  }

  count(transition: Transition): void {
    const counted = this.counts.get(transition)
    if (counted === undefined) this.counts.set(transition, { recent: 1, total: 1 })
    else {
      counted.recent++
      counted.total++
    }
  }

  /** Call it once a tick, before that tick's transitions. */
  age(seconds: number): void {
    const kept = MEMORY_SECONDS / (MEMORY_SECONDS + seconds)
    this.seconds = this.seconds * kept + seconds
    for (const counted of this.counts.values()) counted.recent *= kept
  }

  /** Times a second. */
  rateOf(transition: Transition): number {
    return this.seconds === 0 ? 0 : (this.counts.get(transition)?.recent ?? 0) / this.seconds
  }

  totalOf(transition: Transition): number {
    return this.counts.get(transition)?.total ?? 0
  }
}

/** The wall time of each system, and of the game's own code between two systems of one tick. */
export class Stopwatch {
  /** In the order first seen. */
  readonly rows = new Map<string, { ms: number; calls: number; worstMs: number }>()
  ticks = 0
  private running = ''
  /** When the last system began or ended; NaN once the game has given way to the browser. */
  private sinceMs = Number.NaN

  begin(system: string): void {
    const now = performance.now()
    if (system === 'ClockSystem') this.ticks++
    if (Number.isNaN(this.sinceMs)) {
      queueMicrotask(() => {
        this.sinceMs = Number.NaN
      })
    } else if (system !== 'ClockSystem') this.add(GAME_CODE, now - this.sinceMs)
    this.running = system
    this.sinceMs = now
  }

  end(): void {
    if (this.running === '') return
    const now = performance.now()
    this.add(this.running, now - this.sinceMs)
    this.running = ''
    this.sinceMs = now
  }

  private add(name: string, ms: number): void {
    const row = this.rows.get(name) ?? { ms: 0, calls: 0, worstMs: 0 }
    row.ms += ms
    row.calls++
    row.worstMs = Math.max(row.worstMs, ms)
    this.rows.set(name, row)
  }
}

export const GAME_CODE = 'Game code between them'
