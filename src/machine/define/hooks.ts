import { isRecord } from '../../world/error.ts'
import type { Chart, Hook } from '../compile/chart.ts'
import { raiseAction, stateInGuard } from './built-ins.ts'
import { itemsOf, type Place, type Problems } from './problems.ts'

/** What reading one definition needs at every level. */
export interface Reading {
  readonly chart: Chart
  readonly problems: Problems
  readonly named: Record<'actions' | 'guards' | 'delays' | 'weights', Record<string, unknown>>
  /** The names of the listed events, or null if the machine lists none. */
  readonly listed: readonly string[] | null
}

export const hookOf = (run: unknown, name: string, params?: unknown): Hook => ({
  run: run as Hook['run'],
  params,
  name,
})

/** A function's own name, unless JavaScript merely took it from the key that holds it. */
export const nameOf = (run: { name: string }, place: Place): string =>
  run.name === place.at(-1) ? '' : run.name

export function readHook(
  reading: Reading,
  kind: 'action' | 'guard',
  config: unknown,
  place: Place,
): Hook | null {
  const { problems } = reading
  if (typeof config === 'function') return hookOf(config, nameOf(config, place))
  const { type, params } = isRecord(config) ? config : { type: config }
  if (typeof type !== 'string') {
    problems.expected(place, 'a function, a name or { type, params }', config)
    return null
  }
  if (isRecord(config)) problems.keys(place, config, ['type', 'params'])
  const named = reading.named[`${kind}s`]
  if (Object.hasOwn(named, type)) return hookOf(named[type], type, params)
  if (type === (kind === 'action' ? 'raise' : 'stateIn')) {
    const build = kind === 'action' ? raiseAction : stateInGuard
    const run = build(
      reading.chart,
      isRecord(params) ? params : {},
      [...place, 'params'],
      problems,
      reading.listed,
    )
    return hookOf(run, type, params)
  }
  problems.unknown(place, kind, type, Object.keys(named))
  return null
}

export const readActions = (reading: Reading, config: unknown, at: Place): Hook[] =>
  itemsOf(config, at).flatMap(([action, place]) => readHook(reading, 'action', action, place) ?? [])
