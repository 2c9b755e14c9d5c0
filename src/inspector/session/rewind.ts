import { Keyframes } from '../../replay/keyframes.ts'
import { checksum, restore, snapshot } from '../../snapshot/index.ts'
import { errorText } from '../dom/format.ts'
import type { HistoryListener } from './probe.ts'
import type { Session } from './session.ts'

const BUDGET_BYTES = 64 * 1024 * 1024
/** After a snapshot, this many times its cost passes before the next. */
const REST_FACTOR = 30
/** How many ticks of a recording are replayed in one frame. */
const SEEK_TICKS = 200

const REPLACED = 'The recording is of a game that was replaced. Mount the inspector again, with the new one.'

/** The past that the viewer can go back to: any tick of the game's recording, or else snapshots taken here. */
export class Rewind implements HistoryListener {
  /** Whether the viewer wants snapshots of a large world too. */
  forced = false
  /** Why there is no rewinding, if it failed. */
  problem = ''

  private readonly session: Session
  /** Those up to the world's tick are always its own past. After a rewind, the later ones stay until it changes. */
  private readonly keyframes = new Keyframes(BUDGET_BYTES)
  /** The order in which this world's snapshots were taken, by anybody. */
  private readonly serials = new WeakMap<Uint8Array, number>()
  private saves = 0
  private restUntilMs = 0
  /** Whether the world has moved since the last keyframe was taken or restored. */
  private moved = true
  private isRestoring = false
  /** The checksum that a rewind left, until the world moves. */
  private rewoundTo: ReturnType<typeof checksum> | null = null
  private wantedTick: number | null = null

  constructor(session: Session) {
    this.session = session
    session.probe.history = this
  }

  get isOn(): boolean {
    const { options, isSmall } = this.session
    return this.problem === '' && (options.recording !== undefined || isSmall || this.forced)
  }

  get first(): number {
    return this.session.options.recording?.start ?? this.keyframes.first ?? this.session.sim.tick
  }

  get last(): number {
    const { options, sim } = this.session
    return options.recording?.end ?? Math.max(this.keyframes.last ?? 0, sim.tick)
  }

  /** Where the world is, or is on its way to. */
  get place(): number {
    return this.wantedTick ?? this.session.sim.tick
  }

  /** The first tick after `place` that it can go to. */
  get next(): number {
    return this.keyframes.after(this.place)?.tick ?? this.place + 1
  }

  /** Call it once a frame, which is always between two ticks. In a pause, each tick is kept. */
  update(): void {
    const { options, probe } = this.session
    if (options.recording) this.seek()
    else if (!this.isOn) this.dropAfter(-1)
    else if (this.moved && (probe.loop.paused || performance.now() >= this.restUntilMs)) this.capture()
  }

  /** Keeps the present, which the game may have changed between ticks. If it has, the later keyframes go. */
  capture(): void {
    const { world, sim, options } = this.session
    if (options.recording || !this.isOn || sim.busy > 0) return
    const startMs = performance.now()
    try {
      if (this.rewoundTo !== null && this.rewoundTo === checksum(world)) return
      this.dropAfter(sim.tick)
      this.keyframes.add(sim.tick, snapshot(world))
    } catch (error) {
      this.problem = errorText(error)
    }
    const endMs = performance.now()
    this.restUntilMs = endMs + REST_FACTOR * (endMs - startMs)
    this.moved = false
    this.rewoundTo = null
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
    this.capture()
    const keyframe = this.keyframes.before(Math.max(tick, this.first))
    if (keyframe === undefined || keyframe.tick === sim.tick) return
    this.isRestoring = true
    try {
      restore(world, keyframe.bytes)
    } finally {
      this.isRestoring = false
    }
    this.rewoundTo = checksum(world)
  }

  ticking(): void {
    this.dropAfter(this.session.sim.tick)
    this.moved = true
    this.rewoundTo = null
  }

  saved(bytes: Uint8Array): void {
    this.serials.set(bytes, ++this.saves)
  }

  /**
   * The game has rolled back, or loaded a save. Only the keyframes that were already the past when those bytes
   * were saved are still this game's, and none is if the bytes came from elsewhere.
   */
  restored(bytes: Uint8Array, isAnotherGame: boolean): void {
    if (this.isRestoring) return
    const { serials, session } = this
    const savedAt = isAnotherGame ? 0 : (serials.get(bytes) ?? 0)
    if (isAnotherGame && session.options.recording) {
      this.problem = REPLACED
      this.wantedTick = null
    }
    this.keyframes.drop((tick, kept) => tick > session.sim.tick || (serials.get(kept) ?? 0) > savedAt)
    if (savedAt === 0) session.trail = []
    this.moved = true
    this.rewoundTo = null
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

  private dropAfter(last: number): void {
    if ((this.keyframes.last ?? -1) > last) this.keyframes.drop((tick) => tick > last)
  }
}
