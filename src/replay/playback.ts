import type { World } from 'bitecs'
import { snapshot } from '../snapshot/snapshot.ts'
import { idleSimulation } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import { replayingOf } from '../world/replaying.ts'
import { simulationOf } from '../world/simulation.ts'
import { getTick } from '../world/time.ts'
import { DivergenceError, differingParts, takeCheck } from './divergence.ts'
import type { Input, Player } from './inputs.ts'
import { Keyframes } from './keyframes.ts'
import { type RecordingData, writeRecordingData } from './recording-data.ts'

/** Moves one world along one recording: it replays up to the recording's end, and records from there. */
export class Playback {
  readonly data: RecordingData
  readonly keyframes: Keyframes
  divergence: DivergenceError | null = null
  private readonly world: World
  private readonly runTick: (world: World) => void
  private readonly player: Player
  /** The last tick that has run, and the first input that has not been made since. */
  private now: number
  private nextInput = 0
  private isTicking = false
  private readonly keepsKeyframes: boolean

  /** The world must be at the recording's start. */
  constructor(
    world: World,
    data: RecordingData,
    runTick: (world: World) => void,
    player: Player,
    keyframeBytes: number,
  ) {
    this.world = world
    this.data = data
    this.runTick = runTick
    this.player = player
    this.keyframes = new Keyframes(keyframeBytes, 0)
    this.keepsKeyframes = keyframeBytes > 0
    this.now = data.start
  }

  /** Throws unless the world is between ticks, where the recording left it. */
  checkPlace(call: string): void {
    this.checkIdle(call)
    if (getTick(this.world) === this.now) return
    throw new BitstateError(
      `${call}: the recording is at tick ${this.now}, but its world is at ${getTick(this.world)}. Move a recorded ` +
        'world only with recording.step and recording.seek.',
    )
  }

  /** Keeps an input that has just been made. What the recording held from here on can no longer happen. */
  note(input: (tick: number) => Input): void {
    this.truncate()
    this.nextInput = this.data.inputs.push(input(this.now))
  }

  truncate(): void {
    const { data, now } = this
    data.inputs.length = this.nextInput
    // What follows is new play, whatever ran on these ticks before.
    replayingOf(simulationOf(this.world)).furthestTick = -1
    if (now === data.end) return
    data.end = now
    data.oldEnd = Math.min(data.oldEnd, now)
    for (const tick of data.checks.keys()) if (tick > now) data.checks.delete(tick)
    this.keyframes.drop((tick) => tick > now)
    if (this.divergence !== null && this.divergence.tick > now) this.divergence = null
  }

  step(): void {
    this.checkPlace('recording.step')
    const { inputs } = this.data
    while (inputs[this.nextInput]?.[0] === this.now) {
      try {
        this.player.play(inputs[this.nextInput++])
      } catch (cause) {
        this.diverge(['inputs'], { cause })
      }
    }
    const before = this.now
    const replaying = replayingOf(simulationOf(this.world))
    this.isTicking = true
    replaying.playsVersion1 = before < this.data.oldEnd
    try {
      this.runTick(this.world)
    } finally {
      this.isTicking = replaying.playsVersion1 = false
      // A hook's error is thrown once its tick has run, and that tick counts.
      if (getTick(this.world) === before + 1) this.arrive()
    }
    if (this.now > before) return
    throw new BitstateError(
      `A recording's tick function must move the clock on by one, but it went from ${before} to ` +
        `${getTick(this.world)}. Call step or ClockSystem in it once.`,
    )
  }

  seek(tick: number, maxTicks: number): boolean {
    this.checkIdle('recording.seek')
    const { start, end, inputs, snapshot } = this.data
    if (!Number.isInteger(tick) || tick < start || tick > end) {
      throw new BitstateError(
        `recording.seek: the tick must be from ${start} to ${end}, but is ${shown(tick)}.`,
      )
    }
    if (typeof maxTicks !== 'number' || !(maxTicks >= 1)) {
      throw new BitstateError(`recording.seek: maxTicks must be 1 or more, but is ${shown(maxTicks)}.`)
    }
    const { tick: keyTick, bytes: keyframe } = this.keyframes.before(tick) ?? { tick: start, bytes: snapshot }
    const isPast = this.now > tick || (this.now === tick && this.hasMadeInput())
    if (isPast || this.now < keyTick || getTick(this.world) !== this.now) {
      this.player.restore(keyframe)
      this.now = keyTick
      this.nextInput = inputs.findLastIndex(([made]) => made < keyTick) + 1
    }
    for (let ticks = 1; this.now < tick && ticks <= maxTicks; ticks++) this.step()
    return this.now === tick
  }

  /** With a check at the very end if the world is there, so that a replay's last ticks are checked too. */
  save(): Uint8Array<ArrayBuffer> {
    this.checkIdle('recording.save')
    const { data, now } = this
    if (now === data.end && now === getTick(this.world) && !this.hasMadeInput() && !data.checks.has(now)) {
      data.checks.set(now, takeCheck(this.world, data.parts, 'recording.save'))
    }
    return writeRecordingData(data)
  }

  /** Compares the world with the recording, if that has a check for this tick. */
  private verify(): void {
    const { checks, parts, oldEnd, oldParts } = this.data
    const recorded = checks.get(this.now)
    if (recorded === undefined || this.divergence !== null) return
    const check = takeCheck(this.world, parts, 'recording.step')
    const differing = differingParts(this.now <= oldEnd ? parts.slice(0, oldParts) : parts, recorded, check)
    if (differing.length > 0) this.diverge(differing)
  }

  private arrive(): void {
    const { data, keyframes } = this
    const now = ++this.now
    if (now <= data.end) this.verify()
    else {
      data.end = now
      if ((now - data.start) % data.checkEvery === 0) {
        data.checks.set(now, takeCheck(this.world, data.parts, 'recording.step'))
      }
    }
    const sinceKeyframe = now - (keyframes.before(now)?.tick ?? data.start)
    if (this.keepsKeyframes && sinceKeyframe >= Math.max(data.checkEvery, keyframes.gapTicks)) {
      keyframes.add(now, snapshot(this.world))
    }
  }

  /** Only the first is thrown, so that a viewer can play on. */
  private diverge(parts: readonly string[], options?: ErrorOptions): void {
    if (this.divergence !== null) return
    const limit = options ? this.now + 1 : this.now
    const agreedTick = [...this.data.checks.keys()].findLast((tick) => tick < limit) ?? -1
    this.divergence = new DivergenceError(this.now, agreedTick, parts, options)
    throw this.divergence
  }

  private hasMadeInput(): boolean {
    return this.data.inputs[this.nextInput - 1]?.[0] === this.now
  }

  private checkIdle(call: string): void {
    idleSimulation(this.world, call)
    if (this.isTicking)
      throw new BitstateError(`${call} cannot run inside the recording's own tick. Call it between steps.`)
  }
}
