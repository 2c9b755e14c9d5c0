import type { World } from 'bitecs'
import { hashParts } from '../snapshot/checksum.ts'
import { restore } from '../snapshot/restore.ts'
import { snapshot } from '../snapshot/snapshot.ts'
import { idleSimulation } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { DivergenceError } from './divergence.ts'

const CALL = 'syncTest'

/** The settings of `syncTest`. */
export interface SyncTestOptions<W extends World = World> {
  /** Runs one whole tick. It is called again for the same tick, so it must find its inputs by `getTick`. */
  tick: (world: W) => void
  /** How many ticks to run; 1 by default. */
  ticks?: number
  /** How many of those each rollback goes back; 1 by default. More finds state whose effect is slow to show. */
  depth?: number
}

interface Played {
  readonly before: Uint8Array
  readonly after: ReadonlyMap<string, string>
}

/**
 * Runs ticks as a peer with a bad link would: after each, it rolls back and plays again. Throws a `DivergenceError`
 * that names what came out differently, which is how state that no snapshot holds shows itself.
 */
export function syncTest<W extends World>(world: W, options: SyncTestOptions<W>): void {
  const sim = idleSimulation(world, CALL)
  checkOptions(CALL, options, ['tick', 'ticks', 'depth'])
  const { tick, ticks = 1, depth = 1 } = options
  if (typeof tick !== 'function')
    throw new BitstateError(`${CALL}: tick must be the function that runs one tick, but is ${shown(tick)}.`)
  for (const [name, count] of Object.entries({ ticks, depth })) {
    if (!Number.isSafeInteger(count) || count < 1)
      throw new BitstateError(`${CALL}: ${name} must be a whole number from 1 up, but is ${shown(count)}.`)
  }
  const play = () => {
    const from = sim.tick
    tick(world)
    if (sim.tick !== from + 1) {
      throw new BitstateError(
        `${CALL}: tick must move the clock on by one, but it went from ${from} to ${sim.tick}. Call step in it once.`,
      )
    }
    return new Map(
      Array.from(hashParts(world, CALL, true), ([name, { low, high }]) => [name, `${low} ${high}`]),
    )
  }
  const played: Played[] = []
  for (let i = 0; i < ticks; i++) {
    if (played.push({ before: snapshot(world), after: play() }) > depth) played.shift()
    restore(world, played[0].before)
    for (const { after } of played) {
      const again = play()
      const parts = [...new Set([...after.keys(), ...again.keys()])].filter(
        (part) => after.get(part) !== again.get(part),
      )
      if (parts.length > 0) throw new DivergenceError(sim.tick, sim.tick - 1, parts, { isSyncTest: true })
    }
  }
}
