// One part of a snapshot: how it is saved, hashed and put back. index.ts lists them.
import type { Simulation } from '../../../components/simulation.ts'
import type { Ids } from '../../collections/id-bits.ts'
import type { EventDefinition } from '../../events/define.ts'
import type { Machine } from '../../machine/types.ts'
import type { Plan } from '../../migration/plan.ts'
import type { Exceptions } from '../../migration/tags.ts'
import type { Changes } from '../../world/changes.ts'
import type { Hash } from '../codec/hash.ts'
import type { ValueHasher } from '../host/hash-values.ts'
import type { Packer } from '../host/pack.ts'
import type { FieldLoading } from '../host/saved-field.ts'
import type { LoadedMachine } from './load-machine.ts'

export interface Section {
  /** Its key in the file. */
  readonly name: string
  /** Plain data, which may hold views of live columns. */
  save(saving: Saving): unknown
  digest?(digest: Digest): void
  /** Checks what was saved and changes nothing. `saved` is undefined if an older format lacks the section. */
  load(saved: unknown, loading: Loading): Steps
}

export interface Saving {
  readonly sim: Simulation
  readonly maxId: number
  readonly values: Packer
}

export interface Digest {
  readonly sim: Simulation
  readonly call: string
  readonly maxId: number
  readonly values: ValueHasher
  /** Whether to hash what removed entities left too, which only two runs from one save have in common. */
  readonly isThorough: boolean
  /** Adds a part under a name that an error can show, unless `fill` returns false. */
  add(name: string, fill: (hash: Hash) => unknown): void
}

export interface Entities {
  readonly maxId: number
  readonly alive: Ids
  readonly free: Int32Array
  /** By id. Those of free ids are 0. */
  readonly generations: Int32Array
  /** By id, up to the last that has been freed. */
  readonly removals: Int32Array
}

/** What the sections share while one save is read. Each sees what those before it have added. */
export interface Loading extends FieldLoading {
  readonly sim: Simulation
  readonly format: number
  readonly tick: number
  readonly entities: Entities
  readonly plan: Plan
  /** What the caller of `restore` listed. */
  readonly listed: {
    readonly machines: readonly Machine[]
    readonly trees: readonly object[]
    readonly events: readonly EventDefinition[]
  }
  /** Who has each component that the save decides, in the order in which to add them. */
  readonly holders: Map<object, Ids>
  /** For the other components of states, where the save departs from the states. */
  readonly exceptions: Map<object, Exceptions>
  /** By id: every machine that the world knows or that is listed. */
  readonly known: ReadonlyMap<string, Machine>
  /** Those of them that the restore will register. */
  readonly newMachines: Machine[]
  /** By the id that they were saved under; null for one that is dropped or missing. */
  readonly machines: Map<string, LoadedMachine | null>
}

/** The stages of putting a section back. None fails, and only the last calls a hook. */
export interface Steps {
  begin?(): void
  /** Once the saved entities exist. This and `match` run again for as long as observers change the world. */
  write?(): void
  /** Changes that observers hear of, after the components in `holders`. */
  match?(changes: Changes): void
  finish?(changes: Changes): void
  /** Once every section is finished. Under a changed definition it may call hooks. */
  resume?(): void
}
