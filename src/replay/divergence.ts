import type { World } from 'bitecs'
import { hashParts } from '../snapshot/checksum.ts'
import { BitstateError } from '../world/error.ts'

/** A replay has left the path of its recording, or of the first run in a sync test. */
export class DivergenceError extends BitstateError {
  /** The first tick at which the replay was found to differ. */
  readonly tick: number
  /** The last tick at which it was found to agree; -1 if none. With `checkEvery: 1` that is the tick before. */
  readonly agreedTick: number
  /** What differs, such as `'component Position'`, `'machine guard'`, `'mail'` or `'random'`. */
  readonly parts: readonly string[]

  constructor(
    tick: number,
    agreedTick: number,
    parts: readonly string[],
    options?: ErrorOptions & { isSyncTest?: boolean },
  ) {
    const since = agreedTick >= 0 && agreedTick < tick - 1 ? ` (it last agreed at tick ${agreedTick})` : ''
    const reason = options?.cause instanceof Error ? ` ${options.cause.message}` : ''
    const where = `at tick ${tick}${since}, in: ${parts.join(', ')}.${reason}`
    super(
      options?.isSyncTest
        ? `After a rollback the run differs ${where} The tick depends on something that no snapshot holds: an ` +
            'untracked component, a variable, the order of a query, or Math.random.'
        : `The replay differs from the recording ${where} Either the rules have changed, or the simulation ` +
            'depends on something that is neither tracked nor a recorded input.',
      options,
    )
    this.tick = tick
    this.agreedTick = agreedTick
    this.parts = parts
  }
}

/** A word for each of `parts`, which gains the names that are new. */
export function takeCheck(world: World, parts: string[], call: string): Int32Array {
  const hashes = hashParts(world, call)
  for (const name of hashes.keys()) if (!parts.includes(name)) parts.push(name)
  const check = new Int32Array(parts.length)
  for (const [name, { low }] of hashes) check[parts.indexOf(name)] = low
  return check
}

export const differingParts = (parts: readonly string[], a: Int32Array, b: Int32Array): string[] =>
  parts.filter((_, i) => (a[i] ?? 0) !== (b[i] ?? 0))
