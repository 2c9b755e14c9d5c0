// Renaming an entry of `delays`, `events` or `context`, together with each use of it.
import { isWithin, keysOf, type Outline, own } from '../../authoring/edit/outline.ts'
import type { Bindings, FileEdit } from '../../authoring/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { BitstateError } from '../../world/error.ts'
import { put } from './edits.ts'
import { argumentsOf, expressionsOf, fieldsOf, type Item, ofStates } from './hooks.ts'

const STRING = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`
const TYPE = String.raw`event\s*\.\s*type`
/** Each pattern also matches a string alone, so that what is inside one is left as it is. */
const MEMBER = new RegExp(String.raw`${STRING}|(?<![\p{L}\p{N}_$.])(${NAME})\s*\.\s*(${NAME})`, 'gu')
const TYPE_TEST = new RegExp(
  String.raw`${TYPE}\s*[=!]==?\s*(${STRING})|(${STRING})\s*[=!]==?\s*${TYPE}|${STRING}`,
  'g',
)

type Expression = ReturnType<typeof expressionsOf>[number]

const renameKey = (table: Place, from: string, to: string): FileEdit => ({
  move: [...table, from],
  to: [...table, to],
})

const renameItems = (items: readonly Item[], from: string, to: string) =>
  items.filter(({ item }) => item === from).map(({ place }) => put(place, to))

const renameTriggers = ({ states }: Outline, kind: 'on' | 'after', from: string, to: string) =>
  states
    .filter(({ config }) => own(config[kind], from) !== undefined)
    .map(({ place }) => renameKey([...place, kind], from, to))

const rewrite = (expressions: readonly Expression[], change: (text: string, place: Place) => string) =>
  expressions.flatMap(({ text, place }) => {
    const changed = change(text, place)
    return changed === text ? [] : put(place, changed)
  })

type Renames = ReadonlyMap<string, string>

function renameMembers(text: string, owner: string, renames: Renames): string {
  return text.replace(MEMBER, (match, object, member) => {
    const to = object === owner ? renames.get(member) : undefined
    if (to === undefined) return match
    if (new RegExp(`^${NAME}$`, 'u').test(to)) return `${owner}.${to}`
    throw new BitstateError(`An expression could not name “${to}”. Use letters, digits and _.`)
  })
}

/** The names of the members of `owner` that some text mentions, such as `speed` for `params.speed`. */
export const membersIn = (text: string, owner: string): string[] => [
  ...new Set([...text.matchAll(MEMBER)].flatMap(([, object, member]) => (object === owner ? member : []))),
]

export function renameDelay(outline: Outline, from: string, to: string): FileEdit[] {
  if (!Number.isNaN(Number(to))) throw new BitstateError('A delay’s name cannot be a number.')
  return [
    renameKey(['delays'], from, to),
    ...renameItems(ofStates(outline, 'every'), from, to),
    ...renameTriggers(outline, 'after', from, to),
  ]
}

/** The paths of the states that use a named delay. */
export const usersOfDelay = ({ states }: Outline, name: string): string[] =>
  states
    .filter(({ config }) => config.every === name || own(config.after, name) !== undefined)
    .map(({ path, key }) => path || key)

export function renameEvent(outline: Outline, bindings: Bindings, from: string, to: string): FileEdit[] {
  const named = argumentsOf(outline, bindings).filter(({ kind }) => kind === 'event')
  const renameTests = (text: string) =>
    text.replace(TYPE_TEST, (match, after?: string, before?: string) => {
      const literal = after ?? before
      if (literal?.slice(1, -1) !== from) return match
      const renamed = literal[0] + to.replace(/['"\\]/g, '\\$&') + literal[0]
      return after ? match.slice(0, -literal.length) + renamed : renamed + match.slice(literal.length)
    })
  // The keys of `on` move last, as the other places lie under them.
  return [
    renameKey(['events'], from, to),
    ...renameItems([...named, ...ofStates(outline, 'defer')], from, to),
    ...rewrite(expressionsOf(outline, bindings), renameTests),
    ...renameTriggers(outline, 'on', from, to),
  ]
}

/**
 * A field's uses are the data sent with that event and the expressions that read it. If another event has a field
 * of that name, only the expressions in this event's own transitions are known to mean this one.
 */
export function renameEventFields(
  outline: Outline,
  bindings: Bindings,
  event: string,
  renames: Renames,
): FileEdit[] {
  const others = keysOf(outline.root.config.events).filter((name) => name !== event)
  const isShared = (field: string) => others.some((name) => own(fieldsOf(outline, bindings, name), field))
  const unshared = new Map([...renames].filter(([from]) => !isShared(from)))
  const handlers = outline.transitions.filter(({ trigger }) => trigger.kind === 'on' && trigger.key === event)
  const isHandling = (place: Place) => handlers.some((handler) => isWithin(place, handler.place))
  const sent = argumentsOf(outline, bindings).filter((each) => each.kind === 'data' && each.event === event)
  return [
    ...rewrite(expressionsOf(outline, bindings), (text, place) =>
      renameMembers(text, 'event', isHandling(place) ? renames : unshared),
    ),
    ...[...renames].flatMap(([from, to]) => [
      ...sent
        .filter(({ item }) => own(item, from) !== undefined)
        .map(({ place }) => renameKey(place, from, to)),
      renameKey(['events', event], from, to),
    ]),
  ]
}

export const renameContext = (outline: Outline, bindings: Bindings, from: string, to: string): FileEdit[] => [
  renameKey(['context'], from, to),
  ...rewrite(expressionsOf(outline, bindings), (text) =>
    renameMembers(text, 'context', new Map([[from, to]])),
  ),
]
