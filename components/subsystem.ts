import type { Bitset } from '../src/collections/bitset.ts'
import type { Restoring, Saved } from './saved.ts'

/**
 * The data that one concept keeps for one world, and all that the rest of the engine asks of it. A subsystem
 * with a `name`, `save` and `load` is in every snapshot and checksum, and needs no mention anywhere else.
 */
export interface Subsystem {
  /** Drops what is held for an entity that bitecs has just removed. Runs no hook. */
  forget(eid: number): void
  /** The clock has moved on. Runs no hook. */
  tickBegan?(): void
  /** The entity's time now runs at another rate. Runs no hook. */
  timeScaled?(eid: number): void
  /** The world has taken on a machine, or a new definition of one. None of its hooks has run yet. */
  registered?(machine: object): void
  /** Adds the entities that touch a circle, for an event published with `near`. */
  entitiesNear?(x: number, y: number, radius: number, into: Bitset): void

  /** Its name in a snapshot, and in the error for a checksum that differs. Stored files depend on it. */
  readonly name?: string
  /**
   * Its whole state, or null while it has none. It is encoded before anything else runs, so it may hold views of
   * live columns. Equal simulations must give equal values: no capacity, generation, pool slot or leftover of a
   * removed entity.
   */
  save?(): Saved
  /** What the checksum reads in place of `save`, where that has to include something that depends on the past. */
  digest?(): Saved
  /**
   * Checks `saved` (null when the save has no such part) and throws a BitstateError, changing nothing. Returns the
   * step that replaces its state. That step runs once the saved entities exist, calls no hook and cannot fail. It
   * must copy what it keeps of `saved`, whose columns the next restore overwrites.
   */
  load?(saved: Saved, restoring: Restoring): () => void
  /** The host's arrays that it reads or writes, by option name. They are saved without being tracked. */
  hostComponents?(): Readonly<Record<string, object | undefined>>
  /** The entities whose values in those arrays it uses though they have none of them as a component, in any order. */
  hostEntities?(): Iterable<number>
  /** What the inspector shows of an entity; empty if it holds nothing for it. */
  describe?(eid: number): readonly Description[]
}

/** One table in the inspector. */
export interface Description {
  readonly title: string
  /** An `entity` is shown as a link. */
  readonly rows: readonly { readonly label: string; readonly value?: unknown; readonly entity?: number }[]
}
