import { addTo, type Fraction, ONE, sum } from './fraction.ts'

/** A weighted draw in the middle of a step, or the start of the step. */
export class Fork {
  /** The chance of each thing that comes next: another draw, or the key of a situation at rest. */
  readonly next = new Map<Fork | string, Fraction>()
  readonly before = new Set<Fork>()

  lead(to: Fork | string, chance: Fraction): void {
    addTo(this.next, to, chance)
    if (to instanceof Fork) to.before.add(this)
  }
}

/**
 * Takes the draws out one by one, joining what led to each with what follows it, until `start` leads only to
 * situations at rest. A draw that comes round to itself shares that chance among its other outcomes, which is the
 * exact sum over any number of rounds. Returns null if some draw can never end.
 */
export function resolveForks(
  start: Fork,
  forks: Iterable<Fork>,
  spend: () => void,
): Map<string, Fraction> | null {
  const left = new Set(forks)
  // Those that only `start` leads to go first: without loops, that takes each link once.
  const ready = [...left].filter(({ before }) => before.size === 1 && before.has(start))
  while (left.size > 0) {
    const [fork] = ready.length > 0 ? ready.splice(-1) : left
    if (!left.delete(fork)) continue
    const loops = fork.next.delete(fork)
    fork.before.delete(fork)
    if (fork.next.size === 0) return null
    const total = loops ? sum(fork.next.values()) : ONE
    for (const earlier of fork.before) {
      const reaching = (earlier.next.get(fork) as Fraction).over(total)
      earlier.next.delete(fork)
      for (const [to, chance] of fork.next) {
        spend()
        earlier.lead(to, reaching.times(chance))
      }
    }
    for (const to of fork.next.keys()) {
      if (!(to instanceof Fork)) continue
      to.before.delete(fork)
      if (to.before.size === 1 && to.before.has(start)) ready.push(to)
    }
  }
  return start.next as Map<string, Fraction>
}
