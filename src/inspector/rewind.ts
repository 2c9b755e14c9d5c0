import { restore, snapshot } from '../snapshot/index.ts'
import { errorText } from './format.ts'
import type { Session } from './session.ts'

const BUDGET_BYTES = 64 * 1024 * 1024
const MAX_KEYFRAMES = 3000
/** After a snapshot, this many times its cost passes before the next. */
const REST_FACTOR = 30
/** How many ticks of a recording are replayed in one frame. */
const SEEK_TICKS = 200

/** The past that the viewer can go back to: any tick of the game's recording, or else snapshots taken here. */
export class Rewind {
  /** Whether the viewer wants snapshots of a large world too. */
  forced = false
  /** Why there is no rewinding, if it failed. */
  problem = ''

  private readonly session: Session
  /** Ascending. After a rewind the later ones stay until the game moves on. */
  private keyframes: { readonly tick: number; readonly bytes: Uint8Array }[] = []
  private restUntilMs = 0
  /** The tick, and the count of restores, when this last looked. */
  private seenTick = -1
  private seenRestores = 0
  private wantedTick: number | null = null

  constructor(session: Session) {
    this.session = session
  }

  get isOn(): boolean {
    const { options, isSmall } = this.session
    return options.recording !== undefined || (this.problem === '' && (isSmall || this.forced))
  }

  get first(): number {
    return this.session.options.recording?.start ?? this.keyframes[0]?.tick ?? this.session.sim.tick
  }

  get last(): number {
    const { options, sim } = this.session
    return options.recording?.end ?? Math.max(this.keyframes.at(-1)?.tick ?? 0, sim.tick)
  }

  /** Where the world is, or is on its way to. */
  get place(): number {
    return this.wantedTick ?? this.session.sim.tick
  }

  /** Call it once a frame, which is always between two ticks. In a pause, each tick is kept. */
  update(): void {
    const { sim, options, probe, restores } = this.session
    if (options.recording) this.seek()
    else if (!this.isOn) this.keyframes = []
    else if (sim.tick !== this.seenTick || restores !== this.seenRestores) {
      this.dropFrom(sim.tick)
      if (probe.loop.paused || performance.now() >= this.restUntilMs) this.keep()
    }
  }

  /** Forgets the future, as the present has changed. */
  diverge(): void {
    this.dropFrom(this.session.sim.tick + 1)
    this.seenTick = -1
  }

  /** Goes to the newest moment kept that is not after this tick. */
  goTo(tick: number): void {
    const { world, sim, probe, options } = this.session
    probe.loop.paused = true
    if (options.recording) {
      this.wantedTick = Math.min(Math.max(tick, this.first), this.last)
      this.seek()
      return
    }
    if (!this.keyframes.some((keyframe) => keyframe.tick >= sim.tick)) this.keep()
    const keyframe = this.keyframes.findLast((each) => each.tick <= tick) ?? this.keyframes[0]
    if (keyframe === undefined || keyframe.tick === sim.tick) return
    restore(world, keyframe.bytes)
    this.seenTick = sim.tick
    this.seenRestores = this.session.restores
  }

  private seek(): void {
    const { options, probe } = this.session
    const tick = this.wantedTick
    if (tick === null) return
    this.wantedTick = null
    probe.replaying = true
    try {
      if (options.recording?.seek(tick, SEEK_TICKS) === false) this.wantedTick = tick
    } finally {
      probe.replaying = false
    }
  }

  private dropFrom(tick: number): void {
    while ((this.keyframes.at(-1)?.tick ?? -1) >= tick) this.keyframes.pop()
  }

  private keep(): void {
    const { world, sim, restores } = this.session
    const startMs = performance.now()
    try {
      this.keyframes.push({ tick: sim.tick, bytes: snapshot(world) })
    } catch (error) {
      this.problem = errorText(error)
    }
    const endMs = performance.now()
    this.restUntilMs = endMs + REST_FACTOR * (endMs - startMs)
    this.seenTick = sim.tick
    this.seenRestores = restores
    let bytes = this.keyframes.reduce((sum, keyframe) => sum + keyframe.bytes.length, 0)
    while (this.keyframes.length > MAX_KEYFRAMES || (bytes > BUDGET_BYTES && this.keyframes.length > 2)) {
      bytes -= this.keyframes.shift()?.bytes.length ?? 0
    }
  }
}
