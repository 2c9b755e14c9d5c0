// What a chain of `migrate` steps makes of the names in a save.
import type { Renames } from '../../components/saved.ts'
import type { Migrate } from './migrate.ts'

type Owner = 'machines' | 'trees' | 'components' | 'events'
type Entries<Entry> = Readonly<Record<string, Entry>>

/** What one step does to the fields of a component, an event or a context. */
export interface FieldStep {
  readonly names: Entries<string | null> | undefined
  readonly values: Entries<unknown> | undefined
}

/** For each kind of fields: what owns them, and the key of `rename` that has their names. */
export const FIELD_KEYS = {
  fields: ['components', 'fields'],
  events: ['events', 'eventFields'],
  context: ['machines', 'context'],
} as const

export type FieldsKind = keyof typeof FIELD_KEYS

export const entryOf = <Entry>(entries: Entries<Entry> | undefined, key: string): Entry | undefined =>
  entries !== undefined && Object.hasOwn(entries, key) ? entries[key] : undefined

/** A dotted path under its new name. The entry for the longest start of it decides. */
export function renamedPath(names: Entries<string | null> | undefined, path: string): string | null {
  for (let end = path.length; end >= 0; end = end === 0 ? -1 : path.lastIndexOf('.', end - 1)) {
    const name = entryOf(names, path.slice(0, end))
    if (name !== undefined) return name === null ? null : name + path.slice(end)
  }
  return path
}

export class Plan implements Renames {
  readonly steps: readonly Migrate[]

  constructor(steps: readonly Migrate[]) {
    this.steps = steps
  }

  /** Null if it is dropped. */
  name(owner: Owner, saved: string): string | null {
    let name: string | null = saved
    for (const step of this.steps) name = name === null ? null : renamed(step, owner, name)
    return name
  }

  machine(id: string): string | null {
    return this.name('machines', id)
  }

  tree(id: string): string | null {
    return this.name('trees', id)
  }

  state(machine: string, path: string): string {
    return this.follow('machines', machine, path, (step) => step.states) ?? path
  }

  movesStates(machine: string): boolean {
    return this.steps.length > 0 && this.entries('machines', machine, (step) => step.states).some(Boolean)
  }

  /** Whether there is an entry for this very path, even one that keeps it. */
  mentionsState(machine: string, path: string): boolean {
    return this.entries('machines', machine, (step) => step.states).some(
      (paths) => entryOf(paths, path) !== undefined,
    )
  }

  node(tree: string, path: string): string | null {
    return this.follow('trees', tree, path, (step) => step.rename?.nodes)
  }

  field(component: string, field: string): readonly [string, string] | null {
    const owner = this.name('components', component)
    const name = this.follow('components', component, field, (step) => step.rename?.fields)
    return owner === null || name === null ? null : [owner, name]
  }

  /** Those that do anything to the fields of an owner, which is named as it was saved. */
  fieldSteps(kind: FieldsKind, saved: string): FieldStep[] {
    if (this.steps.length === 0) return []
    const [owner, key] = FIELD_KEYS[kind]
    const names = this.entries(owner, saved, (step) => step.rename?.[key])
    const values = this.entries<unknown>(owner, saved, (step) => step[kind])
    return names.flatMap((_, i) => (names[i] || values[i] ? { names: names[i], values: values[i] } : []))
  }

  private follow(
    owner: Owner,
    saved: string,
    start: string,
    pick: (step: Migrate) => Entries<Entries<string | null>> | undefined,
  ): string | null {
    let path: string | null = start
    for (const names of this.entries(owner, saved, pick))
      path = path === null ? null : renamedPath(names, path)
    return path
  }

  /** An owner's entries in each step. A step that renames it may list them under either name. */
  private entries<Entry>(
    owner: Owner,
    saved: string,
    pick: (step: Migrate) => Entries<Entries<Entry>> | undefined,
  ): (Entries<Entry> | undefined)[] {
    let name = saved
    return this.steps.map((step) => {
      const before = name
      name = renamed(step, owner, before) ?? before
      const [early, late] = [entryOf(pick(step), before), entryOf(pick(step), name)]
      return early && late ? { ...early, ...late } : (early ?? late)
    })
  }
}

function renamed(step: Migrate, owner: Owner, name: string): string | null {
  const entry = entryOf(step.rename?.[owner], name)
  return entry === undefined ? name : entry
}
