import { grown } from '../src/collections/columns.ts'

/** The `context` of each entity that runs one machine. An entity's row says which place is its own. */
export class ContextColumns {
  /** Numbers and booleans take one number a place, and an entity two: its id and its generation. */
  numbers = new Float64Array(0)
  readonly numberWidth: number
  /** Text and JSON values. */
  readonly values: unknown[] = []
  readonly valueWidth: number
  private count = 0
  private readonly free: number[] = []

  constructor(numberWidth: number, valueWidth: number) {
    this.numberWidth = numberWidth
    this.valueWidth = valueWidth
  }

  /** The caller writes every field of the place. */
  take(): number {
    const place = this.free.pop() ?? this.count++
    this.numbers = grown(this.numbers, this.count * this.numberWidth, 8)
    while (this.values.length < this.count * this.valueWidth) this.values.push(null)
    return place
  }

  release(place: number): void {
    for (let i = 0; i < this.valueWidth; i++) this.values[place * this.valueWidth + i] = null
    this.free.push(place)
  }

  clear(): void {
    this.values.fill(null)
    this.count = this.free.length = 0
  }
}
