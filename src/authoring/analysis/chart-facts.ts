// Questions about a compiled chart that warnings and odds ask.
import { triggerOf } from '../../diagram/index.ts'
import type { Hook, State, Transition } from '../../machine/compile/chart.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { standInMachines } from '../bindings/names.ts'

export const placeOf = (state: State): Place =>
  state.parent ? [...placeOf(state.parent), 'states', state.key] : []

/** The state, then each state that holds it. */
export const lineageOf = (state: State): State[] =>
  state.parent ? [state, ...lineageOf(state.parent)] : [state]

/** Whether it uses a machine of the host's, of which the states may be known but not what they do. */
export const isOpaque = ({ used }: State): boolean => used !== null && standInMachines.has(used)

/** The keys, in its state's config, of the list that a transition is in. */
export function keysOf(transition: Transition): string[] {
  const { kind, key } = triggerOf(transition)
  return kind === 'on' || kind === 'after' ? [kind, key] : [kind]
}

/** Whether two states can be active together. */
export function canCoexist(a: State, b: State): boolean {
  const common = lineageOf(a).find((state) => state.contains(b))
  return common === a || common === b || common?.kind === 'parallel'
}

/** Whether a candidate is enabled whenever it is asked. An `always` is not while its targets are all active. */
export function isSure({ guard, weight, event, reenter, targets, source }: Transition): boolean {
  if (guard !== null || (weight !== null && !(typeof weight === 'number' && weight > 0))) return false
  return (
    event !== '' || reenter || targets.length === 0 || targets.some((target) => !canCoexist(source, target))
  )
}

export const paramsOf = ({ params }: Hook): Record<string, unknown> => (isRecord(params) ? params : {})

/** The name of the event that a `raise`, `send` or `publish` gives with no time passing. */
export function immediateEventOf(hook: Hook, action: 'raise' | 'send' | 'publish'): string | undefined {
  const { event, delay } = paramsOf(hook)
  const name = isRecord(event) ? (event.name ?? event.type) : event
  const later = action === 'raise' ? delay !== undefined : typeof delay === 'number' && delay > 0
  return hook.name === action && !later && typeof name === 'string' ? name : undefined
}
