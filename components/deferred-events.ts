import { grown } from '../src/collections/columns.ts'

const WORDS = 3
const PAYLOAD = 1
const NEXT = 2

/** The events that states have deferred, in linked lists by arrival. A row holds the first entry of its own, or 0. */
export class DeferredEvents {
  private words = new Int32Array(0)
  private count = 1
  private free = 0

  channelOf(entry: number): number {
    return this.words[entry * WORDS]
  }

  payloadOf(entry: number): number {
    return this.words[entry * WORDS + PAYLOAD]
  }

  /** 0 at the end of the list. */
  after(entry: number): number {
    return this.words[entry * WORDS + NEXT]
  }

  lengthOf(first: number): number {
    let length = 0
    for (let entry = first; entry !== 0; entry = this.after(entry)) length++
    return length
  }

  /** Returns the list's first entry. */
  append(first: number, channel: number, payload: number): number {
    const entry = this.free || this.count++
    this.words = grown(this.words, this.count * WORDS)
    if (entry === this.free) this.free = this.after(entry)
    this.words[entry * WORDS] = channel
    this.words[entry * WORDS + PAYLOAD] = payload
    this.words[entry * WORDS + NEXT] = 0
    if (first === 0) return entry
    this.words[this.before(first, 0) * WORDS + NEXT] = entry
    return first
  }

  /** Returns the list's first entry. The caller releases the payload. */
  remove(first: number, entry: number): number {
    const next = this.after(entry)
    if (entry !== first) this.words[this.before(first, entry) * WORDS + NEXT] = next
    this.words[entry * WORDS + NEXT] = this.free
    this.free = entry
    return entry === first ? next : first
  }

  private before(first: number, entry: number): number {
    let each = first
    while (this.after(each) !== entry) each = this.after(each)
    return each
  }
}
