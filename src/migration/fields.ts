// Carries a table of saved values to the fields that its component, event or context has now.
import { wrapped } from '../world/calls.ts'
import { guessRenames, type Needs, Source } from './needs.ts'
import { entryOf, FIELD_KEYS, type FieldStep, type FieldsKind, renamedPath } from './plan.ts'

/** One field's values, as saved or as `migrate` gave them. */
export interface FieldValues {
  /** Its type, in words. A field that `migrate` gave has none, and fits any that can hold its values. */
  readonly type?: string
  at(row: number): unknown
}

/** A field as it is now. */
export interface WantedField {
  readonly type: string
  /** What the text to paste offers for it. */
  readonly blank: unknown
  /** Whether it can do without a saved value. */
  readonly isOptional?: boolean
}

export interface Table<Values extends FieldValues> {
  readonly kind: FieldsKind
  /** The name of its component, event or machine now, and how a sentence starts with it. */
  readonly owner: string
  readonly subject: string
  readonly saved: ReadonlyMap<string, Values>
  /** The rows that hold anything. A function is called for each, and given its entity. */
  rows(): Iterable<number>
  entityAt(row: number): number
}

/** The fields after every step. Functions run here, before the restore has changed anything. */
export function migrateFields<Values extends FieldValues>(
  table: Table<Values>,
  steps: readonly FieldStep[],
  wanted: ReadonlyMap<string, WantedField> | null,
  needs: Needs,
): Map<string, Values | FieldValues> {
  let fields = new Map<string, Values | FieldValues>(table.saved)
  for (const { names, values } of steps) {
    const old = fields
    fields = new Map()
    for (const [name, field] of old) {
      const next = renamedPath(names, name)
      // A field that takes another's name takes its place too.
      if (next !== null && (next !== name || !fields.has(next))) fields.set(next, field)
    }
    for (const name of Object.keys(values ?? {})) {
      const field = fields.get(name)
      const isRetyped = field?.type !== undefined && field.type !== (wanted?.get(name)?.type ?? field.type)
      if (field === undefined || isRetyped) fields.set(name, given(table, name, entryOf(values, name), old))
    }
  }
  if (wanted !== null) noteNeeds(table, fields, wanted, needs)
  return fields
}

function given(
  table: Table<FieldValues>,
  name: string,
  value: unknown,
  old: ReadonlyMap<string, FieldValues>,
): FieldValues {
  if (typeof value !== 'function') return { at: () => value }
  const values = new Map<number, unknown>()
  for (const row of table.rows()) {
    const eid = table.entityAt(row)
    try {
      values.set(row, value(recordAt(old, row), eid))
    } catch (cause) {
      throw wrapped(`migrate.${table.kind}.${table.owner}.${name}, for entity ${eid},`, cause)
    }
  }
  return { at: (row) => values.get(row) }
}

function recordAt(fields: ReadonlyMap<string, FieldValues>, row: number): Record<string, unknown> {
  return Object.fromEntries([...fields].map(([name, field]) => [name, field.at(row)]))
}

function noteNeeds(
  { kind, owner, subject, saved }: Table<FieldValues>,
  fields: ReadonlyMap<string, FieldValues>,
  wanted: ReadonlyMap<string, WantedField>,
  needs: Needs,
): void {
  const gone = [...fields.keys()].filter((name) => !wanted.has(name) && fields.get(name)?.type !== undefined)
  const added = [...wanted.keys()].filter((name) => !fields.has(name))
  const names = (fields: ReadonlyMap<string, unknown>) => [...fields.keys()].join(', ') || 'none'
  const problem = `${subject} was saved with the fields ${names(saved)}, but here it has ${names(wanted)}`
  const guesses = guessRenames(gone, added)
  for (const [name, guess] of guesses) {
    const fits = guess !== null && wanted.get(guess)?.type === fields.get(name)?.type
    if (!fits) guesses.set(name, null)
    needs.add(problem, ['rename', FIELD_KEYS[kind][1], owner, name], fits ? guess : null)
  }
  for (const [name, { type, blank, isOptional }] of wanted) {
    const field = fields.get(name)
    if (field === undefined) {
      if (!isOptional && ![...guesses.values()].includes(name)) needs.add(problem, [kind, owner, name], blank)
    } else if (field.type !== undefined && field.type !== type) {
      const read = /^[A-Za-z_]\w*$/.test(name) ? `old.${name}` : `old[${JSON.stringify(name)}]`
      needs.add(
        `${name === '' ? owner : `${owner}.${name}`} was saved as ${field.type}, but here it is ${type}`,
        [kind, owner, name],
        new Source(`(old) => ${read}`),
      )
    }
  }
}
