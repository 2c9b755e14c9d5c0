import { isColumn } from './column-kinds.ts'

const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)
/** Stands for every NaN, whose bits differ between processors and engines. */
const NAN_WORD = 0x7ff80000

/** A bijection on 32 bits in which each input bit flips about half of the output. */
export function scramble(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x85ebca6b)
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35)
  return x ^ (x >>> 16)
}

const nextLow = (low: number, word: number): number => {
  const x = Math.imul(low ^ word, 0x9e3779b1)
  return (x << 13) | (x >>> 19)
}

const nextHigh = (high: number, word: number): number => {
  const x = Math.imul((high + word) | 0, 0x85ebca77)
  return x ^ (x >>> 15)
}

/** A 64-bit hash of a series of words. It finds accidents, not forgeries. Stored files depend on every bit. */
export class Hash {
  private a = 0x243f6a88
  private b = 0x13198a2e

  get low(): number {
    return scramble(this.a ^ scramble(this.b))
  }

  get high(): number {
    return scramble((this.b + this.low) | 0)
  }

  word(word: number): this {
    this.a = nextLow(this.a, word)
    this.b = nextHigh(this.b, word)
    return this
  }

  /** Twice as quick as `words`, for a file's integrity check: each half of the state takes every second word. */
  alternately(words: Int32Array, start: number): this {
    let { a, b } = this
    let i = start
    for (; i + 1 < words.length; i += 2) {
      a = nextLow(a, words[i])
      b = nextHigh(b, words[i + 1])
    }
    this.a = i < words.length ? nextLow(a, words[i]) : a
    this.b = b
    return this
  }

  words(words: Int32Array): this {
    let { a, b } = this
    for (let i = 0; i < words.length; i++) {
      a = nextLow(a, words[i])
      b = nextHigh(b, words[i])
    }
    this.a = a
    this.b = b
    return this
  }

  number(value: number): this {
    if (Number.isNaN(value)) return this.word(0).word(NAN_WORD)
    double[0] = value
    return this.word(halves[0]).word(halves[1])
  }

  text(text: string): this {
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i))
    return this.word(text.length)
  }

  /** Any plain data. The order of an object's keys does not count. */
  value(value: unknown): this {
    if (typeof value === 'number') return this.word(1).number(value)
    if (typeof value === 'string') return this.word(2).text(value)
    if (typeof value !== 'object' || value === null) return this.word(3).text(String(value))
    if (value instanceof Int32Array) return this.word(4).word(value.length).words(value)
    if (Array.isArray(value) || isColumn(value)) {
      this.word(5).word(value.length)
      for (let i = 0; i < value.length; i++) this.value(value[i])
      return this
    }
    const keys = Object.keys(value).sort()
    this.word(6).word(keys.length)
    for (const key of keys) this.text(key).value((value as Record<string, unknown>)[key])
    return this
  }
}
