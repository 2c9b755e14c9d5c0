/** A typed array for one use at a time, since a new one costs more than filling it does. */
export class Spare<Items extends Int32Array | Float64Array> {
  private whole: Items
  private lent: Items

  constructor(empty: Items) {
    this.whole = this.lent = empty
  }

  /** It holds leftovers, and lasts until the next call. */
  take(length: number): Items {
    if (length === this.lent.length) return this.lent
    if (length > this.whole.length) {
      const Kind = this.whole.constructor as new (length: number) => Items
      this.whole = new Kind(length + (length >> 3))
    }
    this.lent = this.whole.subarray(0, length) as Items
    return this.lent
  }
}

export type SpareWords = Spare<Int32Array>

export const spareWords = (): SpareWords => new Spare<Int32Array>(new Int32Array(0))
