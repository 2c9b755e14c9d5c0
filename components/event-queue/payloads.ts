import { grown } from '../../src/collections/columns.ts'

/** A letter starts with four numbers: the sender, its life stamp, and the part of its chain still to visit. */
export const FROM = 0
export const CHAIN_AT = 2
export const CHAIN_END = 3
export const HEADER = 4

/** The contents of the pending events of one type. Letter 0 stands for no sender, data or chain. */
export class Letters {
  /** Numbers a letter. An entity takes two: its id and its life stamp. */
  readonly stride: number
  readonly textStride: number
  numbers = new Float64Array(0)
  readonly texts: string[] = []
  /** Pairs of id and life stamp, for letters sent with `via`. The arrays are used again. */
  readonly chains = new Map<number, number[]>()
  private count = 1
  private free = 0

  constructor(stride: number, textStride: number) {
    this.stride = stride
    this.textStride = textStride
    for (let i = 0; i < textStride; i++) this.texts.push('')
  }

  /** A letter with no chain. The caller writes its sender and every field. */
  take(): number {
    let letter = this.free
    if (letter !== 0) this.free = this.numbers[letter * this.stride] | 0
    else {
      letter = this.count++
      this.numbers = grown(this.numbers, this.count * this.stride)
      for (let i = 0; i < this.textStride; i++) this.texts.push('')
    }
    this.numbers[letter * this.stride + CHAIN_AT] = this.numbers[letter * this.stride + CHAIN_END] = 0
    return letter
  }

  release(letter: number): void {
    for (let i = 0; i < this.textStride; i++) this.texts[letter * this.textStride + i] = ''
    this.numbers[letter * this.stride] = this.free
    this.free = letter
  }
}
