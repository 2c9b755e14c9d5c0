// The second argument of defineMachine and defineTree: what the names in a config refer to.
import { type EventDefinition, isEventDefinition, signatureOf } from '../../events/define.ts'
import { isRecord } from '../../world/error.ts'
import { checkFunction } from './functions.ts'
import { itemsOf, type Place, type Problems } from './problems.ts'

export const TABLES = ['actions', 'guards', 'delays', 'weights', 'scores'] as const
export type TableName = (typeof TABLES)[number]

export interface Names {
  readonly named: Readonly<Record<TableName, Readonly<Record<string, unknown>>>>
  /** The names of the listed events, or null if none are listed. */
  readonly listed: readonly string[] | null
}

/** Adds the listed events to `events`. `more` are the keys that the caller reads itself. */
export function readImplementations(
  given: Record<string, unknown>,
  events: Map<string, EventDefinition>,
  problems: Problems,
  more: readonly string[] = [],
): Names {
  const at = ['implementations']
  problems.keys(at, given, [...TABLES, 'events', ...more], { actors: 'Give each actor an entity of its own' })
  const table = (kind: TableName) => {
    const named = readTable(problems, given[kind], [...at, kind])
    for (const [name, hook] of Object.entries(named)) {
      if (typeof hook === 'function') checkFunction(problems, hook, [...at, kind, name])
      else if (kind === 'actions' || kind === 'guards')
        problems.expected([...at, kind, name], 'a function', hook)
    }
    return named
  }
  const listed = itemsOf(given.events, [...at, 'events']).flatMap(([event, place]) => {
    if (isEventDefinition(event)) return addEvent(events, problems, event, place)
    problems.expected(place, 'an event made by defineEvent', event)
    return []
  })
  return {
    named: Object.fromEntries(TABLES.map((kind) => [kind, table(kind)])) as Names['named'],
    listed: given.events === undefined ? null : [...new Set(listed)],
  }
}

/** A copy, so that a later change to the host's object does not reach `use` or `provide`. */
export function readTable(problems: Problems, table: unknown, place: Place): Record<string, unknown> {
  if (isRecord(table))
    return Object.fromEntries(Object.getOwnPropertyNames(table).map((key) => [key, table[key]]))
  if (table !== undefined && table !== null) problems.expected(place, 'an object of entries by name', table)
  return {}
}

/** Returns its name. */
export function addEvent(
  events: Map<string, EventDefinition>,
  problems: Problems,
  event: EventDefinition,
  place: Place,
): string {
  const known = events.get(event.name) ?? event
  if (signatureOf(known.fields) === signatureOf(event.fields)) events.set(event.name, event)
  else {
    const both = `${signatureOf(known.fields)} and ${signatureOf(event.fields)}`
    problems.add(place, `the event "${event.name}" is given twice, with different fields: ${both}.`)
  }
  return event.name
}
