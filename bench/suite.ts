/** One contender, set up and ready to run. */
export interface Trial {
  /** The unit of work that is timed. */
  tick(): void
  /** A count of the work done so far. It must be above 0, and equal for contenders in one comparison. */
  work(): number
}

export interface Comparison {
  readonly title: string
  /** Keys of the suite's contenders. */
  readonly ours: string
  readonly theirs: string
  readonly agents: number
  /** Ticks to time, after half as many to warm up. */
  readonly ticks: number
  /** `time` (the default) is theirs / ours, and so is `memory`. `overhead` is our bytes an agent less theirs. */
  readonly measure?: 'time' | 'memory' | 'overhead'
  /** Set where the two do different work on purpose, so that their counts are not compared. */
  readonly unlike?: boolean
}

/** What each file in workloads/ and extra/ exports as `suite`. */
export interface Suite {
  readonly contenders: Readonly<Record<string, (agents: number) => Trial>>
  readonly comparisons: readonly Comparison[]
}

/** A seeded integer from `low` to `high` for one agent's nth draw, so that every contender gets the same work. */
export function seeded(agent: number, draw: number, low: number, high: number): number {
  let x = Math.imul(agent, 0x9e3779b1) ^ Math.imul(draw + 1, 0x85ebca6b)
  x = Math.imul(x ^ (x >>> 15), 0x2c1b3c6d)
  return low + (((x ^ (x >>> 13)) & 0x3fffffff) % (high - low + 1))
}
