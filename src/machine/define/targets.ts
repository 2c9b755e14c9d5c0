import type { Chart, State } from '../compile/chart.ts'
import { chartOf } from '../compile/machine.ts'
import { itemsOf, type Place, type Problems } from './problems.ts'
import type { Source, Use } from './states.ts'

export const below = (chart: Chart, base: State, path: string): State | undefined =>
  path === '' ? undefined : chart.byPath.get(base.parent === null ? path : `${base.path}.${path}`)

/** `#id`, or `#id.path` below it. An id may hold dots, so the longest one that fits wins. A used machine has its own ids. */
export function findById(chart: Chart, reference: string, use: Use | null = null): State | undefined {
  if (use !== null) {
    const own = findById(chartOf(use.machine, 'use'), reference)
    return own?.parent === null ? use.root : own && below(chart, use.root, own.path)
  }
  for (let end = reference.length; end > 0; end = reference.lastIndexOf('.', end - 1)) {
    const base = chart.byId.get(reference.slice(1, end))
    if (base) return end === reference.length ? base : below(chart, base, reference.slice(end + 1))
  }
  return undefined
}

export function findTarget(
  chart: Chart,
  source: State,
  target: string,
  use: Use | null = null,
): State | undefined {
  if (target.startsWith('#')) return findById(chart, target, use)
  if (target.startsWith('.')) return below(chart, source, target.slice(1))
  return source.parent === null ? undefined : below(chart, source.parent, target)
}

/** The valid targets of the same form as a bad one. */
function alternatives(chart: Chart, source: State, target: string): string[] {
  if (target.startsWith('#')) return [...chart.byId.keys()].map((id) => `#${id}`)
  const base = target.startsWith('.') ? source : (source.parent ?? source)
  const start = base.parent === null ? 0 : base.path.length + 1
  return chart.states
    .slice(base.index + 1, base.last + 1)
    .sort((a, b) => a.depth - b.depth)
    .map(({ path }) => (base === source ? '.' : '') + path.slice(start))
}

export function readTargets(
  chart: Chart,
  source: State,
  use: Use | null,
  config: unknown,
  at: Place,
  problems: Problems,
): State[] {
  const targets: State[] = []
  for (const [target, place] of itemsOf(config, at)) {
    if (typeof target !== 'string') {
      problems.expected(place, "a state's name", target)
      continue
    }
    const state = findTarget(chart, source, target, use)
    const rival = state && targets.find((other) => !inDistinctRegions(state, other))
    if (!state) problems.unknown(place, 'state', target, alternatives(chart, source, target))
    else if (rival)
      problems.add(place, `"${target}" and "${rival.path}" must be in different parallel regions.`)
    else targets.push(state)
  }
  return targets
}

/** A history state stands for the whole of its parent. */
function inDistinctRegions(one: State, other: State): boolean {
  const [a, b] = [one, other].map((state) => (state.kind === 'history' && state.parent) || state)
  let common = a
  while (!common.contains(b) && common.parent !== null) common = common.parent
  return common.kind === 'parallel' && common !== a && common !== b
}

/** Reads how deep a history state recalls, and where it leads before its parent has ever exited. */
export function readHistory(
  chart: Chart,
  { state, config, place: at, use }: Source,
  problems: Problems,
): void {
  const { history, target } = config
  const parent = state.parent
  if (parent === null) return
  if (history !== undefined && history !== true && history !== 'shallow' && history !== 'deep') {
    problems.unknown([...at, 'history'], 'kind of history', String(history), ['shallow', 'deep'])
  }
  state.deep = history === 'deep'
  state.fallback = readTargets(chart, state, use, target, [...at, 'target'], problems)
  if (state.fallback.some((to) => to === parent || !parent.contains(to) || parent.histories.includes(to))) {
    problems.add(
      [...at, 'target'],
      "a history state's target must be inside its parent, and not its history.",
    )
  }
  if (state.fallback.length > 0) return
  if (parent.initial === state) problems.add(at, 'an initial history state needs a target.')
  state.fallback = [parent.initial ?? parent]
}
