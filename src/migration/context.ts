// Carries `context` to the fields that a machine has now. A new field starts with its declared value.
import type { Chart, ContextField } from '../machine/compile/chart.ts'
import type { Context } from '../machine/run/context.ts'
import { shown } from '../world/error.ts'
import { type FieldValues, migrateFields } from './fields.ts'
import type { Needs } from './needs.ts'
import type { FieldStep } from './plan.ts'

export interface SavedContext {
  readonly fields: ReadonlyMap<string, FieldValues>
  /** The entity of each row. */
  readonly eids: ArrayLike<number>
  isEntity(eid: unknown): boolean
}

/** The values for each of the chart's fields, if it has any. `lacks` hears of those that `migrate` should settle. */
export function migrateContext(
  chart: Chart,
  saved: SavedContext,
  steps: readonly FieldStep[],
  needs: Needs,
  lacks = needs,
): (FieldValues | undefined)[] {
  const rows = Array.from(saved.eids, (_, row) => row)
  const table = {
    kind: 'context' as const,
    owner: chart.id,
    subject: `the context of machine "${chart.id}"`,
    saved: saved.fields,
    rows: () => rows,
    entityAt: (row: number) => saved.eids[row],
  }
  const wanted = new Map(
    chart.context.map(({ name, kind, initial }) => [name, { type: kind, blank: initial, isOptional: true }]),
  )
  const fields = migrateFields(table, steps, wanted, lacks)
  return chart.context.map(({ name, kind }) => {
    const field = fields.get(name)
    if (field?.type !== undefined) return field.type === kind ? field : undefined
    const row = field ? rows.findIndex((row) => !suits(kind, field.at(row), saved)) : -1
    if (row >= 0)
      needs.add(
        `migrate gives ${shown(field?.at(row))} for context.${name} of machine "${chart.id}", which is no ${kind}`,
      )
    return field
  })
}

function suits(kind: ContextField['kind'], value: unknown, saved: SavedContext): boolean {
  if (kind === 'json') return isJson(value, 0)
  return kind === 'entity' ? saved.isEntity(value) : typeof value === kind && !Number.isNaN(value)
}

const MAX_DEPTH = 32

function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null)
    return value === null || ['string', 'number', 'boolean'].includes(typeof value)
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype
  return isPlain && depth < MAX_DEPTH && Object.values(value).every((inner) => isJson(inner, depth + 1))
}

/** Gives a new row the values of one saved row. `isLive` is false for an entity that has gone meanwhile. */
export function writeContext(
  context: Context,
  place: number,
  sources: readonly (FieldValues | undefined)[],
  row: number,
  isLive: (eid: number) => boolean,
): void {
  const { fields, columns } = context
  for (let i = 0; i < fields.length; i++) {
    const source = sources[i]
    if (source === undefined) continue
    const field = fields[i]
    const value = source.at(row)
    // A write would copy it, and so part it from whatever else holds it.
    if (field.kind === 'json' && source.type)
      columns.values[place * columns.valueWidth + field.offset] = value
    else context.write(place, field, field.kind === 'entity' && !isLive(value as number) ? 0 : value)
  }
}
