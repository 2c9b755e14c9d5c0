// All that an expression can reach. Names are looked up in maps, never on an object with a prototype.
import { isRelation } from 'bitecs'
import type { FieldKind } from '../../events/define.ts'
import type { ContextField } from '../../machine/compile/chart.ts'
import { isHostArray } from '../../snapshot/host/tracked.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { asKey, Column } from './column.ts'
import type { HostFunction } from './operators.ts'
import { ExpressionError, type Node } from './syntax.ts'
import { Term } from './term.ts'
import { ENTITY, type Usage } from './usage.ts'

/** What is known of the event at one place in a machine. */
export interface EventShape {
  readonly fields: ReadonlyMap<string, FieldKind | 'any'>
  /** Whether every event that comes here has all those fields. */
  readonly sure: boolean
  /** Whether it may have others, which only the host knows. */
  readonly open: boolean
}

export interface Environment {
  readonly components: ReadonlyMap<string, object>
  readonly functions: ReadonlyMap<string, HostFunction>
  readonly constants: ReadonlyMap<string, number | boolean | string>
  /** Whether a name that the host has not given reads 0 and does nothing, instead of being a mistake. */
  readonly standIns: boolean
  /** Null where there is no event. */
  readonly event: EventShape | null
  /** `open` if it may have other fields, which only the host knows. */
  readonly context: { readonly fields: Map<string, ContextField>; open: boolean }
  readonly usage: Usage
  /** Set to the expression's text for the copy of it that tells the trace what it reads. */
  readonly traced?: string
}

export type Name = Extract<Node, { type: 'Identifier' }>

export const unknownName = (at: Name, what: string, valid: Iterable<string>): ExpressionError =>
  new ExpressionError(at, `there is no ${what} ${shown(at.name)}.`, { name: at.name, valid: [...valid] })

/** The host's sample of a component. Null for a stand-in. */
export function componentOf(
  env: Environment,
  name: Name,
  others: Iterable<string> = [],
  table = 'components',
): object | null {
  const component = env.components.get(name.name) ?? null
  if (component !== null && isRelation(component)) {
    throw new ExpressionError(name, `${name.name} is a relation. Ask the host for a function that reads it.`)
  }
  if (component === null && env.standIns) env.usage.trust(table, name.name)
  if (component !== null || env.standIns) return component
  const error = unknownName(name, 'component', [...env.components.keys(), ...others])
  if (env.components.size === 0) error.message += ' The host names them in `components`.'
  throw error
}

/** The array that `Health.value` names. Null for a stand-in. */
export function columnOf(env: Environment, names: readonly Name[], others?: Iterable<string>): Column | null {
  // A bare name that is read may be a constant, or a component that is one array.
  let holder: unknown = componentOf(
    env,
    names[0],
    others,
    others && names.length === 1 ? 'values' : 'components',
  )
  if (holder === null) return null
  const fieldsOf = () => (isRecord(holder) && !isHostArray(holder) ? Object.keys(holder) : [])
  for (const name of names.slice(1)) {
    if (!fieldsOf().includes(name.name)) throw unknownName(name, 'field', fieldsOf())
    holder = (holder as Record<string, unknown>)[name.name]
  }
  const column = new Column(names.map(({ name }) => name))
  if (isHostArray(holder)) return column
  const [field] = fieldsOf()
  const advice =
    field === undefined ? `Ask has(${names[0].name})` : `Name a field, such as ${column.name}.${field}`
  throw new ExpressionError(names[names.length - 1], `${column.name} is not a value. ${advice}.`)
}

/** `event.damage`. A declared field called `from` or `type` wins over the event's own. */
export function eventTerm({ event: shape }: Environment, [event, name, extra]: readonly Name[]): Term {
  if (shape === null) throw new ExpressionError(event, 'an update has no event.')
  if (!name || extra)
    throw new ExpressionError(extra ?? event, 'name one field of the event, such as event.from.')
  const field = asKey(name.name)
  const declared = shape.fields.get(field)
  if (declared === undefined) {
    if (field === 'from') return new Term('number', (_world, _eid, { from }) => from).from([ENTITY])
    if (field === 'type') return new Term('string', (_world, _eid, { type }) => type)
    if (shape.open)
      return new Term('any', (_world, _eid, { data }) => (Object.hasOwn(data, field) ? data[field] : 0))
    throw unknownName(name, 'event field', [...shape.fields.keys(), 'from', 'type'])
  }
  const kind = declared === 'entity' ? 'number' : declared
  const origins = declared === 'entity' ? [ENTITY] : [`event.${field}`]
  if (shape.sure) return Term.eventField(kind, field).from(origins)
  return new Term(kind, (_world, _eid, { type, data }) => {
    if (Object.hasOwn(data, field)) return data[field]
    throw new BitstateError(`Event "${type}" has no field "${field}". Test event.type first.`)
  }).from(origins)
}
