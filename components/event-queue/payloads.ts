import { grown } from '../../src/collections/columns.ts'

/**
 * A payload starts with five numbers: the sender, its generation, the part of its chain still to visit, and 1 if it
 * is published to a circle.
 */
export const FROM = 0
export const CHAIN_AT = 2
export const CHAIN_END = 3
const HAS_CIRCLE = 4
export const HEADER = 5

/** The contents of the pending events of one type. Payload 0 stands for no sender, data or chain. */
export class Payloads {
  /** Numbers a payload. An entity takes two: its id and its generation. */
  readonly stride: number
  readonly textStride: number
  numbers = new Float64Array(0)
  readonly texts: string[] = []
  /** Pairs of id and generation, for payloads sent with `via`. The arrays are used again. */
  readonly chains = new Map<number, number[]>()
  /** The x, y and radius of each payload that was published with `near`. */
  circles = new Float64Array(0)
  private count = 1
  private free = 0

  constructor(stride: number, textStride: number) {
    this.stride = stride
    this.textStride = textStride
    for (let i = 0; i < textStride; i++) this.texts.push('')
  }

  /** A payload with no chain or circle. The caller writes its sender and every field. */
  take(): number {
    let payload = this.free
    if (payload !== 0) this.free = this.numbers[payload * this.stride] | 0
    else {
      payload = this.count++
      this.numbers = grown(this.numbers, this.count * this.stride)
      for (let i = 0; i < this.textStride; i++) this.texts.push('')
    }
    const at = payload * this.stride
    this.numbers[at + CHAIN_AT] = this.numbers[at + CHAIN_END] = this.numbers[at + HAS_CIRCLE] = 0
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

  /** Hands what is left of one payload's chain to another. */
  moveChain(from: number, to: number): void {
    const { numbers, chains, stride } = this
    const chain = chains.get(from) as number[]
    chains.set(from, chains.get(to) ?? [])
    chains.set(to, chain)
    numbers[to * stride + CHAIN_AT] = numbers[from * stride + CHAIN_AT]
    numbers[to * stride + CHAIN_END] = numbers[from * stride + CHAIN_END]
    numbers[from * stride + CHAIN_AT] = numbers[from * stride + CHAIN_END] = 0
  }

  hasCircle(payload: number): boolean {
    return payload > 0 && this.numbers[payload * this.stride + HAS_CIRCLE] === 1
  }

  setCircle(payload: number, x: number, y: number, radius: number): void {
    this.numbers[payload * this.stride + HAS_CIRCLE] = 1
    this.circles = grown(this.circles, 3 * payload + 3)
    this.circles[3 * payload] = x
    this.circles[3 * payload + 1] = y
    this.circles[3 * payload + 2] = radius
  }

  release(payload: number): void {
    for (let i = 0; i < this.textStride; i++) this.texts[payload * this.textStride + i] = ''
    this.numbers[payload * this.stride] = this.free
    this.free = payload
  }
}
