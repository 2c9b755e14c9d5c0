// Rewrites saved events for the names and fields that they have now.
import { busOf } from '../../events/bus.ts'
import { DEFINED_FIELDS, type FieldKind, type Fields, signatureOf } from '../../events/define.ts'
import { type FieldValues, migrateFields } from '../../migration/fields.ts'
import { shown } from '../../world/error.ts'
import { type EventKind, EventReader, eventKindOf } from './events.ts'
import type { Loading } from './section.ts'

const BLANKS = { number: 0, entity: 0, boolean: false, string: '' }

/** Saved events in order: for each, its place in `kinds` and its receiver. */
export interface SavedEvents {
  /** Null for what is no event. */
  readonly kinds: readonly (EventKind | null)[]
  readonly entries: Int32Array
  readonly contents: EventReader
}

interface Row {
  readonly target: number
  readonly from: number
  readonly data: readonly unknown[]
  readonly chain: Float64Array
}

/** The fields that an event has in this game, by the world, the restore's lists or the program; else undefined. */
function fieldsNow({ sim, listed, newMachines }: Loading, name: string, saved: Fields): Fields | undefined {
  const channel = busOf(sim).channels.find((channel) => channel.name === name && channel.local === null)
  if (channel !== undefined) return channel.declared
  const trees = listed.trees as readonly Pick<(typeof newMachines)[number], 'events'>[]
  const events = [...listed.events, ...[...newMachines, ...trees].flatMap(({ events }) => events)]
  const defined = DEFINED_FIELDS.get(name)
  // One program may hold several games, so a definition counts against the save only if none agrees with it.
  const latest = defined?.has(signatureOf(saved)) === false ? [...defined.values()].at(-1) : undefined
  return events.find((event) => event.name === name)?.fields ?? latest
}

function isAsSaved(loading: Loading, { name, fields }: EventKind): boolean {
  const { plan } = loading
  const now = fieldsNow(loading, name, fields) ?? fields
  return (
    plan.name('events', name) === name &&
    plan.fieldSteps('events', name).length === 0 &&
    signatureOf(now) === signatureOf(fields)
  )
}

/** The events must have been checked. The kind of those that are dropped becomes null, and their contents go. */
export function migrateEvents(saved: SavedEvents, loading: Loading): SavedEvents {
  if (saved.kinds.every((kind) => kind === null || isAsSaved(loading, kind))) return saved
  const { entries } = saved
  const rows = readRows(saved)
  const migrated = saved.kinds.map((kind, i) => kind && migrateKind(kind, rows[i], saved.contents, loading))
  const [numbers, texts]: [number[], unknown[]] = [[], []]
  const counts = saved.kinds.map(() => 0)
  for (let at = 0; at < entries.length; at += 2) {
    const now = migrated[entries[at]]
    if (now === null) continue
    const row = counts[entries[at]]++
    const { from, chain } = rows[entries[at]][row]
    numbers.push(from)
    for (const [i, kind] of now.kind.order.entries()) {
      const value = now.values[i].at(row)
      if (kind === 'string') texts.push(value)
      else numbers.push(Number(value))
    }
    numbers.push(chain.length)
    for (const member of chain) numbers.push(member)
  }
  const contents = new EventReader(Float64Array.from(numbers), texts, loading.entities)
  return { kinds: migrated.map((now) => now?.kind ?? null), entries, contents }
}

/** By kind. */
function readRows({ kinds, entries, contents }: SavedEvents): Row[][] {
  const { numbers, texts } = contents
  const rows = kinds.map((): Row[] => [])
  for (let at = 0, number = 0, text = 0; at < entries.length; at += 2) {
    const kind = kinds[entries[at]]
    if (kind === null) continue
    const from = numbers[number++]
    const data = kind.order.map((field) =>
      field === 'string' ? texts[text++] : field === 'boolean' ? numbers[number++] !== 0 : numbers[number++],
    )
    const chain = numbers.subarray(number + 1, number + 1 + numbers[number])
    number += 1 + chain.length
    rows[entries[at]].push({ target: Math.max(entries[at + 1], 0), from, data, chain })
  }
  return rows
}

function migrateKind(old: EventKind, rows: readonly Row[], contents: EventReader, loading: Loading) {
  const { plan, needs } = loading
  const name = plan.name('events', old.name)
  if (name === null || rows.length === 0) return null
  const known = fieldsNow(loading, name, old.fields)
  const saved = new Map(
    old.names.map((field, i) => [field, { type: old.order[i], at: (row: number) => rows[row].data[i] }]),
  )
  const table = {
    kind: 'events' as const,
    owner: name,
    subject: `event "${name}" has two sets of fields: it`,
    saved,
    rows: () => rows.keys(),
    entityAt: (row: number) => rows[row].target,
  }
  const wanted =
    known && new Map(Object.entries(known).map(([field, type]) => [field, { type, blank: BLANKS[type] }]))
  const fields = migrateFields(table, plan.fieldSteps('events', old.name), wanted ?? null, needs)
  // Of an event that the world has yet to use, a new field's kind can only be told from its value.
  const guessed = [...fields].map(([field, values]) => [field, values.type ?? typeof values.at(0)])
  const kind = eventKindOf(name, known ?? Object.fromEntries(guessed))
  const values = kind.names.map((field) => fields.get(field) as FieldValues)
  const fits = (value: unknown, type: FieldKind) =>
    type === 'entity'
      ? contents.isEntity(value)
      : type in BLANKS && typeof value === type && !Number.isNaN(value)
  for (const [i, type] of kind.order.entries()) {
    if (values[i] === undefined || (values[i].type ?? type) !== type) return null
    const row = values[i].type ? -1 : rows.findIndex((_, row) => !fits(values[i].at(row), type))
    if (row < 0) continue
    needs.add(
      `migrate gives ${shown(values[i].at(row))} for ${name}.${kind.names[i]}, which is no ${type in BLANKS ? type : 'number, boolean or string'}`,
    )
    return null
  }
  return { kind, values }
}
