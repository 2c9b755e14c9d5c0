// What a designer's actions do to the file. Each gives edits for `editFile`, which keeps the comments.
import type { FileEdit } from 'bitstate/authoring'
import {
  candidatesOf,
  type Data,
  isData,
  isKeyed,
  keysOf,
  listOf,
  own,
  type Place,
  placeOfList,
  type State,
  type Transition,
  type Trigger,
} from './outline.ts'

/** Sets a place, or removes it for undefined. */
export const put = (place: Place, value: unknown): FileEdit =>
  value === undefined ? { remove: place } : { set: place, value }

/** `stem`, or the first of `stem2`, `stem3` and so on that is not taken. */
export function freeName(stem: string, taken: readonly string[]): string {
  let name = stem
  for (let i = 2; taken.includes(name); i++) name = `${stem}${i}`
  return name
}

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

/** Candidates have weights all or none, so the list that it joins decides whether it has one. */
export function addTransition(source: State, trigger: Trigger, { ...config }: Data): FileEdit[] {
  const [first] = candidatesOf(source, trigger)
  if (first) config.weight = first.config.weight === undefined ? undefined : (config.weight ?? 1)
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
  isData(written) ? [] : [put(place, config)]

export const setKey = (transition: Transition, key: string, value: unknown): FileEdit[] => [
  ...spellOut(transition),
  put([...transition.place, key], value),
]

/** The other candidates get a weight of 1 with the first weight, and lose theirs with it. */
export function setWeight(transition: Transition, weight: unknown): FileEdit[] {
  return candidatesOf(transition.source, transition.trigger).flatMap((each) => {
    if (each === transition || weight === undefined) return setKey(each, 'weight', weight)
    return each.config.weight === undefined ? setKey(each, 'weight', 1) : []
  })
}

/** The transition becomes the last candidate for another trigger. */
export function setTrigger(transition: Transition, trigger: Trigger): FileEdit[] {
  const { source, trigger: old } = transition
  const [from, to] = [placeOfList(source, old), placeOfList(source, trigger)]
  const isLastOfTable =
    isKeyed(old.kind) && old.kind !== trigger.kind && keysOf(source.config[old.kind]).length === 1
  const emptied = isLastOfTable ? [{ remove: [...source.place, old.kind] }] : []
  if (candidatesOf(source, old).length > 1) {
    return [...addTransition(source, trigger, transition.config), ...removeTransition(transition)]
  }
  if (writtenList(source, trigger) === undefined) return [{ move: from, to }, ...emptied]
  return [...addTransition(source, trigger, transition.config), { remove: from }, ...emptied]
}

/** Swaps it with the candidate before it. */
export function tryEarlier({ source, trigger, index, place, written }: Transition): FileEdit[] {
  const before = candidatesOf(source, trigger)[index - 1]
  return [put(before.place, written), put(place, before.written)]
}
