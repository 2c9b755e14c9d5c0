// Questions about a compiled chart that warnings, diagrams and odds all ask.
import {
  doneEventOf,
  failureEventOf,
  type Hook,
  type State,
  type Timer,
  type Transition,
} from '../../machine/compile/chart.ts'
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'

export const placeOf = (state: State): Place =>
  state.parent ? [...placeOf(state.parent), 'states', state.key] : []

/** The state, then each state that holds it. */
export const lineageOf = (state: State): State[] =>
  state.parent ? [state, ...lineageOf(state.parent)] : [state]

export const transitionsOf = (state: State): Transition[] => [...state.on.values(), state.always].flat()

/** The candidates that answer the same event as this one, itself included. */
export const rivalsOf = ({ source, event }: Transition): readonly Transition[] =>
  event === '' ? source.always : (source.on.get(event) ?? [])

export const timerOf = ({ source, event }: Transition): Timer | undefined =>
  source.timers.find((timer) => timer.event === event)

/** The keys, in its state's config, of the list that a transition is in. */
export function keysOf(transition: Transition): string[] {
  const { source, event } = transition
  const timer = timerOf(transition)
  if (timer) return ['after', timer.key]
  if (event === doneEventOf(source)) return ['onDone']
  if (event === failureEventOf(source)) return ['onFailure']
  return event === '' ? ['always'] : ['on', event]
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
