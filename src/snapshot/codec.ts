// Plain data as 32-bit words; docs/snapshots.md has the format. Typed arrays are aligned, so that writing one
// is a bulk copy and reading one is a view.
import { BitstateError } from '../world/error.ts'
import { COLUMN_KINDS, type Column, kindOf, viewOf } from './column-kinds.ts'

/** A value starts with one word: its tag in the low bits, and a count above them. */
const TAG_BITS = 5
const MAX_COUNT = 0x7ffffff
const CONSTANT = 0
const WHOLE = 1
const DOUBLE = 2
const NARROW_TEXT = 3
const WIDE_TEXT = 4
const BIGINT = 5
const LIST = 6
const RECORD = 7
const FIRST_COLUMN = 8
const CONSTANTS = [undefined, null, false, true]
/** How deep lists and records may nest in a file. */
const MAX_DEPTH = 64
/** Characters given to one call of `fromCharCode`, well within any engine's limit on arguments. */
const TEXT_PIECE = 4096
/** Up to this many characters, one at a time is quicker. */
const SHORT_TEXT = 12

const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)

const isWhole = (value: number): boolean => (value & MAX_COUNT) === value && !Object.is(value, -0)
const wordsFor = (bytes: number): number => Math.ceil(bytes / 4)

/** Bytes a character. */
function widthOf(text: string): number {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0xff) return 2
  return 1
}

/** Where a value that starts at word `at` ends. */
function endOf(value: unknown, at: number): number {
  if (typeof value === 'number') return at + (isWhole(value) ? 1 : 3)
  if (typeof value === 'string') return at + 1 + wordsFor(value.length * widthOf(value))
  if (typeof value === 'bigint') return endOf(String(value), at + 1)
  if (typeof value !== 'object' || value === null) return at + 1
  if (ArrayBuffer.isView(value)) return at + 2 - (at & 1) + wordsFor(value.byteLength)
  let end = at + 1
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) end = endOf(value[i], end)
  else for (const key of Object.keys(value)) end = endOf(value[key as keyof object], endOf(key, end))
  return end
}

class Writer {
  readonly words: Int32Array
  private readonly views: (Column | undefined)[] = []
  private at: number

  constructor(words: Int32Array, at: number) {
    this.words = words
    this.at = at
  }

  value(value: unknown): void {
    if (typeof value === 'number') this.number(value)
    else if (typeof value === 'string') this.text(value)
    else if (typeof value === 'bigint') {
      this.head(BIGINT, 0)
      this.text(String(value))
    } else if (typeof value !== 'object' || value === null)
      this.head(CONSTANT, CONSTANTS.indexOf(value as null))
    else if (ArrayBuffer.isView(value)) this.column(value as Column)
    else if (Array.isArray(value)) {
      this.head(LIST, value.length)
      for (let i = 0; i < value.length; i++) this.value(value[i])
    } else {
      const keys = Object.keys(value)
      this.head(RECORD, keys.length)
      for (const key of keys) {
        this.text(key)
        this.value(value[key as keyof object])
      }
    }
  }

  private head(tag: number, count: number): void {
    if (count > MAX_COUNT) {
      throw new BitstateError(
        `An array or a text of ${count} items is too long to save. The most is ${MAX_COUNT}.`,
      )
    }
    this.words[this.at++] = tag | (count << TAG_BITS)
  }

  private number(value: number): void {
    if (isWhole(value)) this.head(WHOLE, value)
    else {
      this.head(DOUBLE, 0)
      double[0] = value
      this.words[this.at++] = halves[0]
      this.words[this.at++] = halves[1]
    }
  }

  private text(text: string): void {
    const width = widthOf(text)
    this.head(width === 2 ? WIDE_TEXT : NARROW_TEXT, text.length)
    const units = this.view(COLUMN_KINDS.indexOf(width === 2 ? Uint16Array : Uint8Array))
    const start = (this.at * 4) / width
    for (let i = 0; i < text.length; i++) units[start + i] = text.charCodeAt(i)
    this.at += wordsFor(text.length * width)
  }

