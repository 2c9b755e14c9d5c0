// The buffers behind typed arrays that are views of something larger, or shared with other threads. Such a view
// comes back on its own buffer, since whatever else reads that buffer must see the restored values.
import type { Column } from '../codec/column-kinds.ts'

export const isSharedBuffer = (buffer: ArrayBufferLike): boolean =>
  buffer[Symbol.toStringTag] === 'SharedArrayBuffer'

export const isView = ({ byteLength, buffer }: Column): boolean =>
  byteLength < buffer.byteLength || isSharedBuffer(buffer)

/** Numbers the buffers that a world has saved, without keeping them alive. */
export class Buffers {
  private readonly numbers = new WeakMap<ArrayBufferLike, number>()
  private readonly byNumber = new Map<number, WeakRef<ArrayBufferLike>>()
  private count = 0
  private sweepAt = 64

  numberOf(buffer: ArrayBufferLike): number {
    const known = this.numbers.get(buffer)
    if (known !== undefined) return known
    if (this.byNumber.size >= this.sweepAt) this.sweep()
    this.numbers.set(buffer, ++this.count)
    this.byNumber.set(this.count, new WeakRef(buffer))
    return this.count
  }

  /** Undefined once nothing holds it, and then a new buffer is as good. */
  find(number: number): ArrayBufferLike | undefined {
    return this.byNumber.get(number)?.deref()
  }

  private sweep(): void {
    for (const [number, buffer] of this.byNumber) if (!buffer.deref()) this.byNumber.delete(number)
    this.sweepAt = 64 + 2 * this.byNumber.size
  }
}
