import type { Subsystem } from './subsystem.ts'

/** Forgives the float error of a scale such as 1 / 3. */
const SLACK_TICKS = 1e-7

/**
 * The time of one entity whose rate has been changed, in ticks that may be fractional. Deadlines are kept in this
 * time and never rounded, so that changing the rate any number of times loses nothing.
 */
export class Clock {
  scale = 1
  /** The world's tick at the last change, and the entity's time then. */
  tick: number
  time: number
  /** The channels of the timers that it has started, and when each ends. One that is not running is stale. */
  private readonly channels: number[] = []
  private readonly deadlines: number[] = []

  constructor(tick: number) {
    this.tick = this.time = tick
  }

  timeAt(tick: number): number {
    return this.time + (tick - this.tick) * this.scale
  }

  /** The first tick of the world on which its time has reached that; Infinity while it is frozen. */
  tickAt(time: number): number {
    const left = time - this.time - SLACK_TICKS
    const tick = left <= 0 ? this.tick : this.tick + Math.ceil(left / this.scale)
    return tick > Number.MAX_SAFE_INTEGER ? Number.POSITIVE_INFINITY : tick
  }

  setScale(tick: number, scale: number): void {
    this.time = this.timeAt(tick)
    this.tick = tick
    this.scale = scale
  }

  deadlineOf(channel: number): number {
    return this.deadlines[this.channels.indexOf(channel)]
  }

  setDeadline(channel: number, time: number): void {
    const place = this.channels.indexOf(channel)
    this.deadlines[place >= 0 ? place : this.channels.push(channel) - 1] = time
  }
}

/** The clocks of a world. An entity without one keeps the world's time. */
export class Clocks implements Subsystem {
  readonly byEntity = new Map<number, Clock>()

  of(eid: number): Clock | undefined {
    return this.byEntity.size === 0 ? undefined : this.byEntity.get(eid)
  }

  forget(eid: number): void {
    if (this.byEntity.size !== 0) this.byEntity.delete(eid)
  }
}
