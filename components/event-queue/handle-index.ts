import { forEachRecord } from './contents.ts'
import { type Queue, RECORD_WORDS, type RecordIndex, TIMER } from './queue.ts'

/** A hash table from handle to record. It has room for every record that the queue had when it was made. */
class HandleIndex implements RecordIndex {
  private readonly queue: Queue
  private readonly buckets: Int32Array
  private readonly sameBucket: Int32Array

  constructor(queue: Queue) {
    const records = queue.words.length / RECORD_WORDS
    this.queue = queue
    this.buckets = new Int32Array(1 << (32 - Math.clz32(records)))
    this.sameBucket = new Int32Array(records)
    forEachRecord(queue, (record) => this.add(record))
  }

  private isTimer(record: number): boolean {
    return this.queue.payloadOf(record) === TIMER
  }

  add(record: number): void {
    if (this.isTimer(record)) return
    const bucket = this.queue.handleOf(record) & (this.buckets.length - 1)
    this.sameBucket[record] = this.buckets[bucket]
    this.buckets[bucket] = record
  }

  delete(record: number): void {
    if (this.isTimer(record)) return
    const { buckets, sameBucket } = this
    const bucket = this.queue.handleOf(record) & (buckets.length - 1)
    let before = buckets[bucket]
    if (before === record) buckets[bucket] = sameBucket[record]
    else {
      while (sameBucket[before] !== record) before = sameBucket[before]
      sameBucket[before] = sameBucket[record]
    }
  }

  find(handle: number): number {
    let record = this.buckets[handle & (this.buckets.length - 1)]
    while (record !== 0 && this.queue.handleOf(record) !== handle) record = this.sameBucket[record]
    return record
  }
}

/** The record that has this handle, or 0. Timers are never found. */
export function findRecord(queue: Queue, handle: number): number {
  queue.index ??= new HandleIndex(queue)
  return (queue.index as HandleIndex).find(handle)
}
