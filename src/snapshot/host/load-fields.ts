// Checks the saved fields of one component against those that it has now, and writes them back.
import { type FieldValues, migrateFields, type WantedField } from '../../migration/fields.ts'
import type { Needs } from '../../migration/needs.ts'
import type { FieldStep } from '../../migration/plan.ts'
import { shown } from '../../world/error.ts'
import { damaged, isCount, listIn, textIn, wordsIn } from '../codec/checks.ts'
import { COLUMN_KINDS, type Column, isColumn, kindOf } from '../codec/column-kinds.ts'
import { MAX_COUNT } from '../codec/encoding.ts'
import { usedLengthOf, type Writing, writeColumn, writeList } from './arrays.ts'
import { type Collection, type Field, type Group, isHostArray, type Shape, valueAt } from './shape.ts'
import { isMap, isPlainObject, isPrimitive, isSet } from './value-kinds.ts'

/** A component whose fields are being read. */
export interface Owner {
  readonly shape: Shape
  /** Its name in `migrate`, and how a sentence starts with it. */
  readonly name: string
  readonly subject: string
  readonly steps: readonly FieldStep[]
  /** The entities whose values matter, ascending. */
  users(): Int32Array
}

export interface FieldLoading {
  readonly writing: Writing
  readonly needs: Needs
  /** A copy of a value that `migrate` gave. It throws if no save could hold it. */
  copy(value: unknown, label: string, eid: number): unknown
}

class SavedField implements FieldValues {
  readonly values: Collection | Group
  readonly length: number
  private readonly writing: Writing

  constructor(values: unknown, length: unknown, writing: Writing, what: string) {
    if (!isCount(length) || length > MAX_COUNT) damaged(what)
    if (isHostArray(values)) {
      const standsForMore = values.length > 0 && isPrimitive(values[values.length - 1])
      if (standsForMore ? values.length > length : values.length !== length) damaged(what)
    } else if (!isMap(values) && !isSet(values) && !isPlainObject(values)) damaged(what)
    this.values = values
    this.length = length
    this.writing = writing
  }

  get type(): string {
    return typeOf(this.values)
  }

  at(eid: number): unknown {
    const { values, length, writing } = this
    if (isSet(values)) return values.has(eid)
    if (isMap(values)) return writing.values.unpack(values.get(eid))
    if (!isHostArray(values)) return writing.values.unpack(values[eid])
    return eid < length ? writing.values.unpack(values[Math.min(eid, values.length - 1)]) : undefined
  }
}

const typeOf = (value: object): string =>
  Array.isArray(value) ? 'Array' : ((value as Column)[Symbol.toStringTag] ?? 'Object')

const isSameType = (a: object, b: object): boolean =>
  a.constructor === b.constructor || typeOf(a) === typeOf(b)

/** Returns the step that writes them, which may run more than once. */
export function loadFields(owner: Owner, saved: unknown, loading: FieldLoading): () => void {
  const { shape, subject } = owner
  const { writing } = loading
  const [signature, arrays, lengths, others] = listIn(saved, subject)
  const fields = listIn(arrays, subject).map(
    (values, i) => new SavedField(values, wordsIn(lengths, subject)[i], writing, subject),
  )
  const extras = listIn(others, subject).map((item): Extra => {
    const [path, values, length] = listIn(item, subject)
    const keys = listIn(path, subject).map((key) =>
      key === '__proto__' ? damaged(subject) : textIn(key, subject),
    )
    return [keys, new SavedField(values, length, writing, subject)]
  })
  const { declared } = shape.fields('restore')
  const isAsSaved =
    signature === shape.signature &&
    owner.steps.length === 0 &&
    fields.length === declared.length &&
    fields.every((field, i) => isSameType(field.values, declared[i].value))
  const sources = isAsSaved ? fields : migrate(owner, textIn(signature, subject), fields, extras, loading)
  const given: (() => void)[] = []
  for (let i = 0; i < declared.length; i++) {
    const source = sources[i]
    if (source instanceof SavedField) checkRoom(owner, declared[i], source, loading.needs)
    else if (source !== undefined) given.push(loadGiven(owner, declared[i], source, loading))
  }
  return () => {
    for (let i = 0; i < declared.length; i++) {
      const source = sources[i]
      if (source instanceof SavedField)
        write(valueAt(shape.component, declared[i].path) as Collection, source, writing)
    }
    for (const step of given) step()
    // Version 1 saved only the declared fields.
    if (writing.format > 1) writeExtras(shape, extras, writing)
  }
}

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

