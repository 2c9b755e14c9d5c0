import type { World } from 'bitecs'
import type { EventDefinition, Fields } from '../events/define.ts'
import type { WithData } from '../events/send.ts'
import type { RestoreOptions } from '../snapshot/restore.ts'
import type { DivergenceError } from './divergence.ts'

/** What a recording's bytes say of it. */
export interface RecordingInfo {
  /** The host's own data; null if it gave none. */
  readonly meta: unknown
  /** The first and last ticks that can be sought. */
  readonly start: number
  readonly end: number
  /** Ticks a second. */
  readonly tickRate: number
}

interface PlayOptions<W> {
  /** Runs one whole tick, and moves the clock on by one: `step`, if the host has no systems of its own. */
  tick: (world: W) => void
  /** The memory that keyframes may take; 32 MB by default. With less, a seek replays more ticks. */
  keyframeBytes?: number
}

/** The settings of `startRecording`. */
export interface StartRecordingOptions<W extends World = World> extends PlayOptions<W> {
  /** Plain JSON to keep with it, such as what is needed to prepare its world. */
  meta?: unknown
  /** Ticks between checksums; a second's worth by default. With 1, a divergence is found on its very tick. */
  checkEvery?: number
}

/** The settings of `openRecording`. `machines`, `trees` and `reviveAll` are as for `restore`. */
export interface OpenRecordingOptions<W extends World = World>
  extends PlayOptions<W>,
    Pick<RestoreOptions, 'machines' | 'trees' | 'reviveAll'> {}

type Posting = { from?: number; delay?: number; priority?: number }

/**
 * A world's run: a snapshot, the inputs since, and checksums. An input acts at once and is kept; made before
 * `end`, it first drops the future. No method needs `this`.
 */
export interface Recording extends RecordingInfo {
  /** The first difference that a replay has found, which `step` or `seek` also threw. */
  readonly divergence: DivergenceError | null
  /** The memory that its keyframes take now. */
  readonly keyframeBytes: number
  /** Runs one tick. Before `end` it replays, with the recorded inputs; at `end` it records. */
  step(): void
  /** `send` as an input. */
  send<F extends Fields>(
    eid: number,
    event: EventDefinition<string, F>,
    ...options: NoInfer<WithData<F, Posting>>
  ): number
  /** `publish` as an input. */
  publish<F extends Fields>(
    event: EventDefinition<string, F>,
    ...options: NoInfer<WithData<F, Posting>>
  ): number
  /** `cancel` as an input. */
  cancel(handle: number): boolean
  /** Keeps the whole world as an input. Call it after changing the world in any other way between ticks. */
  capture(): void
  /**
   * Puts the world as that tick left it, before the inputs that followed. It runs at most `maxTicks` ticks and
   * returns whether it arrived, so that a long seek can be spread over frames.
   */
  seek(tick: number, maxTicks?: number): boolean
  /** Drops all that comes after the present, so that `step` records from here. */
  truncate(): void
  /** The versioned bytes that `openRecording` and `readRecording` take. */
  save(): Uint8Array<ArrayBuffer>
}
