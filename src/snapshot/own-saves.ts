// Tells the saves that a world made from those of other worlds. Nothing in the bytes can, since equal simulations
// give equal bytes, so a world remembers the fingerprints of its own.
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { grown } from '../collections/columns.ts'
import { subsystemOf } from '../world/simulation.ts'
import { fingerprintOf } from './codec/file.ts'

/** Over an hour of saving on every tick, in 2 MB. An older save is still known by the array that holds it. */
const REMEMBERED = 1 << 18

class OwnSaves implements Subsystem {
  /** A ring, of which `count` places have been written. */
  private recent = new Float64Array(0)
  private count = 0
  private byArray = new WeakMap<Uint8Array, number>()
  /** The other world's save that this world's entities now come from. */
  private adopted = -1

  add(bytes: Uint8Array): void {
    const at = this.count++ % REMEMBERED
    this.recent = grown(this.recent, at + 1)
    this.recent[at] = fingerprintOf(bytes)
    this.byArray.set(bytes, this.recent[at])
  }

  has(bytes: Uint8Array): boolean {
    const fingerprint = fingerprintOf(bytes)
    if (this.byArray.get(bytes) === fingerprint) return true
    return this.count > 0 && this.recent.lastIndexOf(fingerprint, Math.min(this.count, REMEMBERED) - 1) >= 0
  }

  isAdopted(bytes: Uint8Array): boolean {
    return fingerprintOf(bytes) === this.adopted
  }

  /** The world goes on from another's save, so those that it made before are of another game. */
  adopt(bytes: Uint8Array): void {
    this.adopted = fingerprintOf(bytes)
    this.count = 0
    this.byArray = new WeakMap()
  }

  forget(): void {}
}

export const ownSavesOf = (sim: Simulation): OwnSaves => subsystemOf(sim, OwnSaves)
