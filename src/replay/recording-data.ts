// All that a recording stores, and its file; docs/snapshots.md has the format.
import { isCount } from '../snapshot/codec/checks.ts'
import { RECORDING, readFile, writeFile } from '../snapshot/codec/file.ts'
import { BitstateError } from '../world/error.ts'
import { type Input, isInput } from './inputs.ts'

export interface RecordingData {
  /** The host's own data, as JSON. */
  readonly meta: string
  readonly tickRate: number
  readonly start: number
  end: number
  readonly checkEvery: number
  /** The world at `start`. */
  readonly snapshot: Uint8Array
  /** In the order made. */
  readonly inputs: Input[]
  /** The names of the parts of the world that have been hashed. */
  readonly parts: string[]
  /** By tick, in ascending order: a word for each of the parts, or 0 while it is empty. */
  readonly checks: Map<number, Int32Array>
  /** The last tick that was recorded in version 1, or -1. Until then only the first `oldParts` were hashed. */
  oldEnd: number
  readonly oldParts: number
}

export function writeRecordingData(data: RecordingData): Uint8Array<ArrayBuffer> {
  const { meta, tickRate, start, end, checkEvery, snapshot, inputs, parts, checks, oldEnd, oldParts } = data
  return writeFile(RECORDING, [
    meta,
    tickRate,
    start,
    end,
    checkEvery,
    snapshot,
    inputs,
    parts,
    [...checks],
    oldEnd,
    oldParts,
  ])
}

/** Its typed arrays are views of `bytes`. */
export function readRecordingData(bytes: Uint8Array, call: string): RecordingData {
  const { version, contents } = readFile(RECORDING, bytes, call)
  const require = (condition: boolean, what: string): void => {
    if (!condition) throw new BitstateError(`${call}: the recording is damaged, in its ${what}.`)
  }
  const [meta, tickRate, start, end, checkEvery, snapshot, inputs, parts, checks, ...old] = Array.isArray(
    contents,
  )
    ? contents
    : []
  require(typeof meta === 'string' && isJson(meta), 'meta')
  require(typeof tickRate === 'number' &&
    tickRate > 0 &&
    isCount(start) &&
    isCount(end) &&
    start <= end, 'clock')
  require(snapshot instanceof Uint8Array, 'snapshot')
  const isInOrder = (items: [number][]) =>
    items.every(([tick], i) => isCount(tick) && tick >= (i === 0 ? start : items[i - 1][0]) && tick <= end)
  require(Array.isArray(inputs) && inputs.every(isInput) && isInOrder(inputs as never), 'inputs')
  require(Array.isArray(parts) && parts.every((part) => typeof part === 'string'), 'checksums')
  const isCheck = (check: unknown) => Array.isArray(check) && check[1] instanceof Int32Array
  require(Array.isArray(checks) && checks.every(isCheck) && isInOrder(checks), 'checksums')
  // Every stretch of ticks has its check, so a small file cannot claim an endless run.
  require(isCount(checkEvery) &&
    checkEvery > 0 &&
    checks.length > (end - start) / checkEvery - 1, 'checksums')
  const [oldEnd, oldParts] = version === 1 ? [end, parts.length] : old
  require((oldEnd === -1 || isCount(oldEnd)) && isCount(oldParts), 'checksums')
  return {
    meta,
    tickRate,
    start,
    end,
    checkEvery,
    snapshot,
    inputs,
    parts,
    checks: new Map(checks),
    oldEnd,
    oldParts,
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
