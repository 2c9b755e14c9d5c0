// Reading a machine's `context` into the fields that each entity gets.
import { isRecord, shown } from '../../world/error.ts'
import type { ContextField } from '../compile/chart.ts'
import type { Place, Problems } from './problems.ts'

const ENTITY = '$entity'

const isPlain = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value))

export function readContext(context: unknown, problems: Problems): ContextField[] {
  const at = ['context']
  if (typeof context === 'function') {
    problems.add(
      at,
      'write the first values as an object. For one entity, give others to addMachine: { context }.',
    )
  } else if (context !== undefined && !isPlain(context)) {
    problems.expected(at, 'an object of first values, such as { ammo: 6 }', context)
  }
  return Object.entries(isPlain(context) ? context : {}).map(([name, value]): ContextField => {
    if (name === '__proto__') problems.add([...at, name], 'JavaScript reserves this name. Use another.')
    if (value === ENTITY) return { name, kind: 'entity', initial: 0 }
    const kind = typeof value
    if (kind === 'number' || kind === 'boolean' || kind === 'string') return { name, kind, initial: value }
    return { name, kind: 'json', initial: copyOf(value, [...at, name], problems) }
  })
}

/** Refuses what JSON cannot hold, as it could be neither copied for each entity nor saved. */
function copyOf(value: unknown, place: Place, problems: Problems, outer: readonly unknown[] = []): unknown {
  const copyAt = (item: unknown, key: string | number) =>
    copyOf(item, [...place, key], problems, [...outer, value])
  if (value === ENTITY) {
    problems.add(
      place,
      `only a field of context itself can be "${ENTITY}". Here, keep what getReference gives.`,
    )
  } else if (
    value === null ||
    typeof value === 'string' ||
    typeof value === 'boolean' ||
    Number.isFinite(value)
  ) {
    return value
  } else if (outer.includes(value)) problems.add(place, 'this value contains itself.')
  else if (Array.isArray(value)) return Array.from(value, copyAt)
  else if (isPlain(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyAt(item, key)]))
  } else {
    const found = isRecord(value) ? `an instance of ${value.constructor?.name}` : shown(value)
    const remedy = value === undefined ? 'Use null' : 'Keep anything else in a component'
    problems.add(place, `context holds what JSON can, but this is ${found}. ${remedy}.`)
  }
  return null
}

/**
 * Adds the fields of a used machine. A namesake is the same field: it must be of the same kind, and start with
 * the same value unless it is one of the root's `own`, whose value wins.
 */
export function joinContext(
  fields: ContextField[],
  own: readonly ContextField[],
  used: { readonly id: string; readonly context: readonly ContextField[] },
  place: Place,
  problems: Problems,
): void {
  for (const field of used.context) {
    const known = fields.find(({ name }) => name === field.name)
    const subject = `context.${field.name} of machine "${used.id}"`
    if (known === undefined) fields.push(field)
    else if (known.kind !== field.kind) {
      problems.add(
        place,
        `${subject} is of the kind ${field.kind}, but here it is ${known.kind}. Rename one.`,
      )
    } else if (!own.includes(known) && textOf(known) !== textOf(field)) {
      problems.add(
        place,
        `${subject} starts as ${textOf(field)}, but as ${textOf(known)} in another used machine. Rename one, or ` +
          "give the first value in this machine's context.",
      )
    }
  }
}

const textOf = ({ kind, initial }: ContextField): string =>
  kind === 'json' ? JSON.stringify(initial) : shown(initial)
