// Reading and replacing all that a queue holds, for saves and traces.
import {
  CHUNK_BITS,
  CHUNK_MASK,
  CHUNK_WORDS,
  GENERATION,
  LIVE,
  NEXT,
  PAYLOAD,
  type Queue,
  RECORD_WORDS,
  TARGET,
} from './queue.ts'
import { type Run, UNUSED } from './run-heap.ts'

/** Visits every pending record, in no useful order. `visit` may remove the one it is given. */
export function forEachRecord(queue: Queue, visit: (record: number) => void): void {
  for (let record = 0; record < queue.chunkCount << CHUNK_BITS; record++) {
    if (queue.words[record * RECORD_WORDS]) visit(record)
  }
}

/** Writes a run's records from `at` on, in the order sent, and returns where they end. */
function listRun({ words, chunks }: Queue, run: Run, into: Int32Array, at: number): number {
  let end = at
  for (let chunk = run.head >> CHUNK_BITS; chunk !== 0; chunk = chunks[chunk * CHUNK_WORDS + NEXT]) {
    for (let record = chunk << CHUNK_BITS; record < (chunk + 1) << CHUNK_BITS; record++) {
      if (words[record * RECORD_WORDS] !== 0) into[end++] = record
    }
  }
  return end
}

/** A listed run is three numbers: a due tick, a priority, and how many entries have both. */
export const RUN_NUMBERS = 3

/** Fills `records`, which must have room for exactly all, in delivery order. Returns their runs. */
export function listInOrder(queue: Queue, records: Int32Array): Float64Array {
  const groups: number[] = []
  const count = (due: number, priority: number, entries: number) => {
    const last = groups.length - RUN_NUMBERS
    if (last >= 0 && groups[last] === due && groups[last + 1] === priority) groups[last + 2] += entries
    else groups.push(due, priority, entries)
  }
  const runs = queue.heap.runs.slice(0, queue.heap.size)
  runs.sort((a, b) => a.due - b.due || b.priority - a.priority || a.first - b.first)
  for (let i = 0, end = 0; i < runs.length; ) {
    const start = end
    const { due, priority, isMixed } = runs[i]
    // A mixed run comes first in its tick, whose other runs are then sorted in with it.
    do end = listRun(queue, runs[i++], records, end)
    while (isMixed && runs[i]?.due === due)
    if (!isMixed) count(due, priority, end - start)
    else {
      const inOrder = (a: number, b: number) =>
        queue.priorityOf(b) - queue.priorityOf(a) || queue.handleOf(a) - queue.handleOf(b)
      for (const record of records.subarray(start, end).sort(inOrder)) count(due, queue.priorityOf(record), 1)
    }
  }
  return new Float64Array(groups)
}

/** Drops every entry and keeps the memory. The caller releases their payloads. */
export function clearQueue(queue: Queue): void {
  queue.words.fill(0, 0, (queue.chunkCount << CHUNK_BITS) * RECORD_WORDS)
  queue.chunks.fill(0, 0, queue.chunkCount * CHUNK_WORDS)
  for (const run of queue.heap.runs) run.due = UNUSED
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
  generation: number,
  payload: number,
  handle: number,
): void {
  const at = record * RECORD_WORDS
  words[at] = code
  words[at + TARGET] = target
  words[at + GENERATION] = generation
  words[at + PAYLOAD] = payload
  doubles[record * 3 + 2] = handle
}
