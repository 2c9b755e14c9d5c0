import { BitstateError } from '../../world/error.ts'
import { COLUMN_KINDS, type Column, ITEM_BYTES, kindOf, viewOf } from './column-kinds.ts'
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
  MAX_COUNT,
  NARROW_TEXT,
  RECORD,
  SET,
  TAG_BITS,
  WHOLE,
  WIDE_TEXT,
  wordsFor,
} from './encoding.ts'

/** A column of more words than this skips the draft, so that it is copied once and the draft stays small. */
const LONG_COLUMN_WORDS = 2048
/** A draft that has grown beyond this is not kept for the next file. */
const KEPT_DRAFT_WORDS = 1 << 18

const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)

/** Bytes a character. */
function widthOf(text: string): number {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0xff) return 2
  return 1
}

/** Encodes into a draft, and copies that out once the size is known. It is quicker from its second file on. */
export class Encoder {
  /** All 0 from `at` on, which makes the padding. */
  private draft = new Int32Array(0)
  private at = 0
  /** Of the whole draft, by kind. */
  private views: (Column | undefined)[] = []
  /** Each belongs at word `at` of the draft, which lacks `gap` words there: an even number, to stay aligned. */
  private longColumns: { column: Column; at: number; gap: number }[] = []
  private readonly known: (KnownText | undefined)[] = []
  private textCount = 0

  /** Writes `value` after `start` empty words. It must be plain data, with no cycle. */
  encode(value: unknown, start: number): Int32Array {
    try {
      this.take(start)
      this.value(value)
      return this.finish()
    } finally {
      if (this.draft.length > KEPT_DRAFT_WORDS) this.replaceDraft(new Int32Array(0))
      this.draft.fill(0, 0, this.at)
      this.at = this.textCount = 0
      this.longColumns = []
    }
  }

  private finish(): Int32Array {
    const { draft, longColumns } = this
    if (longColumns.length === 0) return new Int32Array(draft.subarray(0, this.at))
    const words = new Int32Array(longColumns.reduce((sum, { gap }) => sum + gap, this.at))
    let from = 0
    let shift = 0
    for (const { at, gap } of longColumns) {
      words.set(draft.subarray(from, at), from + shift)
      from = at
      shift += gap
    }
    words.set(draft.subarray(from, this.at), from + shift)
    // Last, since a column of an odd number of words ends on one of the draft's.
    shift = 0
    for (const { column, at, gap } of longColumns) {
      viewOf(kindOf(column), words.buffer, (at + shift) * 4, column.length).set(column)
      shift += gap
    }
    return words
  }

  private value(value: unknown): void {
    if (typeof value === 'number') this.number(value)
    else if (typeof value === 'string') this.text(value)
    else if (typeof value === 'bigint') {
      this.head(BIGINT, 0)
      this.text(String(value))
    } else if (typeof value !== 'object' || value === null)
      this.head(CONSTANT, CONSTANTS.indexOf(value as null))
    else if (Array.isArray(value)) {
      this.head(LIST, value.length)
      for (let i = 0; i < value.length; i++) this.value(value[i])
    } else if (ArrayBuffer.isView(value)) this.column(value as Column)
    else if (value instanceof Link) {
      if (value.index < 0) this.value(value.value)
      else this.head(LINK, value.index)
    } else if (value instanceof Map || value instanceof Set) {
      this.head(value instanceof Map ? MAP : SET, value.size)
      for (const [key, inner] of value.entries()) {
        this.value(key)
        if (value instanceof Map) this.value(inner)
      }
    } else {
      const keys = Object.keys(value)
      this.head(RECORD, keys.length)
      for (const key of keys) {
        this.text(key)
        this.value(value[key as keyof object])
      }
    }
  }

  /** Returns where the words start. It may replace the draft. */
  private take(words: number): number {
    const start = this.at
    this.at += words
    if (this.at > this.draft.length) this.grow()
    return start
  }

  private grow(): void {
    const draft = new Int32Array(2 * this.at)
    draft.set(this.draft)
    this.replaceDraft(draft)
  }

  private replaceDraft(draft: Int32Array<ArrayBuffer>): void {
    this.draft = draft
    this.views = []
  }

  private head(tag: number, count: number): void {
    if (count > MAX_COUNT) {
      throw new BitstateError(
        `An array or a text of ${count} items is too long to save. The most is ${MAX_COUNT}.`,
      )
    }
    const at = this.take(1)
    this.draft[at] = tag | (count << TAG_BITS)
  }

  private number(value: number): void {
    if ((value & MAX_COUNT) === value && !Object.is(value, -0)) this.head(WHOLE, value)
    else {
      this.head(DOUBLE, 0)
      const at = this.take(2)
      double[0] = value
      this.draft[at] = halves[0]
      this.draft[at + 1] = halves[1]
    }
  }

  private text(text: string): void {
    const place = this.textCount++
    const known = this.known[place]
    const start = this.at
    if (known !== undefined && known.text === text) {
      const { words } = known
      this.take(words.length)
      for (let i = 0; i < words.length; i++) this.draft[start + i] = words[i]
    } else {
      this.newText(text)
      if (isWorthKnowing(place, text)) this.known[place] = knownText(text, this.draft, start, this.at)
    }
  }

  private newText(text: string): void {
    const width = widthOf(text)
    this.head(width === 2 ? WIDE_TEXT : NARROW_TEXT, text.length)
    const start = (this.take(wordsFor(text.length * width)) * 4) / width
    const units = this.view(COLUMN_KINDS.indexOf(width === 2 ? Uint16Array : Uint8Array))
    for (let i = 0; i < text.length; i++) units[start + i] = text.charCodeAt(i)
  }

  private column(column: Column): void {
    const kind = kindOf(column)
    const { length } = column
    const words = wordsFor(length * ITEM_BYTES[kind])
    this.head(FIRST_COLUMN + kind, length)
    this.take(this.at & 1)
    if (words > LONG_COLUMN_WORDS) {
      this.longColumns.push({ column, at: this.take(words & 1), gap: words & ~1 })
    } else {
      const at = this.take(words)
      this.view(kind).set(column, (at * 4) / ITEM_BYTES[kind])
    }
  }

  private view(kind: number): Column {
    this.views[kind] ??= viewOf(kind, this.draft.buffer, 0, this.draft.byteLength / ITEM_BYTES[kind])
    return this.views[kind]
  }
}
