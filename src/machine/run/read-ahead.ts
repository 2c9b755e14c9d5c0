import { CHUNK_MASK, RECORD_WORDS, TARGET } from '../../../components/event-queue/queue.ts'
import { STRETCH } from './frame.ts'
import type { Runtime } from './runtime.ts'

/** Entities this close in id have their rows on the cache lines that the processor fetches next anyway. */
const NEAR_IDS = 16

/**
 * Reads the rows of the entities that the next entries are for, and changes nothing. A delivery would wait for
 * each of these cache misses in turn; in loops this short, the processor overlaps them.
 */
export function readAhead(rt: Runtime, first: number): void {
  const { bySlot, owners, ahead } = rt
  const { queue } = rt.bus
  const { words } = queue
  const { generations } = rt.sim
  const gap = words[queue.after(first) * RECORD_WORDS + TARGET] - words[first * RECORD_WORDS + TARGET]
  if (gap >= 0 && gap < NEAR_IDS) return
  let count = 0
  for (
    let start = first & ~CHUNK_MASK;
    start !== 0 && count < STRETCH;
    start = queue.after(start | CHUNK_MASK)
  ) {
    for (let i = 0; i <= CHUNK_MASK; i++) ahead[count++] = words[(start + i) * RECORD_WORDS + TARGET]
  }
  let glimpse = 0
  for (let i = 0; i < count; i++) if (ahead[i] >>> 0 < generations.length) glimpse ^= generations[ahead[i]]
  for (let i = 0; i < count; i++) {
    const eid = ahead[i]
    const slot = bySlot.length === 2 ? 1 : eid > 0 ? owners.slotOf(eid) : 0
    const store = slot < bySlot.length ? bySlot[slot] : null
    if (store !== null && (eid * store.stride) >>> 0 < store.rows.length)
      glimpse ^= store.rows[eid * store.stride]
  }
  rt.glimpse = glimpse & 1
}
