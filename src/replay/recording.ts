import type { World } from 'bitecs'
import type { EventDefinition } from '../events/define.ts'
import { type AnyOptions, cancel, publish, send } from '../events/send.ts'
import { restore } from '../snapshot/restore.ts'
import { snapshot } from '../snapshot/snapshot.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { getTick, getTickRate } from '../world/time.ts'
import { takeCheck } from './divergence.ts'
import { Player, postedOf } from './inputs.ts'
import { Playback } from './playback.ts'
import { type RecordingData, readRecordingData } from './recording-data.ts'
import type { OpenRecordingOptions, Recording, RecordingInfo, StartRecordingOptions } from './types.ts'

const KEYFRAME_BYTES = 32 * 1024 * 1024

function refuse(call: string, rule: string, value: unknown): never {
  throw new BitstateError(`${call}: ${rule}, but is ${shown(value)}.`)
}

/** Checks the options that both calls take, and that there are none but those and `others`. */
function readOptions<W extends World>(
  call: string,
  options: OpenRecordingOptions<W>,
  others: readonly string[],
) {
  checkOptions(call, options, ['tick', 'keyframeBytes', ...others])
  const { tick, keyframeBytes = KEYFRAME_BYTES } = options
  if (typeof tick !== 'function')
    refuse(call, 'tick must be the function that runs one tick, such as step', tick)
  if (typeof keyframeBytes !== 'number' || !(keyframeBytes >= 0)) {
    refuse(call, 'keyframeBytes must be 0 or more', keyframeBytes)
  }
  return { tick: tick as (world: World) => void, keyframeBytes }
}

function jsonOf(meta: unknown): string {
  try {
    return JSON.stringify(meta) ?? 'null'
  } catch (cause) {
    throw new BitstateError(`startRecording: meta must be plain JSON. ${(cause as Error).message}`, { cause })
  }
}

/** Starts to record a world from its present tick. From then on, move it only through the recording. */
export function startRecording<W extends World>(world: W, options: StartRecordingOptions<W>): Recording {
  const call = 'startRecording'
  const { tick, keyframeBytes } = readOptions(call, options, ['meta', 'checkEvery'])
  const tickRate = getTickRate(world)
  const { meta, checkEvery = Math.ceil(tickRate) } = options
  if (!Number.isSafeInteger(checkEvery) || checkEvery < 1)
    refuse(call, 'checkEvery must be 1 or more ticks', checkEvery)
  const start = getTick(world)
  const parts: string[] = []
  const checks = new Map([[start, takeCheck(world, parts, call)]])
  const data: RecordingData = {
    meta: jsonOf(meta),
    tickRate,
    start,
    end: start,
    checkEvery,
    snapshot: snapshot(world),
    inputs: [],
    parts,
    checks,
    oldEnd: -1,
    oldParts: 0,
  }
  return recordingOn(world, new Playback(world, data, tick, new Player(world, {}), keyframeBytes))
}

/** What a saved recording says of itself. It needs no world, so its `meta` can say which one to prepare. */
export function readRecording(bytes: Uint8Array): RecordingInfo {
  const { meta, start, end, tickRate } = readRecordingData(bytes, 'readRecording')
  return { meta: JSON.parse(meta), start, end, tickRate }
}

/** Restores a saved recording's first tick into a prepared world, ready to replay, seek, or record on. */
export function openRecording<W extends World>(
  world: W,
  bytes: Uint8Array,
  options: OpenRecordingOptions<W>,
): Recording {
  const call = 'openRecording'
  const { tick, keyframeBytes } = readOptions(call, options, ['machines', 'trees', 'reviveAll'])
  // The recording keeps views of what it reads, and the host may use its buffer again.
  const data = readRecordingData(ArrayBuffer.isView(bytes) ? new Uint8Array(bytes) : bytes, call)
  const { machines, trees, reviveAll } = options
  restore(world, data.snapshot, { machines, trees, reviveAll })
  const player = new Player(world, { machines, trees })
  return recordingOn(world, new Playback(world, data, tick, player, keyframeBytes))
}

function recordingOn(world: World, playback: Playback): Recording {
  const { data } = playback
  const checkPosting = (call: string, options?: AnyOptions) => {
    playback.checkPlace(call)
    if (options?.via === undefined) return
    throw new BitstateError(`${call} cannot keep a via. Send it yourself, and then call recording.capture().`)
  }
  return {
    meta: JSON.parse(data.meta),
    tickRate: data.tickRate,
    start: data.start,
    get end() {
      return data.end
    },
    get divergence() {
      return playback.divergence
    },
    get keyframeBytes() {
      return playback.keyframes.bytes
    },
    step: () => playback.step(),
    seek: (tick, maxTicks = Number.POSITIVE_INFINITY) => playback.seek(tick, maxTicks),
    save: () => playback.save(),
    send(eid: number, event: EventDefinition, options?: AnyOptions) {
      checkPosting('recording.send', options)
      const handle = send(world, eid, event, options as object)
      playback.note((tick) => [tick, 'send', eid, postedOf(event, options)])
      return handle
    },
    publish(event: EventDefinition, options?: AnyOptions) {
      checkPosting('recording.publish', options)
      const handle = publish(world, event, options as object)
      playback.note((tick) => [tick, 'publish', postedOf(event, options)])
      return handle
    },
    cancel(handle) {
      playback.checkPlace('recording.cancel')
      const wasPending = cancel(world, handle)
      if (wasPending) playback.note((tick) => [tick, 'cancel', handle])
      return wasPending
    },
    capture() {
      playback.checkPlace('recording.capture')
      const bytes = snapshot(world)
      playback.note((tick) => [tick, 'capture', bytes])
    },
    truncate() {
      playback.checkPlace('recording.truncate')
      playback.truncate()
    },
  }
}
