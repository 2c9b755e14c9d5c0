import { BitstateError, isRecord, listed, shown } from '../world/error.ts'

/** `'number'` is a double. An `'entity'` reads 0 once that entity is gone. */
export type FieldKind = 'number' | 'boolean' | 'string' | 'entity'
export type Fields = Readonly<Record<string, FieldKind>>
type NoFields = Record<never, never>

type ValueOf<Kind> = Kind extends 'boolean' ? boolean : Kind extends 'string' ? string : number
export type DataOf<F> = { readonly [Key in keyof F]: ValueOf<F[Key]> }

/** A kind of event, as `defineEvent` returns it. */
export interface EventDefinition<Name extends string = string, F extends Fields = Fields> {
  readonly name: Name
  readonly fields: F
}

/** What a hook or a listener is given for that definition. It is valid only during the call. */
export type EventOf<E extends EventDefinition = EventDefinition> = E extends unknown
  ? {
      readonly type: E['name']
      /** The sender; 0 if there was none or it is gone. */
      readonly from: number
      readonly data: DataOf<E['fields']>
    }
  : never

const KINDS = ['number', 'boolean', 'string', 'entity']

/** A world finds its channel for a definition by this number. It never decides an order. */
export const SERIAL = Symbol('serial')
export type Numbered = { readonly [SERIAL]: number }
let definitions = 0

/** By name, each set of fields that the program has defined, by signature. A restore looks for changed ones. */
export const DEFINED_FIELDS = new Map<string, Map<string, Fields>>()

export const isEventName = (name: unknown): name is string =>
  typeof name === 'string' && name !== '' && !`.${name}`.endsWith('.*')

/** Names a kind of event and its fields. Events match by name, so one world allows one set of fields a name. */
export function defineEvent<const Name extends string, const F extends Fields = NoFields>(
  name: Name,
  fields?: F,
): EventDefinition<Name, F> {
  if (!isEventName(name)) {
    throw new BitstateError(
      `defineEvent needs a name that is not empty or a wildcard, but got ${shown(name)}.`,
    )
  }
  if (fields !== undefined && !isRecord(fields)) {
    throw new BitstateError(`Event "${name}": fields must be an object such as { damage: 'number' }.`)
  }
  for (const [field, kind] of Object.entries(fields ?? {})) {
    if (KINDS.includes(kind)) continue
    throw new BitstateError(
      `Event "${name}": field "${field}" has the kind ${shown(kind)}. Use one of ${listed(KINDS)}.`,
    )
  }
  const definition = { name, fields: Object.freeze({ ...fields }) as F }
  const known = DEFINED_FIELDS.get(name) ?? new Map()
  DEFINED_FIELDS.set(name, known.set(signatureOf(definition.fields), definition.fields))
  return Object.freeze(Object.defineProperty(definition, SERIAL, { value: definitions++ }))
}

export const isEventDefinition = (value: unknown): value is EventDefinition =>
  isRecord(value) && SERIAL in value

/** Text that is equal for equal sets of fields, in whatever order they were written. */
export const signatureOf = (fields: Fields): string =>
  `{${Object.keys(fields)
    .sort()
    .map((field) => ` ${field}: ${fields[field]}`)
    .join()} }`
