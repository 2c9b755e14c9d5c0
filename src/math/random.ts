import type { World } from 'bitecs'
import alea from 'seedrandom/lib/alea.js'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { grown } from '../collections/columns.ts'
import { requireEntity, simulationOf, subsystemOf } from '../world/simulation.ts'

const TWO_TO_32 = 4294967296

/** The state of the world's stream. */
export type StreamState = { c: number; s0: number; s1: number; s2: number }

export const streamAt = (state: StreamState): RandomStreams['stream'] => alea('', { state })

/** A world's random streams. An id's stream is a hash of a counter, so it costs four bytes. */
class RandomStreams implements Subsystem {
  stream: { (): number; state(): StreamState }
  /** Two words from the seed that key every id's stream. */
  readonly keys: Int32Array
  /** Draws made by each id. It runs on when the id is reused, so a newcomer does not repeat the dead. */
  draws = new Uint32Array(0)

  constructor(sim: Simulation) {
    this.stream = alea(sim.seed, { state: true })
    const keyStream = alea(`${sim.seed} by entity`, { state: true })
    this.keys = Int32Array.of(keyStream() * TWO_TO_32, keyStream() * TWO_TO_32)
  }

  roll(eid: number): number {
    if (eid >= this.draws.length) this.draws = grown(this.draws, eid + 1)
    const own = mix(eid ^ this.keys[0])
    const drawn = mix((own + Math.imul(this.draws[eid]++, 0x9e3779b9)) | 0)
    return (mix(drawn ^ Math.imul(own, 0x2c1b3c6d) ^ this.keys[1]) >>> 0) / TWO_TO_32
  }

  forget(): void {}
}

/** A bijection on 32 bits in which each input bit flips about half of the output. */
function mix(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad)
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97)
  return x ^ (x >>> 15)
}

export function streamsOf(sim: Simulation): RandomStreams {
  sim.streams ??= subsystemOf(sim, RandomStreams)
  return sim.streams as RandomStreams
}

/** A number in [0, 1) from the world's seeded stream, or from that id's own. No stream affects another. */
export function random(world: World, eid?: number): number {
  const sim = simulationOf(world)
  if (eid === undefined) return streamsOf(sim).stream()
  requireEntity(sim, eid, 'random')
  return streamsOf(sim).roll(eid)
}
