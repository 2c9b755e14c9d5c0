// Plain data as 32-bit words; docs/snapshots.md has the format. Typed arrays are aligned, so that writing one
// is a bulk copy and reading one is a view.

/** A value starts with one word: its tag in the low bits, and a count above them. */
export const TAG_BITS = 5
export const MAX_COUNT = 0x7ffffff
export const CONSTANT = 0
export const WHOLE = 1
export const DOUBLE = 2
export const NARROW_TEXT = 3
export const WIDE_TEXT = 4
export const BIGINT = 5
export const LIST = 6
export const RECORD = 7
export const FIRST_COLUMN = 8
export const MAP = 19
export const SET = 20
export const LINK = 21
export const CONSTANTS = [undefined, null, false, true]

/** A place in the file's table of objects. Until it has one, it is written as its `value`. */
export class Link {
  index: number
  value: unknown = undefined

  constructor(index: number) {
    this.index = index
  }
}

export const wordsFor = (bytes: number): number => (bytes + 3) >>> 2

/** How many of a file's texts are remembered, and up to what length in characters. */
const KNOWN_TEXTS = 256
const KNOWN_TEXT_LENGTH = 1024

/** A text with its encoding, head included. A world's saves mostly hold the same names in the same order. */
export interface KnownText {
  readonly text: string
  readonly words: readonly number[]
}

export const isWorthKnowing = (place: number, text: string): boolean =>
  place < KNOWN_TEXTS && text.length <= KNOWN_TEXT_LENGTH

export function knownText(text: string, from: Int32Array, start: number, end: number): KnownText {
  const words: number[] = []
  for (let at = start; at < end; at++) words.push(from[at])
  return { text, words }
}
