// Each place in a machine file that names a state. It works on a file with mistakes.
import { Chart, ROOT, type State } from '../../machine/compile/chart.ts'
import { itemsOf, type Place, Problems } from '../../machine/define/problems.ts'
import { readStates, type Source } from '../../machine/define/states.ts'
import { findById, findTarget } from '../../machine/define/targets.ts'
import { BitstateError, isRecord } from '../../world/error.ts'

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

/** The tree of states, with no transitions. */
export function outlineOf(file: Record<string, unknown>): { chart: Chart; sources: Source[] } {
  const chart = new Chart(typeof file.id === 'string' ? file.id : '')
  const problems = new Problems()
  const sources = readStates(chart, file, problems)
  if (sources === null)
    throw new BitstateError(`This edit is past a limit: ${problems.found.at(-1)?.message}`)
  return { chart, sources }
}

export function referencesOf({ state: source, config }: Source): Reference[] {
  const keyed = (key: string) =>
    Object.entries(isRecord(config[key]) ? config[key] : {}).flatMap(([name, list]) =>
      itemsOf(list, [key, name]),
    )
  const single = (key: string) => itemsOf(config[key], [key])
  const targets = (value: unknown, at: Place, owner: Place): Reference[] =>
    itemsOf(value, at).map(([written, place]) => ({ source, place, owner, role: 'target', written }))
  const transitions = [
    ...['on', 'after'].flatMap(keyed),
    ...['always', 'onDone', 'onFailure'].flatMap(single),
  ]
  return [
    ...targets(config.target, ['target'], ['target']),
    ...transitions.flatMap(([transition, owner]): Reference[] => {
      if (!isRecord(transition)) return targets(transition, owner, owner)
      const { guard, target } = transition
      const found = targets(target, [...owner, 'target'], owner)
      if (!isRecord(guard) || guard.type !== 'stateIn' || !isRecord(guard.params)) return found
      const place = [...owner, 'guard', 'params', 'state']
      return [...found, { source, place, owner, role: 'stateIn', written: guard.params.state }]
    }),
  ]
}

/** The states that a reference names. Undefined if any does not exist. */
export function resolve(
  chart: Chart,
  { source, role, written }: Omit<Reference, 'place' | 'owner'>,
): State[] | undefined {
  const named = (value: unknown, prefix: string): (State | undefined)[] => {
    if (typeof value !== 'string') {
      const entries = role === 'stateIn' && isRecord(value) ? Object.entries(value) : []
      if (entries.length === 0) return [prefix === '' ? undefined : chart.byPath.get(prefix.slice(0, -1))]
      return entries.flatMap(([key, inner]) => named(inner, `${prefix}${key}.`))
    }
    if (role === 'target') return [findTarget(chart, source, value)]
    return [value.startsWith('#') ? findById(chart, value) : chart.byPath.get(prefix + value)]
  }
  const states = named(written, '')
  return states.every((state) => state !== undefined) ? states : undefined
}

/** The plainest way to write a target: by its sibling's name, as a child, or by id. */
export function targetText(source: State, target: State): string {
  const from = (base: State) => target.path.slice(base.index === ROOT ? 0 : base.path.length + 1)
  if (source !== target && source.contains(target)) return `.${from(source)}`
  const { parent } = source
  return parent && parent !== target && parent.contains(target) ? from(parent) : `#${target.id}`
}

/** What `stateIn` takes for all these states: one path, or an XState state value. */
export function stateValue(states: readonly State[]): unknown {
  const nest = (paths: string[][]): unknown => {
    const heads = [...new Set(paths.filter((path) => path.length > 0).map(([head]) => head))]
    const below = (head: string) => paths.filter((path) => path[0] === head).map((path) => path.slice(1))
    return Object.fromEntries(heads.map((head) => [head, nest(below(head))]))
  }
  return states.length === 1 ? states[0].path : nest(states.map(({ path }) => path.split('.')))
}
