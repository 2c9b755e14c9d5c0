// Reading the actions, guards and amounts of a machine or a tree.
import type { EventDefinition } from '../../events/define.ts'
import { isRecord, shown } from '../../world/error.ts'
import { isDuration } from '../../world/time.ts'
import type { Hook } from '../compile/chart.ts'
import { raiseAction } from './built-ins.ts'
import { type Combination, combinedGuard, isCombination } from './combined-guards.ts'
import { checkFunction, checkParams, refusalOfXStateAction } from './functions.ts'
import { hookText } from './hook-text.ts'
import type { Names } from './implementations.ts'
import { paramsWithin } from './params.ts'
import { itemsOf, type Place, type Problems } from './problems.ts'

/** What reading a hook needs. A used machine and a subtree each have their own. */
export interface HookReading extends Names {
  readonly problems: Problems
  /** Gains each event that is raised. */
  readonly events: Map<string, EventDefinition>
  /** What a hook with no params of its own is given. */
  readonly params: unknown
  /** The params of the combined guards that are being read. */
  readonly open?: readonly object[]
  /** Makes the built-in guard, where there are states to ask about. */
  readonly stateIn?: (params: Record<string, unknown>, place: Place) => Hook
}

export const hookOf = (run: unknown, name: string, params?: unknown): Hook => ({
  run: run as Hook['run'],
  params,
  name,
})

/** A function's own name, unless JavaScript merely took it from the key that holds it. */
const nameOf = (run: { name: string }, place: Place): string => (run.name === place.at(-1) ? '' : run.name)

function inlineHook({ problems, params }: HookReading, run: { name: string }, place: Place): Hook {
  checkFunction(problems, run, place)
  return hookOf(run, nameOf(run, place), params)
}

export function readHook(
  reading: HookReading,
  kind: 'action' | 'guard',
  config: unknown,
  place: Place,
): Hook | null {
  const { problems } = reading
  if (typeof config === 'function') return inlineHook(reading, config, place)
  const { type, params } = isRecord(config) ? config : { type: config }
  if (typeof type !== 'string') {
    problems.expected(place, 'a function, a name or { type, params }', config)
    return null
  }
  const named = reading.named[`${kind}s`]
  const isNamed = Object.hasOwn(named, type)
  if (!isNamed && kind === 'action' && type.startsWith('xstate.')) {
    problems.add(place, refusalOfXStateAction(type))
    return null
  }
  if (isRecord(config)) problems.keys(place, config, ['type', 'params'])
  const at = [...place, 'params']
  checkParams(problems, params, at)
  if (isNamed) return hookOf(named[type], type, paramsWithin(reading.params, params))
  const given = isRecord(params) ? params : {}
  if (kind === 'action' && type === 'raise') return hookOf(raiseAction(reading, given, at), type, params)
  if (kind === 'guard' && type === 'stateIn' && reading.stateIn) return reading.stateIn(given, at)
  if (kind === 'guard' && isCombination(type)) return readCombination(reading, type, given, at)
  problems.unknown(place, kind, type, Object.keys(named))
  return null
}

function readCombination(
  outer: HookReading,
  type: Combination,
  params: Record<string, unknown>,
  at: Place,
): Hook | null {
  const { problems, open = [] } = outer
  const key = type === 'not' ? 'guard' : 'guards'
  const given = params[key]
  const place = [...at, key]
  const items = type === 'not' ? [[given, place] as const] : itemsOf(given, place)
  problems.keys(at, params, [key])
  if (open.includes(params)) problems.add(at, 'this guard contains itself.')
  else if (type !== 'not' && !Array.isArray(given)) problems.expected(place, 'a list of guards', given)
  else if (items.length === 0) problems.add(place, `"${type}" needs at least one guard.`)
  else {
    const reading = { ...outer, params: undefined, open: [...open, params] }
    const operands = items.flatMap(([guard, where]) => readHook(reading, 'guard', guard, where) ?? [])
    const isWhole = operands.length === items.length
    return isWhole ? combinedGuard(type, operands, hookText({ type, params }), outer.params) : null
  }
  return null
}

export const readActions = (reading: HookReading, config: unknown, at: Place): Hook[] =>
  itemsOf(config, at).flatMap(([action, place]) => readHook(reading, 'action', action, place) ?? [])

export type AmountKind = 'delay' | 'weight' | 'score'

/** Such as "100" or "2s". */
export const looksLikeNumber = (value: unknown): boolean => typeof value === 'string' && /^[\d.-]/.test(value)

/** Whether a number can be an amount of that kind. */
export const isAmount = (kind: AmountKind, value: unknown): value is number =>
  kind === 'delay'
    ? isDuration(value)
    : Number.isFinite(value) && (kind === 'score' || (value as number) >= 0)

/** A number, a function, or a name in the kind's table. A score may name a weight too. */
export function readAmount(
  reading: HookReading,
  kind: AmountKind,
  config: unknown,
  place: Place,
): number | Hook {
  const { problems, named } = reading
  if (typeof config === 'function') return inlineHook(reading, config, place)
  let amount = config
  if (typeof config === 'string') {
    const table = kind === 'score' ? { ...named.weights, ...named.scores } : named[`${kind}s`]
    if (!Object.hasOwn(table, config)) {
      const number = `a number${kind === 'delay' ? ' of milliseconds' : ''}, with no quotes or unit`
      if (looksLikeNumber(config)) problems.expected(place, number, config)
      else problems.unknown(place, kind, config, Object.keys(table))
      return 0
    }
    amount = table[config]
    if (typeof amount === 'function') return hookOf(amount, config, reading.params)
  }
  if (isAmount(kind, amount)) return amount
  if (kind === 'delay') problems.expected(place, '0 or more milliseconds', amount)
  else if (kind === 'weight') problems.add(place, `a weight is a number from 0 up, not ${shown(amount)}.`)
  else problems.add(place, `a score is a finite number, not ${shown(amount)}.`)
  return 0
}
