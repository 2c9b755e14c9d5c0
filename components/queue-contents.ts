// Reading and replacing all that a queue holds, for saves and traces.
import {
  CHUNK_BITS,
  CHUNK_MASK,
  CHUNK_WORDS,
  LETTER,
  LIFE,
  LIVE,
  NEXT,
  type Queue,
  RECORD_WORDS,
  RUN,
  TARGET,
} from './queue.ts'
import type { Run } from './run-heap.ts'

/** Visits every pending record, in no useful order. `visit` may remove the one it is given. */
export function forEachRecord(queue: Queue, visit: (record: number) => void): void {
  for (let record = 0; record < queue.chunkCount << CHUNK_BITS; record++) {
    if (queue.words[record * RECORD_WORDS]) visit(record)
  }
}

/** The run that holds a record, for its due tick and priority. */
export const runOf = ({ heap, chunks }: Queue, record: number): Run =>
  heap.byId[chunks[(record >> CHUNK_BITS) * CHUNK_WORDS + RUN]]

/** The runs that hold entries, in no useful order. */
export const runsOf = ({ heap }: Queue): Run[] => heap.runs.slice(0, heap.size)

/** Writes a run's records from `at` on, in send order, and returns where they end. */
export function listRun({ words, chunks }: Queue, run: Run, into: Int32Array, at: number): number {
  let end = at
  for (let chunk = run.head >> CHUNK_BITS; chunk !== 0; chunk = chunks[chunk * CHUNK_WORDS + NEXT]) {
    for (let record = chunk << CHUNK_BITS; record < (chunk + 1) << CHUNK_BITS; record++) {
      if (words[record * RECORD_WORDS] !== 0) into[end++] = record
    }
  }
  return end
}

/** Drops every entry and keeps the memory. The caller releases their letters. */
export function clearQueue(queue: Queue): void {
  queue.words.fill(0, 0, (queue.chunkCount << CHUNK_BITS) * RECORD_WORDS)
  queue.chunks.fill(0, 0, queue.chunkCount * CHUNK_WORDS)
  for (const run of queue.heap.runs) run.due = Number.NaN
  queue.heap.size = queue.size = queue.freeChunk = 0
  queue.chunkCount = 1
  queue.index = null
}

/**
 * For refilling a cleared queue: makes `count` records in a row, at least one, and returns the first. The tick and
 * priority must have no entries yet. The caller must write or remove each record, with handles that rise from `handle`.
 */
export function openRun(queue: Queue, due: number, priority: number, handle: number, count: number): number {
  const run = queue.runFor(due, priority, handle)
  for (let left = count; left > 0; left -= CHUNK_MASK + 1) {
    const live = Math.min(left, CHUNK_MASK + 1)
    queue.link(run, queue.newChunk())
    queue.chunks[run.lastChunk * CHUNK_WORDS + LIVE] = live
    run.tail += live
  }
  queue.size += count
  return run.head
}

export function writeRecord(
  { words, doubles }: Queue,
  record: number,
  code: number,
  target: number,
  life: number,
  letter: number,
  handle: number,
): void {
  const at = record * RECORD_WORDS
  words[at] = code
  words[at + TARGET] = target
  words[at + LIFE] = life
  words[at + LETTER] = letter
  doubles[record * 3 + 2] = handle
}
