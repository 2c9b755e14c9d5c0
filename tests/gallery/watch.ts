import type { World } from 'bitecs'
import { getTickRate, onTrace, type TraceEntry, type TransitionEntry } from 'bitstate'
import type { Headless } from '../../scenes/common/sim/headless.ts'

export const SEEDS = ['1', '2', '7', 'otter']

/** Starts a scene, and keeps all that its trace reports. */
export function watch<W extends World>(scene: Headless<W>, seed: string) {
  const world = scene.create(seed)
  const entries: TraceEntry[] = []
  onTrace(world, (_world, entry) => entries.push(entry))
  return {
    world,
    entries,
    play(seconds: number, afterTick?: () => void): void {
      for (let i = 0; i < seconds * getTickRate(world); i++) {
        scene.tick(world)
        afterTick?.()
      }
    },
    playUntil(isDone: () => boolean, mostSeconds = 120): void {
      for (let i = 0; !isDone(); i++) {
        if (i > mostSeconds * getTickRate(world)) throw new Error(`Not within ${mostSeconds} s: ${isDone}`)
        scene.tick(world)
      }
    },
    /** One machine's transitions that entered a state, oldest first. */
    moves: (machine: string) =>
      entries.filter(
        (entry): entry is TransitionEntry =>
          entry.kind === 'transition' && entry.machine === machine && entry.entered.length > 0,
      ),
  }
}

export const arrowsOf = (moves: TransitionEntry[]) =>
  [...new Set(moves.map(({ from, to }) => `${from} > ${to}`))].sort()

export const shareOf = <Item>(items: Item[], counts: (item: Item) => boolean) =>
  items.filter(counts).length / items.length
