// What a subsystem gives to a snapshot, and what it may ask of a restore.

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

/** What the names in a save are called now, by the restore's `migrate`. Null stands for one that is dropped. */
export interface Renames {
  machine(id: string): string | null
  /** Takes the machine's id as it was saved. */
  state(machine: string, path: string): string
  tree(id: string): string | null
  /** Takes the tree's id as it was saved. */
  node(tree: string, path: string): string | null
  field(component: string, field: string): readonly [component: string, field: string] | null
}

/** What a subsystem may ask about the save that is being read. */
export interface Restoring {
  /** The version of the snapshot format. */
  readonly format: number
  /** Whether the id is a live entity in the save. */
  isAlive(eid: number): boolean
  /** The trees that the caller of `restore` listed, and those in the states of the machines that it knows. */
  readonly definitions: readonly object[]
  readonly renamed: Renames
  /**
   * Notes something that stops the restore, with the entry of `migrate` that would settle it, such as
   * `['rename', 'trees', 'chore']` and null. Go on checking: the restore reports them all at once, and runs no step.
   */
  needs(problem: string, keys: readonly string[], value: unknown): void
}
