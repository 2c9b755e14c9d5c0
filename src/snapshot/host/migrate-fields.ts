// Reads a component whose fields are not as they were saved.
import { type FieldValues, migrateFields, type WantedField } from '../../migration/fields.ts'
import type { Needs } from '../../migration/needs.ts'
import { shown } from '../../world/error.ts'
import { damaged } from '../codec/checks.ts'
import { type Column, isColumn } from '../codec/column-kinds.ts'
import { type Extra, type FieldLoading, type Owner, SavedField, typeOf } from './saved-field.ts'
import { type Collection, type Field, type Group, isHostArray, valueAt } from './shape.ts'
import { isMap, isPlainObject } from './value-kinds.ts'
import { writeField } from './write-fields.ts'

/** Reads one entity's values from a record in the shape of the component, as version 1 saved a pair's store. */
export function loadSubject(owner: Owner, record: unknown, loading: FieldLoading): () => void {
  const { declared, extra } = owner.shape.fields('restore')
  const wanted = new Map(declared.map(({ name }) => [name, { type: 'saved', blank: 0 }]))
  const saved = new Map<string, FieldValues>()
  const lone: [Group, string, unknown][] = []
  const gather = (value: unknown, path: readonly string[]) => {
    const name = path.join('.')
    const group = extra.find(
      (field) => field.name === path.slice(0, -1).join('.') && field.keys?.includes(path.at(-1) as string),
    )
    if (group) lone.push([group.value as Group, path.at(-1) as string, value])
    else if (wanted.has(name) || !isPlainObject(value)) saved.set(name, { type: 'saved', at: () => value })
    else for (const key of Object.keys(value)) gather(value[key], [...path, key])
  }
  gather(record, [])
  const fields = migrateFields(tableOf(owner, saved), owner.steps, wanted, loading.needs)
  const steps = declared.flatMap((field) => {
    const source = fields.get(field.name)
    const isPastEnd = isColumn(field.value) && source?.type && source.at(0) === undefined
    return source && !isPastEnd ? loadGiven(owner, field, source, loading) : []
  })
  return () => {
    for (const step of steps) step()
    for (const [group, key, value] of lone) group[key] = loading.writing.values.unpack(value)
  }
}

const tableOf = <Values extends FieldValues>(owner: Owner, saved: ReadonlyMap<string, Values>) => ({
  kind: 'fields' as const,
  owner: owner.name,
  subject: owner.subject,
  saved,
  rows: owner.users,
  entityAt: (eid: number) => eid,
})

/** A source for each declared field. A field may be declared on one side only, so this moves some of `extras`. */
export function migrateSaved(
  owner: Owner,
  signature: string,
  fields: readonly SavedField[],
  extras: Extra[],
  { needs }: FieldLoading,
): (FieldValues | undefined)[] {
  const { declared, extra } = owner.shape.fields('restore')
  const names = fields.length === 0 ? [] : signature.split(', ')
  if (names.length !== fields.length) damaged(owner.subject)
  const saved = new Map(names.map((name, i) => [name, fields[i]]))
  for (const item of [...extras]) {
    const name = item[0].join('.')
    if (!declared.some((field) => field.name === name)) continue
    saved.set(name, item[1])
    extras.splice(extras.indexOf(item), 1)
  }
  const late = extra.filter(({ name, keys }) => !keys && saved.has(name))
  const wanted = new Map<string, WantedField>()
  for (const { name, value } of [...declared, ...late]) {
    const blank = !isHostArray(value) ? null : typeOf(value).startsWith('Big') ? 0n : 0
    wanted.set(name, { type: typeOf(value), blank })
  }
  const migrated = migrateFields(tableOf(owner, saved), owner.steps, wanted, needs)
  for (const { name, path } of late) {
    const field = migrated.get(name)
    if (field instanceof SavedField) extras.push([path, field])
  }
  return declared.map(({ name, value }) => {
    const field = migrated.get(name)
    return (field?.type ?? typeOf(value)) === typeOf(value) ? field : undefined
  })
}

export function needRoom({ length }: Column, label: string, needed: number, needs: Needs): void {
  if (needed <= length) return
  needs.add(`${label} has room for ${length} values, but the snapshot needs ${needed}. Make it longer first`)
}

/** Checks the values that `migrate` gives a field, and returns the step that writes them for the users. */
export function loadGiven(
  owner: Owner,
  field: Field,
  source: FieldValues,
  loading: FieldLoading,
): () => void {
  const { path, label, value: now } = field
  const eids = owner.users()
  const target = () => valueAt(owner.shape.component, path) as Collection
  if (!isHostArray(now)) {
    const whole = loading.copy(source.at(0), label, -1)
    const pairs = Array.from(eids, (eid) => [eid, loading.copy(source.at(eid), label, eid)] as const)
    const byEntity = isMap(now)
      ? new Map(pairs.filter(([, value]) => value !== null && value !== undefined))
      : new Set(pairs.flatMap(([eid, value]) => (value ? [eid] : [])))
    const values = typeOf(Object(whole)) === typeOf(now) ? whole : byEntity
    return () => writeField(target(), new SavedField(values, 0, loading.writing, label), loading.writing)
  }
  const values = Array.from(eids, (eid) => loading.copy(source.at(eid), label, eid))
  if (isColumn(now)) {
    needRoom(now, label, (eids.at(-1) ?? -1) + 1, loading.needs)
    const type = typeOf(now).startsWith('Big') ? 'bigint' : 'number'
    const at = values.findIndex(
      (value) =>
        typeof value !== 'boolean' && (typeof value !== type || (Number.isNaN(value) && !source.type)),
    )
    if (at >= 0)
      loading.needs.add(
        `migrate gives ${shown(values[at])} for ${label} of entity ${eids[at]}, which holds ${type}s`,
      )
  }
  return () => {
    const array = target() as unknown[]
    for (let i = 0; i < eids.length; i++) array[eids[i]] = values[i]
  }
}
