import { grown } from './columns.ts'
import { Run, RunHeap } from './run-heap.ts'

/** A record is six words: code, target, the target's life stamp, letter, and the handle as a double. */
export const RECORD_WORDS = 6
export const TARGET = 1
export const LIFE = 2
export const LETTER = 3

/** The due tick of undelayed mail sent between runs: whichever tick the queue next runs on. */
export const NEXT_RUN = -1
/** The letter of a timer, which has no contents and whose handle is never given out. */
export const TIMER = -1

/** Records are taken eight at a time, so that those delivered together sit together in memory. */
const CHUNK_BITS = 3
export const CHUNK_MASK = (1 << CHUNK_BITS) - 1
const CHUNK_WORDS = 4
const NEXT = 0
const PREVIOUS = 1
const LIVE = 2
const RUN = 3
const RECENT_RUNS = 4096

/**
 * Pending entries by due tick, then priority (higher first), then handle. A record keeps its address until it
 * is removed; address 0 is never used, and a code of 0 marks a free record.
 */
export class Queue {
  words = new Int32Array(0)
  size = 0
  /** Handles count sends, so they also give the send order. */
  nextHandle = 1

  private doubles = new Float64Array(0)
  private chunks = new Int32Array(0)
  private chunkCount = 1
  private freeChunk = 0
  private readonly heap = new RunHeap()
  private latest = new Run(0)
  /** Run ids by a hash of tick and priority. A clash only opens a second run, which the heap merges. */
  private readonly recent = new Int32Array(RECENT_RUNS)
  /** A hash table from handle to record, kept only once something has been cancelled. */
  private buckets: Int32Array | null = null
  private sameBucket = new Int32Array(0)

