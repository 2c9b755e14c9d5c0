import { grown } from '../../src/collections/columns.ts'
import type { MachineState } from '../machine-state.ts'
import { Run, RunHeap, UNSORTED } from './run-heap.ts'

/** A record is six words: code, target, the target's generation, payload, and the handle as a double. */
export const RECORD_WORDS = 6
const CODE = 0
export const TARGET = 1
export const GENERATION = 2
export const PAYLOAD = 3
/** A code is the index of the event's channel, below the length of the chain of undelayed sends that led to it. */
export const CHANNEL_BITS = 20
export const CHANNEL_MASK = (1 << CHANNEL_BITS) - 1

/** The due tick of undelayed mail sent between runs: whichever tick the queue next runs on. */
export const NEXT_RUN = -1
/** The payload of a timer. It has no contents, its handle is never given out, and it needs no generation. */
export const TIMER = -1

/** Records are taken sixteen at a time, so that those delivered together sit together in memory. */
export const CHUNK_BITS = 4
export const CHUNK_MASK = (1 << CHUNK_BITS) - 1
export const CHUNK_WORDS = 4
export const NEXT = 0
const PREVIOUS = 1
export const LIVE = 2
export const RUN = 3
const RECENT_RUNS = 4096
const NO_RUN = new Run(0)

export interface RecordIndex {
  add(record: number): void
  delete(record: number): void
}

/**
 * Pending entries by due tick, then priority (higher first), then handle. A timer keeps its address until it
 * is removed; address 0 is never used, and a code of 0 marks a free record.
 */
export class Queue {
  size = 0
  readonly heap = new RunHeap()
  /** Handles count sends, so they also give the send order. */
  nextHandle = 1

  // The rest is for this folder only.
  words = new Int32Array(0)
  doubles = new Float64Array(0)
  /** By record, for those of mixed runs. */
  priorities = new Float64Array(0)
  chunks = new Int32Array(0)
  chunkCount = 1
  freeChunk = 0
  private latest = NO_RUN
  /** Where the span that `peek` last found ends. Whatever may have changed the order since makes it 0. */
  private spanEnd = 0
  /** Run ids by a hash of tick and priority. A clash only opens a second run, which the heap merges. */
  private readonly recent = new Int32Array(RECENT_RUNS)
  /** From handle to record. Kept only once something has been cancelled, and dropped when the queue grows. */
  index: RecordIndex | null = null

