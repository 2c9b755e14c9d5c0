import { grown } from '../../src/collections/columns.ts'

/** A payload starts with four numbers: the sender, its generation, and the part of its chain still to visit. */
export const FROM = 0
export const CHAIN_AT = 2
export const CHAIN_END = 3
export const HEADER = 4

/** The contents of the pending events of one type. Payload 0 stands for no sender, data or chain. */
export class Payloads {
  /** Numbers a payload. An entity takes two: its id and its generation. */
  readonly stride: number
  readonly textStride: number
  numbers = new Float64Array(0)
  readonly texts: string[] = []
  /** Pairs of id and generation, for payloads sent with `via`. The arrays are used again. */
  readonly chains = new Map<number, number[]>()
  private count = 1
  private free = 0

  constructor(stride: number, textStride: number) {
    this.stride = stride
    this.textStride = textStride
    for (let i = 0; i < textStride; i++) this.texts.push('')
  }

  /** A payload with no chain. The caller writes its sender and every field. */
  take(): number {
    let payload = this.free
    if (payload !== 0) this.free = this.numbers[payload * this.stride] | 0
    else {
      payload = this.count++
      this.numbers = grown(this.numbers, this.count * this.stride)
      for (let i = 0; i < this.textStride; i++) this.texts.push('')
    }
    this.numbers[payload * this.stride + CHAIN_AT] = this.numbers[payload * this.stride + CHAIN_END] = 0
    return payload
  }

  /** Whether any of its chain is still to visit. */
  hasChain(payload: number): boolean {
    const at = payload * this.stride
    return this.numbers[at + CHAIN_AT] < this.numbers[at + CHAIN_END]
  }

  /** The next number of its chain: an id, and then that entity's generation. */
  nextMember(payload: number): number {
    return (this.chains.get(payload) as number[])[this.numbers[payload * this.stride + CHAIN_AT]++]
  }

  release(payload: number): void {
    for (let i = 0; i < this.textStride; i++) this.texts[payload * this.textStride + i] = ''
    this.numbers[payload * this.stride] = this.free
    this.free = payload
  }
}