  /** Appends an entry with the next handle and returns its record. `code` must not be 0. */
  push(due: number, priority: number, code: number, target: number, life: number, letter: number): number {
    const handle = this.nextHandle++
    let run = this.latest
    if (run.due !== due || run.priority !== priority) run = this.runFor(due, priority, handle)
    if ((run.tail & CHUNK_MASK) === 0) this.extend(run)
    const record = run.tail++
    // Not a call to `write`: every send comes through here, and must not depend on that being inlined.
    const words = this.words
    const at = record * RECORD_WORDS
    words[at] = code
    words[at + TARGET] = target
    words[at + LIFE] = life
    words[at + LETTER] = letter
    this.doubles[record * 3 + 2] = handle
    this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + LIVE]++
    this.size++
    if (this.buckets !== null && letter !== TIMER) this.index(this.buckets, record)
    return record
  }

  /**
   * For refilling a queue after `clear`: makes `count` records in a row, at least one, and returns the first.
   * The tick and priority must have no entries yet. The caller must `write` or `remove` each record, with
   * handles that rise from `handle`.
   */
  openRun(due: number, priority: number, handle: number, count: number): number {
    const run = this.runFor(due, priority, handle)
    for (let left = count; left > 0; left -= CHUNK_MASK + 1) {
      const live = Math.min(left, CHUNK_MASK + 1)
      this.link(run, this.newChunk())
      this.chunks[run.lastChunk * CHUNK_WORDS + LIVE] = live
      run.tail += live
    }
    this.size += count
    return run.head
  }

  write(record: number, code: number, target: number, life: number, letter: number, handle: number): void {
    const words = this.words
    const at = record * RECORD_WORDS
    words[at] = code
    words[at + TARGET] = target
    words[at + LIFE] = life
    words[at + LETTER] = letter
    this.doubles[record * 3 + 2] = handle
  }

  remove(record: number): void {
    this.erase(record)
    this.deduct(record, 1)
  }

  /** Half of `remove`. The record's chunk stays where it is until `deduct` has counted all that were erased. */
  erase(record: number): void {
    const at = record * RECORD_WORDS
    if (this.buckets !== null && this.words[at + LETTER] !== TIMER) this.unindex(this.buckets, record)
    this.words[at] = 0
  }

  deduct(record: number, erased: number): void {
    const chunk = record >> CHUNK_BITS
    this.size -= erased
    this.chunks[chunk * CHUNK_WORDS + LIVE] -= erased
    if (this.chunks[chunk * CHUNK_WORDS + LIVE] === 0) this.release(chunk)
  }

  /** Gives the mail that waited for the next run its due tick. */
  beginRun(tick: number): void {
    const heap = this.heap
    while (heap.size > 0 && heap.runs[0].due === NEXT_RUN) {
      heap.runs[0].due = tick
      heap.demote()
    }
  }

  /** The first record due by `tick`, or 0. */
  peek(tick: number): number {
    const heap = this.heap
    while (heap.size > 0) {
      const run = heap.runs[0]
      if (run.due > tick) break
      let record = run.head
      while (this.words[record * RECORD_WORDS] === 0) record++
      run.head = record
      if (heap.isSettled) return record
      run.first = this.handleOf(record)
      heap.demote()
      if (run.place === 0) return record
    }
    return 0
  }

  /** Whether the run that `peek` last read is still sure to come before all others. */
  get isSettled(): boolean {
    return this.heap.isSettled
  }

  /** The next address in a record's run, which may be a free one, or 0 at the end. */
  after(record: number): number {
    if (((record + 1) & CHUNK_MASK) !== 0) return record + 1
    return this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + NEXT] << CHUNK_BITS
  }

  handleOf(record: number): number {
    return this.doubles[record * 3 + 2]
  }

  /** The run that holds a record, for its due tick and priority. */
  runOf(record: number): Run {
    return this.heap.byId[this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + RUN]]
  }

  /** The record that has this handle, or 0. Timers are never found. */
  find(handle: number): number {
    const buckets = this.buckets ?? this.buildIndex()
    let record = buckets[handle & (buckets.length - 1)]
    while (record !== 0 && this.handleOf(record) !== handle) record = this.sameBucket[record]
    return record
  }

  /** Visits every pending record, in no useful order. `visit` may remove the one it is given. */
  forEach(visit: (record: number) => void): void {
    for (let record = 0; record < this.chunkCount << CHUNK_BITS; record++) {
      if (this.words[record * RECORD_WORDS]) visit(record)
    }
  }

  /** The runs that hold entries, in no useful order. */
  runs(): Run[] {
    return this.heap.runs.slice(0, this.heap.size)
  }

  /** Writes a run's records from `at` on, in send order, and returns where they end. */
  list(run: Run, into: Int32Array, at: number): number {
    const { words, chunks } = this
    let end = at
    for (let chunk = run.head >> CHUNK_BITS; chunk !== 0; chunk = chunks[chunk * CHUNK_WORDS + NEXT]) {
      for (let record = chunk << CHUNK_BITS; record < (chunk + 1) << CHUNK_BITS; record++) {
        if (words[record * RECORD_WORDS] !== 0) into[end++] = record
      }
    }
    return end
  }

  /** Drops every entry and keeps the memory. The caller releases their letters. */
  clear(): void {
    this.words.fill(0, 0, (this.chunkCount << CHUNK_BITS) * RECORD_WORDS)
    this.chunks.fill(0, 0, this.chunkCount * CHUNK_WORDS)
    for (const run of this.heap.runs) run.due = Number.NaN
    this.heap.size = this.size = this.freeChunk = 0
    this.chunkCount = 1
    this.buckets = null
  }

  private runFor(due: number, priority: number, handle: number): Run {
    const slot = (due + Math.imul(priority, 1543)) & (RECENT_RUNS - 1)
    const heap = this.heap
    let run = heap.size === 0 ? this.latest : heap.byId[this.recent[slot]]
    if (run.due !== due || run.priority !== priority) {
      run = heap.open(due, priority, handle)
      this.recent[slot] = run.id
    }
    this.latest = run
    return run
  }

  private extend(run: Run): void {
    let chunk = this.freeChunk
    if (chunk !== 0) this.freeChunk = this.chunks[chunk * CHUNK_WORDS + NEXT]
    else chunk = this.newChunk()
    this.link(run, chunk)
  }

  private link(run: Run, chunk: number): void {
    const chunks = this.chunks
    chunks[chunk * CHUNK_WORDS + NEXT] = 0
    chunks[chunk * CHUNK_WORDS + PREVIOUS] = run.lastChunk
    chunks[chunk * CHUNK_WORDS + RUN] = run.id
    if (run.lastChunk === 0) run.head = chunk << CHUNK_BITS
    else chunks[run.lastChunk * CHUNK_WORDS + NEXT] = chunk
    run.lastChunk = chunk
    run.tail = chunk << CHUNK_BITS
  }

  private newChunk(): number {
    const chunk = this.chunkCount
    if ((chunk + 1) * CHUNK_WORDS > this.chunks.length) {
      this.chunks = grown(this.chunks, (chunk + 1) * CHUNK_WORDS)
      const records = Math.ceil(this.chunks.length / CHUNK_WORDS) << CHUNK_BITS
      const words = new Int32Array(records * RECORD_WORDS)
      words.set(this.words)
      this.words = words
      this.doubles = new Float64Array(words.buffer)
      this.buckets = null
    }
    return this.chunkCount++
  }

  private release(chunk: number): void {
    const chunks = this.chunks
    const at = chunk * CHUNK_WORDS
    const run = this.heap.byId[chunks[at + RUN]]
    const next = chunks[at + NEXT]
    const previous = chunks[at + PREVIOUS]
    if (previous === 0) run.head = next << CHUNK_BITS
    else chunks[previous * CHUNK_WORDS + NEXT] = next
    if (next !== 0) chunks[next * CHUNK_WORDS + PREVIOUS] = previous
    else {
      run.lastChunk = previous
      run.tail = 0
      if (previous === 0) this.heap.close(run)
    }
    chunks[at + NEXT] = this.freeChunk
    this.freeChunk = chunk
  }

  private buildIndex(): Int32Array {
    const records = this.words.length / RECORD_WORDS
    const buckets = new Int32Array(1 << (32 - Math.clz32(records)))
    this.sameBucket = new Int32Array(records)
    this.forEach((record) => {
      if (this.words[record * RECORD_WORDS + LETTER] !== TIMER) this.index(buckets, record)
    })
    this.buckets = buckets
    return buckets
  }

  private index(buckets: Int32Array, record: number): void {
    const bucket = this.handleOf(record) & (buckets.length - 1)
    this.sameBucket[record] = buckets[bucket]
    buckets[bucket] = record
  }

  private unindex(buckets: Int32Array, record: number): void {
    const bucket = this.handleOf(record) & (buckets.length - 1)
    const sameBucket = this.sameBucket
    let before = buckets[bucket]
    if (before === record) buckets[bucket] = sameBucket[record]
    else {
      while (sameBucket[before] !== record) before = sameBucket[before]
      sameBucket[before] = sameBucket[record]
    }
  }
}
