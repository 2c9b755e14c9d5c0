// What a designer's actions do to the file. Each gives edits for `editFile`, which keeps the comments.

import {
  candidatesOf,
  type Data,
  isKeyed,
  keysOf,
  listOf,
  own,
  placeOfList,
  type State,
  type Transition,
} from '../../authoring/edit/outline.ts'
import { editFile, type FileEdit } from '../../authoring/index.ts'
import type { Trigger } from '../../diagram/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'

/** Sets a place, or removes it for undefined. */
export const put = (place: Place, value: unknown): FileEdit =>
  value === undefined ? { remove: place } : { set: place, value }

/** `stem`, or the first of `stem2`, `stem3` and so on that is not taken. */
export function freeName(stem: string, taken: readonly string[]): string {
  let name = stem
  for (let i = 2; taken.includes(name); i++) name = `${stem}${i}`
  return name
}

export const newMachine = (id: string, isJson = false): string =>
  editFile(isJson ? '{ "bitstate": "machine/1" }' : 'bitstate: machine/1\n', [
    put(['id'], id),
    put(['initial'], 'idle'),
    put(['states', 'idle'], {}),
  ])

export function addState(parent: State, key: string): FileEdit[] {
  const isFirst = parent.children.length === 0 && parent.config.type !== 'parallel'
  const add = put([...parent.place, 'states', key], {})
  return isFirst ? [put([...parent.place, 'initial'], key), add] : [add]
}

/** `type` is empty for a plain state. The keys that only the old type can have go with it. */
export function setType({ place, config, children }: State, type: string): FileEdit[] {
  const initial = type === 'parallel' ? undefined : (config.initial ?? children[0]?.key)
  const dropped = config.type === 'history' ? ['history', 'target'] : []
  return [
    put([...place, 'type'], type || undefined),
    put([...place, 'initial'], initial),
    ...dropped.map((key) => put([...place, key], undefined)),
  ]
}

/** Adds to a key that takes one item or a list. */
export function append(place: Place, current: unknown, item: unknown): FileEdit {
  if (Array.isArray(current)) return put([...place, current.length], item)
  return put(place, current === undefined || current === null ? item : [current, item])
}

/** Takes an item from such a key, and the key with its last item. */
export const removeItem = (place: Place, current: unknown, index: number): FileEdit => ({
  remove: listOf(current).length > 1 ? [...place, index] : place,
})

/** Takes an entry from a table such as `on` or `delays`, and the table with its last entry. */
export const removeEntry = (place: Place, table: unknown, key: string): FileEdit => ({
  remove: keysOf(table).length > 1 ? [...place, key] : place,
})

const writtenList = ({ config }: State, { kind, key }: Trigger) =>
  isKeyed(kind) ? own(config[kind], key) : config[kind]

/** The keys that the candidates of one trigger have all or none, each with the value that a newcomer gets. */
const AMOUNTS = { weight: 1, score: 0 }
export type Amount = keyof typeof AMOUNTS

/** The weight and score that `config` must have to join a trigger's candidates. */
function amountsFor(source: State, trigger: Trigger, config: Data): [key: string, value: unknown][] {
  const [first] = candidatesOf(source, trigger)
  return Object.entries(first ? AMOUNTS : {}).map(([key, usual]) => [
    key,
    first.config[key] === undefined ? undefined : (config[key] ?? usual),
  ])
}

export function addTransition(source: State, trigger: Trigger, given: Data): FileEdit[] {
  const config = { ...given, ...Object.fromEntries(amountsFor(source, trigger, given)) }
  const isBare = Object.entries(config).every(([key, value]) => key === 'target' || value === undefined)
  const item = isBare && typeof config.target === 'string' ? config.target : config
  return [append(placeOfList(source, trigger), writtenList(source, trigger), item)]
}

export function removeTransition({ source, trigger, index }: Transition): FileEdit[] {
  const { kind, key } = trigger
  const list = writtenList(source, trigger)
  return isKeyed(kind) && listOf(list).length <= 1
    ? [removeEntry([...source.place, kind], source.config[kind], key)]
    : [removeItem(placeOfList(source, trigger), list, index)]
}

/** Spells out a transition that is written as its target alone, so that its keys can be set. */
export const spellOut = ({ place, written, config }: Transition): FileEdit[] =>
  isRecord(written) ? [] : [put(place, config)]

export const setKey = (transition: Transition, key: string, value: unknown): FileEdit[] => [
  ...spellOut(transition),
  put([...transition.place, key], value),
]

/** The other candidates get a weight or a score with the first one, and lose theirs with it. */
export function setAmount(transition: Transition, key: Amount, amount: unknown): FileEdit[] {
  return candidatesOf(transition.source, transition.trigger).flatMap((each) => {
    if (each === transition || amount === undefined) return setKey(each, key, amount)
    return each.config[key] === undefined ? setKey(each, key, AMOUNTS[key]) : []
  })
}

/** The transition becomes the last candidate for another trigger, and takes its comments along. */
export function setTrigger(transition: Transition, trigger: Trigger): FileEdit[] {
  const { source, trigger: old, place, config } = transition
  const [from, to] = [placeOfList(source, old), placeOfList(source, trigger)]
  const list = writtenList(source, trigger)
  const isOnly = candidatesOf(source, old).length === 1
  const isLastOfTable = isOnly && isKeyed(old.kind) && keysOf(source.config[old.kind]).length === 1
  const emptied = isLastOfTable && old.kind !== trigger.kind ? [{ remove: [...source.place, old.kind] }] : []
  if (list === undefined) return [{ move: isOnly ? from : place, to }, ...emptied]
  const others = isKeyed(trigger.kind) ? listOf(list ?? {}) : listOf(list)
  const amounts = amountsFor(source, trigger, config).filter(([key, value]) => config[key] !== value)
  return [
    ...(amounts.length > 0 ? spellOut(transition) : []),
    ...amounts.map(([key, value]) => put([...place, key], value)),
    put(to, others),
    { move: place, to: [...to, others.length] },
    ...(isOnly ? [{ remove: from }] : []),
    ...emptied,
  ]
}

/** Swaps it with the candidate before it. */
export const tryEarlier = ({ source, trigger, index, place }: Transition): FileEdit[] => [
  { move: place, to: [...placeOfList(source, trigger), index - 1] },
]