type Extra = readonly [path: readonly string[], field: SavedField]

/** A source for each declared field. A field may be declared on one side only, so this moves some of `extras`. */
function migrate(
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

function checkRoom(
  owner: Owner,
  { value, label }: Field,
  { values, length }: SavedField,
  needs: Needs,
): void {
  if (Array.isArray(value) || !((value as Column).length < length)) return
  const lastUser = owner.users().at(-1) ?? -1
  needRoom(
    value as Column,
    label,
    Math.max(usedLengthOf(values as Column, length), Math.min(length, lastUser + 1)),
    needs,
  )
}

function needRoom({ length }: Column, label: string, needed: number, needs: Needs): void {
  if (needed <= length) return
  needs.add(`${label} has room for ${length} values, but the snapshot needs ${needed}. Make it longer first`)
}

function loadGiven(owner: Owner, field: Field, source: FieldValues, loading: FieldLoading): () => void {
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
    return () => write(target(), new SavedField(values, 0, loading.writing, label), loading.writing)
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

function write(target: Collection, { values, length }: SavedField, writing: Writing): void {
  if (Array.isArray(target)) writeList(target, values as unknown[], length, writing)
  else if (ArrayBuffer.isView(target)) writeColumn(target, values as Column, length, writing)
  else {
    const fresh = writing.values.unpack(values, target) as Map<unknown, unknown>
    target.clear()
    for (const [key, value] of fresh.entries()) isMap(target) ? target.set(key, value) : target.add(key)
  }
}

/** Takes away the fields that came after the save, and makes those that it has and the component has not. */
function writeExtras(shape: Shape, extras: readonly Extra[], writing: Writing): void {
  const { component } = shape
  for (const { path, keys, value } of shape.fields('restore').extra) {
    const starts = (length: number) => (other: readonly string[]) =>
      other.length >= length && path.slice(0, length).every((key, i) => key === other[i])
    const isKept = (length: number) =>
      shape.isDeclared(path.slice(0, length).join('.')) || extras.some(([other]) => starts(length)(other))
    const gone = path.findIndex((_, i) => !isKept(i + 1))
    if (gone >= 0) delete (valueAt(component, path.slice(0, gone)) as Group | undefined)?.[path[gone]]
    const saved = extras.find(([other]) => other.length === path.length && starts(path.length)(other))?.[1]
      .values
    for (const key of keys ?? []) {
      // A declared one that another world's save lacks came with a patch.
      const isPatched = !writing.isOwn && shape.isDeclared([...path, key].join('.'))
      if (!isPatched && !Object.hasOwn(saved ?? {}, key)) delete (value as Group)[key]
    }
  }
  for (const [path, field] of extras) {
    const target = placeFor(component, path, field)
    if (!isPlainObject(field.values)) {
      if (isSameType(target, field.values)) write(target as Collection, field, writing)
    } else if (typeOf(target) === 'Object') {
      const fresh = Object.entries(writing.values.unpack(field.values, target) as Group)
      for (const [key, value] of fresh) if (key !== '__proto__') Reflect.set(target, key, value)
    }
  }
}

function placeFor(component: object, path: readonly string[], { values, length }: SavedField): object {
  let group = component as Group
  for (const [i, key] of path.entries()) {
    const now = Object.hasOwn(group, key) ? group[key] : undefined
    const like = i === path.length - 1 ? values : {}
    const fits =
      !isPrimitive(now) && isSameType(now as object, like) && !(isColumn(now) && now.length < length)
    if (!fits) {
      const Kind = isColumn(like) ? COLUMN_KINDS[kindOf(like)] : undefined
      group[key] = Kind
        ? new Kind(length)
        : isPlainObject(like)
          ? {}
          : Reflect.construct(like.constructor, [])
    }
    group = group[key] as Group
  }
  return group
}
