import { getTick } from 'bitstate'
import type { Loop } from './loop.ts'

/** When a history passes twice this many items, all but the newest this many go. */
const KEPT_ITEMS = 20_000

export type Dated<Item> = Item & { readonly tick: number }

/**
 * What a view remembers of earlier ticks, such as a log's lines or a plot's samples. A rewind only hides the later
 * items, since the viewer may return to them. They go once the world runs on from the past, or is changed there.
 */
export interface History<Item> {
  /** Dates the item with the world's tick. */
  add(item: Item): void
  /** The newest `count` items up to the tick on screen, oldest first. */
  latest(count: number): Dated<Item>[]
}

export function createHistory<Item extends object>(loop: Loop): History<Item> {
  const items: Dated<Item>[] = []
  const now = () => (loop.world ? getTick(loop.world) : 0)

  function countSoFar(): number {
    const tick = now()
    return items.findLastIndex((item) => item.tick <= tick) + 1
  }
  function dropFuture(): void {
    items.length = countSoFar()
  }
  loop.on('tick', dropFuture)

  return {
    add(item) {
      dropFuture()
      if (items.push({ ...item, tick: now() }) > 2 * KEPT_ITEMS) items.splice(0, KEPT_ITEMS)
    },
    latest(count) {
      const end = countSoFar()
      return items.slice(Math.max(0, end - count), end)
    },
  }
}
