// The frame around a snapshot or a recording: magic number, version, length and integrity check.
import { BitstateError, shown } from '../../world/error.ts'
import { type DecodeCache, decode } from './decoder.ts'
import { Encoder } from './encoder.ts'
import { Hash } from './hash.ts'

export interface Format {
  readonly noun: string
  /** The first four bytes, as a little-endian word. */
  readonly magic: number
  readonly version: number
  /** The call that reads it. */
  readonly reader: string
}

/** "BSTS" and "BSTR". */
export const SNAPSHOT: Format = { noun: 'snapshot', magic: 0x53545342, version: 2, reader: 'restore' }
export const RECORDING: Format = { noun: 'recording', magic: 0x52545342, version: 2, reader: 'openRecording' }

const MAGIC = 0
const VERSION = 1
const LENGTH = 2
const CHECK = 3
const HEADER_WORDS = 5

export function writeFile(
  format: Format,
  contents: unknown,
  encoder = new Encoder(),
): Uint8Array<ArrayBuffer> {
  const words = encoder.encode(contents, HEADER_WORDS)
  const { low, high } = new Hash().alternately(words, HEADER_WORDS)
  words.set([format.magic, format.version, words.length, low, high])
  return new Uint8Array(words.buffer as ArrayBuffer)
}

/** What a file holds, and in which version of its format. */
export interface Opened {
  readonly version: number
  readonly contents: unknown
}

/** A number that tells a whole file from others, read from its integrity check. */
export function fingerprintOf(bytes: Uint8Array): number {
  let fingerprint = bytes[CHECK * 4] & 31
  for (let i = 1; i < 7; i++) fingerprint = fingerprint * 256 + bytes[CHECK * 4 + i]
  return fingerprint
}

/** The contents, with views of `bytes` for typed arrays, or of `cache` until its next use. `call` starts each error. */
export function readFile(format: Format, bytes: Uint8Array, call: string, cache?: DecodeCache): Opened {
  const { noun } = format
  const refuse = (problem: string): never => {
    throw new BitstateError(`${call}: ${problem}.`)
  }
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    refuse(`expected a ${noun} as a Uint8Array, but got ${shown(bytes)}`)
  }
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes)
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, Math.floor(bytes.length / 4))
  if (bytes.length === 0) refuse(`the ${noun} is empty`)
  if (words[MAGIC] !== format.magic) {
    const other = [SNAPSHOT, RECORDING].find(({ magic }) => magic === words[MAGIC])
    refuse(`this is not a bitstate ${noun}${other ? `, but a ${other.noun}. Use ${other.reader}` : ''}`)
  }
  if (words.length < HEADER_WORDS) refuse(`the ${noun} is cut short, at ${bytes.length} bytes`)
  const version = words[VERSION] >>> 0
  if (version > format.version) {
    refuse(
      `the ${noun} is of version ${version}, newer than ${format.version}, which this bitstate reads. Update it`,
    )
  }
  const damaged = (what: string) => refuse(`the ${noun} is damaged: ${what}`)
  if (version === 0) damaged('its version is 0')
  const length = (words[LENGTH] >>> 0) * 4
  if (bytes.length < length) refuse(`the ${noun} is cut short, at ${bytes.length} of ${length} bytes`)
  if (bytes.length > length) damaged(`it has ${bytes.length} bytes, and should have ${length}`)
  const { low, high } = new Hash().alternately(words, HEADER_WORDS)
  if (words[CHECK] !== low || words[CHECK + 1] !== high) damaged('it fails its integrity check')
  return { version, contents: decode(words, HEADER_WORDS, damaged, cache) }
}
