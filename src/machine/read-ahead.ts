import { RECORD_WORDS, TARGET } from '../../components/queue.ts'
import type { Runtime } from './runtime.ts'

/** How many entries are read ahead, and then delivered, at a time. */
export const STRETCH = 64
/** Entities this close in id have their rows on the cache lines that the processor fetches next anyway. */
const NEAR_IDS = 16

/**
 * Reads the rows of the entities that the next entries are for, and changes nothing. A delivery would wait for
 * each of these cache misses in turn; in a loop this short, the processor overlaps them.
 */
export function readAhead(rt: Runtime, first: number): void {
  const { bySlot, owners } = rt
  const { queue } = rt.post
  const { words } = queue
  const { life } = rt.sim
  const isAlone = rt.stores.length === 1
  const gap = words[queue.after(first) * RECORD_WORDS + TARGET] - words[first * RECORD_WORDS + TARGET]
  if (isAlone && gap >= 0 && gap < NEAR_IDS) return
  let glimpse = 0
  for (let record = first, i = 0; record !== 0 && i < STRETCH; record = queue.after(record), i++) {
    const eid = words[record * RECORD_WORDS + TARGET]
    if (eid <= 0 || eid >= life.length) continue
    const slot = isAlone ? 1 : owners.slotOf(eid)
    const store = slot < bySlot.length ? bySlot[slot] : null
    glimpse ^= life[eid]
    if (store !== null && eid * store.stride < store.rows.length) glimpse ^= store.rows[eid * store.stride]
  }
  rt.glimpse = glimpse & 1
}
