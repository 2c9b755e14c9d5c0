import { COLUMN_KINDS, type Column, ITEM_BYTES, viewOf } from './column-kinds.ts'
import {
  BIGINT,
  CONSTANT,
  CONSTANTS,
  DOUBLE,
  FIRST_COLUMN,
  isWorthKnowing,
  type KnownText,
  knownText,
  LINK,
  LIST,
  Link,
  MAP,
  NARROW_TEXT,
  RECORD,
  SET,
  TAG_BITS,
  WHOLE,
  WIDE_TEXT,
  wordsFor,
} from './encoding.ts'

/** How deep lists and records may nest in a file. */
const MAX_DEPTH = 64
/** Characters given to one call of `fromCharCode`, well within any engine's limit on arguments. */
const TEXT_PIECE = 4096
/** Up to this many characters, one at a time is quicker. */
const SHORT_TEXT = 12
/** Up to this many words, copying a file costs less than making new views of it. */
const SMALL_FILE_WORDS = 1 << 15

const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)

/** What a decoder can use again from the files before, by the place of each text and column in its file. */
export class DecodeCache {
  readonly texts: (KnownText | undefined)[] = []
  /** The latest small file, and views of it. */
  copy = new Int32Array(0)
  columns: { readonly head: number; readonly at: number; readonly view: Column }[] = []

  keep(words: Int32Array): Int32Array {
    if (words.length > this.copy.length) {
      this.copy = new Int32Array(2 * words.length)
      this.columns = []
    }
    this.copy.set(words)
    return this.copy
  }
}

class Decoder {
  at: number
  private readonly words: Int32Array
  private readonly end: number
  private readonly fail: (what: string) => never
  private readonly texts: DecodeCache['texts'] | null
  private readonly columns: DecodeCache['columns'] | null
  private textCount = 0
  private columnCount = 0

  constructor(words: Int32Array, at: number, fail: (what: string) => never, cache?: DecodeCache) {
    const isKept = cache !== undefined && words.length <= SMALL_FILE_WORDS
    this.words = isKept ? cache.keep(words) : words
    this.columns = isKept ? cache.columns : null
    this.texts = cache?.texts ?? null
    this.end = words.length
    this.at = at
    this.fail = fail
  }

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) this.fail('its values nest too deep')
    const head = this.words[this.take(1)]
    const tag = head & ((1 << TAG_BITS) - 1)
    const count = head >>> TAG_BITS
    if (tag >= FIRST_COLUMN && tag < FIRST_COLUMN + COLUMN_KINDS.length)
      return this.column(head, tag - FIRST_COLUMN, count)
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
    if (tag === LINK) return new Link(count)
    if (tag === MAP) {
      const map = new Map()
      for (let i = 0; i < count; i++) map.set(this.value(depth + 1), this.value(depth + 1))
      return map
    }
    if (tag === SET) {
      const set = new Set()
      for (let i = 0; i < count; i++) set.add(this.value(depth + 1))
      return set
    }
    if (tag === CONSTANT && count < CONSTANTS.length) return CONSTANTS[count]
    if (tag === BIGINT) {
      const digits = this.value(depth + 1)
      if (typeof digits === 'string' && /^-?\d+$/.test(digits)) return BigInt(digits)
    }
    return this.fail('it holds a value of no known kind')
  }

  private take(words: number): number {
    if (this.at + words > this.end) this.fail('a value runs past its end')
    this.at += words
    return this.at - words
  }

  private column(head: number, kind: number, length: number): Column {
    this.at += this.at & 1
    const at = this.take(wordsFor(length * ITEM_BYTES[kind]))
    const place = this.columnCount++
    const known = this.columns?.[place]
    if (known !== undefined && known.head === head && known.at === at) return known.view
    const view = viewOf(kind, this.words.buffer, this.words.byteOffset + at * 4, length)
    if (this.columns !== null) this.columns[place] = { head, at, view }
    return view
  }

  private text(length: number, width: number): string {
    const at = this.take(wordsFor(length * width))
    const place = this.textCount++
    const known = this.texts?.[place]
    if (known !== undefined && this.holds(known.words, at - 1)) return known.text
    const text =
      length <= SHORT_TEXT && width === 1 ? this.shortText(at, length) : this.longText(at, length, width)
    if (this.texts !== null && isWorthKnowing(place, text))
      this.texts[place] = knownText(text, this.words, at - 1, this.at)
    return text
  }

  private holds(expected: readonly number[], at: number): boolean {
    for (let i = 0; i < expected.length; i++) if (this.words[at + i] !== expected[i]) return false
    return true
  }

  private longText(at: number, length: number, width: number): string {
    const { buffer, byteOffset } = this.words
    const Units = width === 2 ? Uint16Array : Uint8Array
    let text = ''
    for (let i = 0; i < length; i += TEXT_PIECE) {
      const piece = new Units(
        buffer as ArrayBuffer,
        byteOffset + at * 4 + i * width,
        Math.min(TEXT_PIECE, length - i),
      )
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
    const record: Record<string, unknown> = {}
    for (let i = 0; i < count; i++) {
      const key = this.value(depth + 1)
      if (typeof key !== 'string') this.fail('a key is not text')
      const value = this.value(depth + 1)
      // Assigning to an inherited key, such as `__proto__`, may not make a property.
      if (key in record)
        Object.defineProperty(record, key, { value, writable: true, enumerable: true, configurable: true })
      else record[key] = value
    }
    return record
  }
}

/**
 * The value that fills `words` from `start` on. Its typed arrays are views of `words`, which is 8-byte aligned.
 * With `cache`, they last only until it is next used.
 */
export function decode(
  words: Int32Array,
  start: number,
  fail: (what: string) => never,
  cache?: DecodeCache,
): unknown {
  const decoder = new Decoder(words, start, fail, cache)
  const value = decoder.value(0)
  if (decoder.at !== words.length) fail('something follows its last value')
  return value
}
