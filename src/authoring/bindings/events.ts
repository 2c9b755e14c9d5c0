import {
  defineEvent,
  type EventDefinition,
  type FieldKind,
  type Fields,
  isEventName,
  signatureOf,
} from '../../events/define.ts'
import { matches } from '../../machine/compile/handlers.ts'
import type { Place, Problems } from '../../machine/define/problems.ts'
import { isRecord, shown } from '../../world/error.ts'
import type { EventShape } from '../expressions/environment.ts'
import type { NamedEvent } from '../reactions/compile.ts'
import type { Bindings } from './bindings.ts'

const FIELD_KINDS = ['number', 'boolean', 'string', 'entity']

/** For a timer, and a state that is done. */
export const NO_FIELDS: EventShape = { fields: new Map(), sure: true, open: false }

/** The events of one file: those it declares if it has `events`, else the host's, else any name at all. */
export class Events {
  /** The events that the file leaves to the host, and that were taken on trust. */
  readonly trusted: string[] = []
  private readonly known = new Map<string, NamedEvent>()
  private readonly shapes = new Map<string, EventShape>()
  private readonly problems: Problems
  private readonly standIns: boolean
  /** Whether a name that is not known is a mistake. */
  private readonly closed: boolean

  constructor(declared: unknown, { events: hosted, standIns = false }: Bindings, problems: Problems) {
    this.problems = problems
    this.standIns = standIns
    this.closed = declared !== undefined || (hosted !== undefined && !standIns)
    const host = new Map(hosted?.map((event) => [event.name, event]))
    if (declared === undefined)
      for (const [name, definition] of host) this.known.set(name, { definition, open: false })
    else if (!isRecord(declared))
      problems.expected(['events'], 'fields by event, such as { hit: { damage: number } }', declared)
    for (const [name, fields] of Object.entries(isRecord(declared) ? declared : {})) {
      if (isEventName(name)) this.known.set(name, this.declare(name, fields ?? {}, host))
      else problems.add(['events', name], "an event's name is not empty or a wildcard.")
    }
    if (declared !== undefined && !isRecord(declared)) this.closed = false
  }

  /** For `defineMachine`. Undefined if any name will do. */
  get listed(): EventDefinition[] | undefined {
    return this.closed ? [...this.known.values()].map(({ definition }) => definition) : undefined
  }

  find(name: string, place: Place): NamedEvent | null {
    const known = this.known.get(name)
    if (known) return known
    if (this.closed) this.problems.unknown(place, 'listed event', name, this.known.keys())
    else if (isEventName(name)) return { definition: defineEvent(name), open: this.standIns }
    else this.problems.expected(place, "an event's name", name)
    return null
  }

  /** What the events that a key of `on` hears have in them. `*` serves where any event may come. */
  shapeOf(key: string): EventShape {
    const cached = this.shapes.get(key)
    if (cached) return cached
    const exact = isEventName(key)
    const heard = exact
      ? [this.known.get(key) ?? []].flat()
      : [...this.known.values()].filter(({ definition }) => matches(key, definition.name))
    const fields = new Map<string, FieldKind | 'any'>()
    for (const [field, kind] of heard.flatMap(({ definition }) => Object.entries(definition.fields))) {
      fields.set(field, (fields.get(field) ?? kind) === kind ? kind : 'any')
    }
    // A misspelt event is reported once, and not again for each field that is read from it.
    const unlisted = this.closed ? exact && heard.length === 0 : this.standIns && !(exact && heard.length > 0)
    const shape = { fields, sure: exact, open: unlisted || heard.some(({ open }) => open) }
    this.shapes.set(key, shape)
    return shape
  }

  private declare(name: string, fields: unknown, host: ReadonlyMap<string, EventDefinition>): NamedEvent {
    const { problems } = this
    const place = ['events', name]
    const hosted = host.get(name)
    const before = problems.found.length
    if (fields === 'host') {
      if (hosted) return { definition: hosted, open: false }
      if (this.standIns) this.trusted.push(name)
      else problems.unknown(place, "event of the host's called", name, host.keys())
    } else if (!isRecord(fields))
      problems.expected(place, 'fields such as { damage: number }, or "host"', fields)
    else {
      for (const [field, kind] of Object.entries(fields)) {
        if (FIELD_KINDS.includes(kind as string)) continue
        problems.unknown(
          [...place, field],
          'kind of field',
          typeof kind === 'string' ? kind : shown(kind),
          FIELD_KINDS,
        )
      }
    }
    if (fields === 'host' || problems.found.length > before)
      return { definition: defineEvent(name), open: true }
    if (hosted && signatureOf(hosted.fields) !== signatureOf(fields as Fields)) {
      problems.add(
        place,
        `the host gives this event the fields ${signatureOf(hosted.fields)}. Write those, or "host".`,
      )
    }
    return { definition: hosted ?? defineEvent(name, fields as Fields), open: false }
  }
}
