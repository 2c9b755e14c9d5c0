import type { Simulation } from '../../components/simulation.ts'

/** Plain data that the snapshot codec can write. Record keys keep their order. */
export type Saved =
  null | boolean | number | string | SavedColumn | readonly Saved[] | { readonly [key: string]: Saved }

export type SavedColumn =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array

/** What a section may ask about the save that is being read. */
export interface Restoring {
  /** Whether the id is a live entity in the save. */
  isAlive(eid: number): boolean
  /** The definitions that the caller of `restore` listed, for a world that has not registered them. */
  readonly definitions: readonly object[]
}

/** One named part of a snapshot. A checksum that differs is traced to a section by this name. */
export interface Section {
  readonly name: string
  /**
   * The part's whole state, or null while it has none. It is encoded before anything else runs, so it may
   * hold views of live columns. Equal simulations must give equal values: no capacity, generation, pool
   * slot or leftover of a removed entity.
   */
  save(sim: Simulation): Saved
  /** What the checksum reads, where `save` has to include something that depends on the past. */
  digest?(sim: Simulation): Saved
  /**
   * Checks `saved` (null when the save has no such part) and throws a BitstateError, changing nothing.
   * Returns the step that replaces the part's state. That step runs once the saved entities exist, calls no
   * hook and cannot fail. It must copy what it keeps of `saved`, whose columns the next restore overwrites.
   */
  load(sim: Simulation, saved: Saved, restoring: Restoring): () => void
}