  private column(column: Column): void {
    const kind = kindOf(column)
    this.head(FIRST_COLUMN + kind, column.length)
    this.at += this.at & 1
    this.view(kind).set(column, (this.at * 4) / column.BYTES_PER_ELEMENT)
    this.at += wordsFor(column.byteLength)
  }

  private view(kind: number): Column {
    const { buffer, byteLength } = this.words
    this.views[kind] ??= viewOf(
      kind,
      buffer,
      0,
      Math.floor(byteLength / COLUMN_KINDS[kind].BYTES_PER_ELEMENT),
    )
    return this.views[kind]
  }
}

/** Writes `value` after `start` empty words. It must be plain data, with no cycle. */
export function encode(value: unknown, start: number): Int32Array {
  const writer = new Writer(new Int32Array(endOf(value, start)), start)
  writer.value(value)
  return writer.words
}

class Reader {
  at: number
  private readonly words: Int32Array
  private readonly buffer: ArrayBufferLike
  private readonly offset: number
  private readonly fail: (what: string) => never

  constructor(words: Int32Array, at: number, fail: (what: string) => never) {
    this.words = words
    this.buffer = words.buffer
    this.offset = words.byteOffset
    this.at = at
    this.fail = fail
  }

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) this.fail('its values nest too deep')
    const head = this.words[this.take(1)]
    const tag = head & ((1 << TAG_BITS) - 1)
    const count = head >>> TAG_BITS
    if (tag === WHOLE) return count
    if (tag === DOUBLE) {
      const at = this.take(2)
      halves[0] = this.words[at]
      halves[1] = this.words[at + 1]
      return double[0]
    }
    if (tag === NARROW_TEXT || tag === WIDE_TEXT) return this.text(count, tag === WIDE_TEXT ? 2 : 1)
    if (tag === LIST) {
      const list = []
      for (let i = 0; i < count; i++) list.push(this.value(depth + 1))
      return list
    }
    if (tag === RECORD) return this.record(count, depth)
    if (tag === CONSTANT && count < CONSTANTS.length) return CONSTANTS[count]
    if (tag === BIGINT) {
      const digits = this.value(depth + 1)
      if (typeof digits === 'string' && /^-?\d+$/.test(digits)) return BigInt(digits)
    }
    const kind = tag - FIRST_COLUMN
    if (kind < 0 || kind >= COLUMN_KINDS.length) this.fail('it holds a value of no known kind')
    this.at += this.at & 1
    const at = this.take(wordsFor(count * COLUMN_KINDS[kind].BYTES_PER_ELEMENT))
    return viewOf(kind, this.buffer, this.offset + at * 4, count)
  }

  private take(words: number): number {
    if (this.at + words > this.words.length) this.fail('a value runs past its end')
    this.at += words
    return this.at - words
  }

  private text(length: number, width: number): string {
    const start = this.offset + this.take(wordsFor(length * width)) * 4
    if (length <= SHORT_TEXT && width === 1) return this.shortText((start - this.offset) >> 2, length)
    const Units = width === 2 ? Uint16Array : Uint8Array
    let text = ''
    for (let i = 0; i < length; i += TEXT_PIECE) {
      const piece = new Units(this.buffer as ArrayBuffer, start + i * width, Math.min(TEXT_PIECE, length - i))
      text += String.fromCharCode.apply(null, piece as unknown as number[])
    }
    return text
  }

  private shortText(at: number, length: number): string {
    let text = ''
    for (let i = 0; i < length; i++) {
      text += String.fromCharCode((this.words[at + (i >> 2)] >>> ((i & 3) << 3)) & 0xff)
    }
    return text
  }

  private record(count: number, depth: number): object {
    const entries: [string, unknown][] = []
    for (let i = 0; i < count; i++) {
      const key = this.value(depth + 1)
      if (typeof key !== 'string') this.fail('a key is not text')
      entries.push([key, this.value(depth + 1)])
    }
    return Object.fromEntries(entries)
  }
}

/** The value that fills `words` from `start` on. Its typed arrays are views of `words`, which is 8-byte aligned. */
export function decode(words: Int32Array, start: number, fail: (what: string) => never): unknown {
  const reader = new Reader(words, start, fail)
  const value = reader.value(0)
  if (reader.at !== words.length) fail('something follows its last value')
  return value
}
