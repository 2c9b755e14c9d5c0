// A machine file's states and transitions, read from its plain value. It takes a file with mistakes, so that
// edits, the diagram and the forms all work while one is being mended.
import type { Trigger } from '../../diagram/index.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'

export type Data = Record<string, unknown>

export interface State {
  readonly key: string
  /** Dotted, and empty for the root. */
  readonly path: string
  readonly place: Place
  readonly config: Data
  readonly parent: State | undefined
  readonly children: State[]
  readonly transitions: Transition[]
}

export interface Transition {
  /** The same for as long as it keeps its source, trigger and position. */
  readonly id: string
  readonly source: State
  readonly trigger: Trigger
  /** Its position among the candidates for that trigger. */
  readonly index: number
  readonly place: Place
  /** As in the file, where a target alone may stand for the whole. */
  readonly written: unknown
  readonly config: Data
}

export interface Outline {
  readonly root: State
  /** In document order, the root first. */
  readonly states: readonly State[]
  readonly transitions: readonly Transition[]
  readonly byPath: ReadonlyMap<string, State>
  readonly byId: ReadonlyMap<string, State>
}

export const dataOf = (value: unknown): Data => (isRecord(value) ? value : {})
export const keysOf = (value: unknown): string[] => Object.keys(dataOf(value))
/** Any key may be a user's name, `constructor` included. */
export const own = (value: unknown, key: string): unknown =>
  isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined
export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]
export const textOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '')

/** The items of a key that takes one or a list, each with its place. */
export const itemsOf = (value: unknown, place: Place) =>
  listOf(value).map((item, i) => ({ item, place: Array.isArray(value) ? [...place, i] : place }))

export const isWithin = (place: Place, base: Place) => base.every((key, i) => `${key}` === `${place[i]}`)
export const contains = (outer: State, inner: State) => isWithin(inner.place, outer.place)
export const pathBelow = (parent: State, key: string) => (parent.parent ? `${parent.path}.${key}` : key)
export const labelOf = (state: State) => (state.parent ? state.path : `${state.key} (any state)`)

export const isKeyed = (kind: Trigger['kind']) => kind === 'on' || kind === 'after'
export const placeOfList = (source: State, { kind, key }: Trigger): Place =>
  isKeyed(kind) ? [...source.place, kind, key] : [...source.place, kind]
export const candidatesOf = (source: State, { kind, key }: Trigger) =>
  source.transitions.filter(({ trigger }) => trigger.kind === kind && trigger.key === key)
export const transitionId = (source: State, trigger: Trigger, index: number) =>
  JSON.stringify([...placeOfList(source, trigger), index])

function readTransitions(source: State): Transition[] {
  const read = (trigger: Trigger, list: unknown) =>
    itemsOf(list, placeOfList(source, trigger)).map(({ item, place }, index) => {
      const config = typeof item === 'string' ? { target: item } : dataOf(item)
      return {
        id: transitionId(source, trigger, index),
        source,
        trigger,
        index,
        place,
        written: item,
        config,
      }
    })
  return (['on', 'after', 'always', 'onDone', 'onFailure'] as const).flatMap((kind) =>
    isKeyed(kind)
      ? Object.entries(dataOf(source.config[kind])).flatMap(([key, list]) => read({ kind, key }, list ?? {}))
      : read({ kind, key: '' }, source.config[kind]),
  )
}

export function outlineOf(file: Data): Outline {
  const states: State[] = []
  function read(key: string, value: unknown, parent?: State): State {
    const path = parent ? pathBelow(parent, key) : ''
    const place = parent ? [...parent.place, 'states', key] : []
    const state: State = { key, path, place, config: dataOf(value), parent, children: [], transitions: [] }
    states.push(state)
    state.transitions.push(...readTransitions(state))
    for (const [name, child] of Object.entries(dataOf(state.config.states)))
      state.children.push(read(name, child, state))
    return state
  }
  const root = read(textOf(file.id), file)
  const index = (nameOf: (state: State) => string) =>
    new Map(states.toReversed().map((state) => [nameOf(state), state]))
  const transitions = states.flatMap((state) => state.transitions)
  return { root, states, transitions, byPath: index(({ path }) => path), byId: index(idOf) }
}

export const stateAt = ({ byPath }: Outline, path: string) => byPath.get(path)

export const idOf = (state: State): string =>
  typeof state.config.id === 'string' || !state.parent
    ? textOf(state.config.id)
    : `${rootOf(state).key}.${state.path}`
const rootOf = (state: State): State => (state.parent ? rootOf(state.parent) : state)

/** A state of the file. `rest` is empty, or the path on into the machine that it uses, such as `.arrived`. */
export interface Named {
  readonly state: State
  readonly rest: string
}

export function findBelow(base: State | undefined, path: string): Named | undefined {
  const keys = path.split('.')
  let state = base
  for (const [i, key] of keys.entries()) {
    if (state?.config.use !== undefined) return { state, rest: `.${keys.slice(i).join('.')}` }
    state = state?.children.find((child) => child.key === key)
  }
  return state && { state, rest: '' }
}

/** What a target names, if anything. An id may hold dots, so the longest one that fits wins. */
export function findTarget(outline: Outline, source: State, target: unknown): Named | undefined {
  if (typeof target !== 'string') return undefined
  if (target.startsWith('.')) return findBelow(source, target.slice(1))
  if (!target.startsWith('#')) return findBelow(source.parent, target)
  for (let end = target.length; end > 0; end = target.lastIndexOf('.', end - 1)) {
    const state = outline.byId.get(target.slice(1, end))
    if (state) return end === target.length ? { state, rest: '' } : findBelow(state, target.slice(end + 1))
  }
  return undefined
}

/** The plainest way for `source` to name `target`. */
export function targetText(source: State, target: State, rest = ''): string {
  const from = (base: State) => target.path.slice(base.parent ? base.path.length + 1 : 0) + rest
  if (source === target && rest !== '') return rest
  if (source !== target && contains(source, target)) return `.${from(source)}`
  const { parent } = source
  return parent && parent !== target && contains(parent, target) ? from(parent) : `#${idOf(target)}${rest}`
}

/** The innermost transition or state that holds a place in the file. */
export const ownerOf = (outline: Outline, place: Place): Transition | State =>
  outline.transitions.find((transition) => isWithin(place, transition.place)) ??
  outline.states.findLast((state) => isWithin(place, state.place)) ??
  outline.root
