import type { Bitset } from '../src/collections/bitset.ts'

/** The data that one concept keeps for one world. */
export interface Subsystem {
  /** Drops what is held for an entity that bitecs has just removed. Runs no hook. */
  forget(eid: number): void
  /** The clock has moved on. Runs no hook. */
  tickBegan?(): void
  /** The entity's time now runs at another rate. Runs no hook. */
  timeScaled?(eid: number): void
  /** Adds the entities that touch a circle, for an event published with `near`. */
  entitiesNear?(x: number, y: number, radius: number, into: Bitset): void
}