  /** Appends an entry with the next handle and returns its record. `code` must not be 0. */
  push(
    due: number,
    priority: number,
    code: number,
    target: number,
    generation: number,
    payload: number,
  ): number {
    let run = this.latest
    if (run.due !== due || run.priority !== priority || (run.tail & CHUNK_MASK) === 0) {
      run = this.runWithRoom(due, priority)
    }
    const record = run.tail++
    const words = this.words
    const at = record * RECORD_WORDS
    words[at] = code
    words[at + TARGET] = target
    words[at + GENERATION] = generation
    words[at + PAYLOAD] = payload
    this.doubles[record * 3 + 2] = this.nextHandle++
    this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + LIVE]++
    this.size++
    if (this.index !== null) this.index.add(record)
    return record
  }

  /** Whether there are so many runs that delayed entries with a priority should share a mixed one a tick. */
  get isCrowded(): boolean {
    return this.heap.size > RECENT_RUNS
  }

  /** Gives its own priority to an entry that was pushed as UNSORTED. */
  prioritise(record: number, priority: number): void {
    this.priorities = grown(this.priorities, record + 1)
    this.priorities[record] = priority
  }

  remove(record: number): void {
    if (this.index !== null) this.index.delete(record)
    this.words[(record * RECORD_WORDS) | 0] = 0
    this.size--
    const chunk = record >> CHUNK_BITS
    if (--this.chunks[chunk * CHUNK_WORDS + LIVE] === 0) this.release(chunk)
  }

  /** Gives the mail that waited for the next run its due tick. */
  beginRun(tick: number): void {
    const heap = this.heap
    while (heap.size > 0 && heap.runs[0].due === NEXT_RUN) {
      heap.runs[0].due = tick
      heap.demote()
    }
  }

  /**
   * The first record due by `tick`, or 0. It starts a span: the records after it in its chunk that are known to come
   * next, so that the heap is asked once for all of them.
   */
  peek(tick: number): number {
    const heap = this.heap
    while (heap.size > 0) {
      const run = heap.runs[0]
      if (run.due > tick) break
      let record = run.head
      while (this.isFree(record)) record++
      run.head = record
      if (run.priority === UNSORTED) this.sort(record)
      if (run.isMixed) run.priority = this.priorities[record]
      run.first = this.handleOf(record)
      heap.demote()
      if (run.place !== 0) continue
      this.spanEnd = run.isMixed ? record + 1 : this.endOfSpan(run)
      return record
    }
    return 0
  }

  private endOfSpan({ head, tail }: Run): number {
    const chunkEnd = (head | CHUNK_MASK) + 1
    const end = tail > head && tail < chunkEnd ? tail : chunkEnd
    const { rival } = this.heap
    for (let record = head + 1; rival !== null && record < end; record++) {
      if (!this.isFree(record) && this.handleOf(record) >= rival.first) return record
    }
    return end
  }

  /** The record that comes after this one of the span, once that is removed; 0 when it is time to `peek` again. */
  nextInSpan(record: number): number {
    for (let next = (record + 1) | 0; next < this.spanEnd; next++) if (!this.isFree(next)) return next
    return 0
  }

  /** Has the targets of the span that starts at this record preloaded. */
  preloadSpan(first: number, state: MachineState, generations: Uint32Array): void {
    const last = this.spanEnd - 1
    // The processor reads ahead by itself through entities that are in a row.
    if (this.targetOf(last) - this.targetOf(first) === last - first) return
    state.preload(
      this.words,
      first * RECORD_WORDS + TARGET,
      this.spanEnd * RECORD_WORDS,
      RECORD_WORDS,
      generations,
    )
  }

  private isFree(record: number): boolean {
    return this.word(record, CODE) === 0
  }

  /** Truncating spares the checks for overflow. */
  private word(record: number, word: number): number {
    return this.words[(record * RECORD_WORDS + word) | 0]
  }

  /** The next address in a record's run, which may be a free one, or 0 at the end. */
  private after(record: number): number {
    if (((record + 1) & CHUNK_MASK) !== 0) return record + 1
    return this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + NEXT] << CHUNK_BITS
  }

  channelOf(record: number): number {
    return this.word(record, CODE) & CHANNEL_MASK
  }

  /** Makes it an event of another type. Its payload must suit that. */
  setChannel(record: number, channel: number): void {
    this.words[record * RECORD_WORDS] = channel
  }

  chainOf(record: number): number {
    return this.word(record, CODE) >> CHANNEL_BITS
  }

  targetOf(record: number): number {
    return this.word(record, TARGET)
  }

  generationOf(record: number): number {
    return this.word(record, GENERATION)
  }

  payloadOf(record: number): number {
    return this.word(record, PAYLOAD)
  }

  /** NEXT_RUN for undelayed mail that was sent between runs. */
  dueOf(record: number): number {
    return this.runOf(record).due
  }

  priorityOf(record: number): number {
    const run = this.runOf(record)
    return run.isMixed ? this.priorities[record] : run.priority
  }

  private runOf(record: number): Run {
    return this.heap.byId[this.chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + RUN]]
  }

  handleOf(record: number): number {
    return this.doubles[record * 3 + 2]
  }

  runFor(due: number, priority: number, handle: number): Run {
    const slot = (due + Math.imul(priority, 1543)) & (RECENT_RUNS - 1)
    const heap = this.heap
    let run = heap.size === 0 ? this.latest : heap.byId[this.recent[slot]]
    if (run.due !== due || (run.isMixed ? UNSORTED : run.priority) !== priority) {
      run = heap.open(due, priority, handle)
      this.recent[slot] = run.id
      if (run.place === 0) this.spanEnd = 0
    }
    this.latest = run
    return run
  }

  /** Sorts a mixed run from its first record on. The entries trade places, which is why it holds no timers. */
  private sort(first: number): void {
    const { words, priorities, index } = this
    const records: number[] = []
    for (let record = first; record !== 0; record = this.after(record)) {
      if (words[record * RECORD_WORDS] !== 0) records.push(record)
    }
    const held: number[] = []
    for (const record of [...records].sort((a, b) => priorities[b] - priorities[a])) {
      index?.delete(record)
      held.push(priorities[record])
      for (let word = 0; word < RECORD_WORDS; word++) held.push(words[record * RECORD_WORDS + word])
    }
    let at = 0
    for (const record of records) {
      priorities[record] = held[at++]
      for (let word = 0; word < RECORD_WORDS; word++) words[record * RECORD_WORDS + word] = held[at++]
      index?.add(record)
    }
    this.latest = NO_RUN
  }

  private runWithRoom(due: number, priority: number): Run {
    const run = this.runFor(due, priority, this.nextHandle)
    if ((run.tail & CHUNK_MASK) !== 0) return run
    let chunk = this.freeChunk
    if (chunk !== 0) this.freeChunk = this.chunks[chunk * CHUNK_WORDS + NEXT]
    else chunk = this.newChunk()
    this.link(run, chunk)
    return run
  }

  link(run: Run, chunk: number): void {
    const chunks = this.chunks
    chunks[chunk * CHUNK_WORDS + NEXT] = 0
    chunks[chunk * CHUNK_WORDS + PREVIOUS] = run.lastChunk
    chunks[chunk * CHUNK_WORDS + RUN] = run.id
    if (run.lastChunk === 0) run.head = chunk << CHUNK_BITS
    else chunks[run.lastChunk * CHUNK_WORDS + NEXT] = chunk
    run.lastChunk = chunk
    run.tail = chunk << CHUNK_BITS
  }

  newChunk(): number {
    const chunk = this.chunkCount
    if ((chunk + 1) * CHUNK_WORDS > this.chunks.length) {
      this.chunks = grown(this.chunks, (chunk + 1) * CHUNK_WORDS)
      const records = Math.ceil(this.chunks.length / CHUNK_WORDS) << CHUNK_BITS
      const words = new Int32Array(records * RECORD_WORDS)
      words.set(this.words)
      this.words = words
      this.doubles = new Float64Array(words.buffer)
      this.index = null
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
    if (chunk === (this.spanEnd - 1) >> CHUNK_BITS) this.spanEnd = 0
    chunks[at + NEXT] = this.freeChunk
    this.freeChunk = chunk
  }
}
