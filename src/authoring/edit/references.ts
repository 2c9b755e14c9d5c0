// Each place in a machine file that names a state. It works on a file with mistakes.
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { dataOf, findBelow, findTarget, itemsOf, type Named, type Outline, type State } from './outline.ts'

export interface Reference {
  readonly source: State
  /** From the source's config. */
  readonly place: Place
  /** The transition that it is in; for a history state's target, that key. */
  readonly owner: Place
  readonly role: 'target' | 'stateIn'
  /** A name, or for `stateIn` perhaps an XState state value. */
  readonly written: unknown
}

/** A guard, and each guard inside its `and`, `or` or `not`. */
export function guardsIn(guard: unknown, place: Place): { item: unknown; place: Place }[] {
  const { type, params } = dataOf(guard)
  const key = type === 'not' ? 'guard' : type === 'and' || type === 'or' ? 'guards' : undefined
  const operands = key ? itemsOf(dataOf(params)[key], [...place, 'params', key]) : []
  return [{ item: guard, place }, ...operands.flatMap((each) => guardsIn(each.item, each.place))]
}

export function referencesOf(source: State): Reference[] {
  const targets = (value: unknown, at: Place, owner: Place): Reference[] =>
    itemsOf(value, at).map(({ item, place }) => ({ source, place, owner, role: 'target', written: item }))
  return [
    ...targets(source.config.target, ['target'], ['target']),
    ...source.transitions.flatMap((transition) => {
      const { written } = transition
      const owner = transition.place.slice(source.place.length)
      if (!isRecord(written)) return targets(written, owner, owner)
      const tests = guardsIn(written.guard, [...owner, 'guard']).flatMap(({ item, place }): Reference[] => {
        const { type, params } = dataOf(item)
        if (type !== 'stateIn' || !isRecord(params)) return []
        return [
          { source, place: [...place, 'params', 'state'], owner, role: 'stateIn', written: params.state },
        ]
      })
      return [...targets(written.target, [...owner, 'target'], owner), ...tests]
    }),
  ]
}

/** The states that a reference names. Undefined if any does not exist. */
export function resolve(
  outline: Outline,
  { source, role, written }: Omit<Reference, 'place' | 'owner'>,
): Named[] | undefined {
  const named = (value: unknown, prefix: string): (Named | undefined)[] => {
    if (typeof value !== 'string') {
      const entries = role === 'stateIn' && isRecord(value) ? Object.entries(value) : []
      if (entries.length === 0) return [findBelow(outline.root, prefix.slice(0, -1))]
      return entries.flatMap(([key, inner]) => named(inner, `${prefix}${key}.`))
    }
    const isPath = role === 'stateIn' && !value.startsWith('#')
    return [isPath ? findBelow(outline.root, prefix + value) : findTarget(outline, source, value)]
  }
  const states = named(written, '')
  return states.every((state) => state !== undefined) ? states : undefined
}

/** What `stateIn` takes for all these states: one path, or an XState state value. */
export function stateValue(states: readonly Named[]): unknown {
  const nest = (paths: string[][]): unknown => {
    const heads = [...new Set(paths.filter((path) => path.length > 0).map(([head]) => head))]
    const below = (head: string) => paths.filter((path) => path[0] === head).map((path) => path.slice(1))
    return Object.fromEntries(heads.map((head) => [head, nest(below(head))]))
  }
  const paths = states.map(({ state, rest }) => state.path + rest)
  return paths.length === 1 ? paths[0] : nest(paths.map((path) => path.split('.')))
}
