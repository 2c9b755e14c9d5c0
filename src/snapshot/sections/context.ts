// The `context` of the entities that run one machine, as a column for each field.
import { hasId, type Ids } from '../../collections/id-bits.ts'
import type { Chart } from '../../machine/compile/chart.ts'
import type { PlacedField } from '../../machine/run/context-view.ts'
import type { Store } from '../../machine/run/store.ts'
import { migrateContext } from '../../migration/context.ts'
import type { FieldValues } from '../../migration/fields.ts'
import type { Needs } from '../../migration/needs.ts'
import type { FieldStep } from '../../migration/plan.ts'
import { damaged, doublesIn, listIn, namedIn, textIn } from '../codec/checks.ts'
import type { Hash } from '../codec/hash.ts'
import type { ValueHasher } from '../host/hash-values.ts'
import type { Packer } from '../host/pack.ts'
import type { Unpacker } from '../host/unpack.ts'

const isNumeric = (kind: unknown): boolean => kind === 'number' || kind === 'boolean' || kind === 'entity'

/** Calls back with each field in order of their names, and a way to read it for the entity at a place in `eids`. */
function forEachField(
  store: Store,
  eids: Int32Array,
  visit: (field: PlacedField, label: string, read: (i: number) => unknown) => void,
): void {
  const { context } = store
  if (context === null) return
  const places = eids.map((eid) => context.placeOfRow(store.rowOf(eid)))
  for (const field of context.fields.toSorted((a, b) => (a.name < b.name ? -1 : 1)))
    visit(field, `context.${field.name} of machine "${store.chart.id}"`, (i) =>
      context.read(places[i], field),
    )
}

/** The name, kind and values of each field. */
export function saveContext(store: Store, eids: Int32Array, packer: Packer): unknown[] {
  const fields: unknown[] = []
  forEachField(store, eids, ({ name, kind }, label, read) => {
    const values = isNumeric(kind) ? new Float64Array(eids.length) : ([] as unknown[])
    for (let i = 0; i < eids.length; i++)
      values[i] = isNumeric(kind) ? Number(read(i)) : packer.at(label, eids[i]).pack(read(i))
    fields.push([name, kind, values])
  })
  return fields
}

export function digestContext(store: Store, eids: Int32Array, hash: Hash, values: ValueHasher): void {
  forEachField(store, eids, ({ name }, label, read) => {
    hash.text(name)
    for (let i = 0; i < eids.length; i++) values.at(label, eids[i]).add(hash, read(i))
  })
}

export interface ContextLoading {
  readonly alive: Ids
  readonly values: Unpacker
  readonly steps: readonly FieldStep[]
  readonly needs: Needs
}

/** The values for each of the chart's fields, by place in `eids`. */
export function loadContext(
  chart: Chart,
  saved: unknown,
  eids: Int32Array,
  loading: ContextLoading,
): (FieldValues | undefined)[] {
  const what = `the context of machine "${chart.id}"`
  const isEntity = (eid: unknown) =>
    eid === 0 || (((eid as number) | 0) === eid && hasId(loading.alive, eid as number))
  const fields = new Map<string, FieldValues>()
  for (const [name, [, kind, column]] of namedIn(saved, what)) {
    const values: ArrayLike<unknown> = isNumeric(kind) ? doublesIn(column, what) : listIn(column, what)
    if (values.length !== eids.length) damaged(what)
    for (let i = 0; (kind === 'entity' || kind === 'string') && i < values.length; i++) {
      if (kind === 'entity' ? !isEntity(values[i]) : typeof values[i] !== 'string') damaged(what)
    }
    const at = (row: number) => (kind === 'boolean' ? values[row] === 1 : loading.values.unpack(values[row]))
    fields.set(name, { type: textIn(kind, what), at })
  }
  const { steps, needs } = loading
  const isAsSaved =
    steps.length === 0 &&
    fields.size === chart.context.length &&
    chart.context.every(({ name, kind }) => fields.get(name)?.type === kind)
  if (isAsSaved || eids.length === 0) return chart.context.map(({ name }) => fields.get(name))
  return migrateContext(chart, { fields, eids, isEntity }, steps, needs)
}
