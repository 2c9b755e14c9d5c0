import type { World } from 'bitecs'
import { checkOwnIndex, maxIdOf } from '../world/bitecs-storage.ts'
import { idleSimulation } from '../world/calls.ts'
import { Hash } from './codec/hash.ts'
import { ValueHasher } from './host/hash-values.ts'
import { trackingOf } from './host/tracked.ts'
import { SECTIONS } from './sections/index.ts'
import type { Digest } from './sections/section.ts'

/**
 * A hash for each part of the simulation that holds anything, by a name that an error can show. Recordings keep
 * these, so what a part covers never changes: more is covered by adding a part.
 */
export function hashParts(world: World, call: string, isThorough = false): Map<string, Hash> {
  const sim = idleSimulation(world, call)
  checkOwnIndex(world, call)
  const parts = new Map<string, Hash>()
  const digest: Digest = {
    sim,
    call,
    maxId: maxIdOf(world),
    values: new ValueHasher(call, trackingOf(sim).constants),
    isThorough,
    add(name, fill) {
      const hash = parts.get(name) ?? new Hash()
      if (fill(hash) !== false) parts.set(name, hash)
    },
  }
  digest.add('clock', (hash) => hash.number(sim.tickRate).number(sim.tick))
  for (const section of SECTIONS) section.digest?.(digest)
  if (digest.values.sharing !== null) parts.set('shared objects', digest.values.sharing)
  return parts
}

/** Sixteen hex digits that are equal for equal simulations, whatever their past or JavaScript engine. */
export function checksum(world: World): string {
  const whole = new Hash()
  for (const [name, { low, high }] of hashParts(world, 'checksum')) whole.text(name).word(low).word(high)
  return [whole.high, whole.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
