// A copy of a machine that the engine can run with no game: no host code, no timers and no trees.
import type { OpenEvent } from '../../events/channel.ts'
import type { Chart, Hook, State, Transition } from '../../machine/compile/chart.ts'
import { NO_HANDLERS } from '../../machine/compile/chart.ts'
import { handlersFor } from '../../machine/compile/handlers.ts'
import type { StateInHook } from '../../machine/define/built-ins.ts'
import type { CombinedHook } from '../../machine/define/combined-guards.ts'
import { shown } from '../../world/error.ts'
import { immediateEventOf, isOpaque, keysOf, placeOf } from '../analysis/chart-facts.ts'

/** What the copy calls as it runs. */
export interface Probes {
  /** In place of a weight above 0. */
  weigh(transition: Transition, weight: number, event: string): number
  /** The engine has come to something whose outcome only the game knows. */
  refuse(reason: string): void
}

export function skeletonOf(chart: Chart, probes: Probes): Record<string, unknown> {
  const targetsOf = (states: readonly State[]) => states.map(({ id }) => `#${id}`)

  const refusal =
    (what: string, { name }: Pick<Hook, 'name'>, state: State, keys: readonly string[], why: string) =>
    () => {
      const place = [...placeOf(state), ...keys].join('.')
      probes.refuse(`the ${what}${name === '' ? '' : ` ${shown(name)}`} at ${place} ${why}`)
      return 0
    }

  function actionsOf(hooks: readonly Hook[], state: State, keys: readonly string[]): unknown[] {
    return hooks.flatMap((hook): unknown[] => {
      const event = immediateEventOf(hook, 'raise')
      if (event !== undefined) return [{ type: 'raise', params: { event } }]
      const posted = immediateEventOf(hook, 'send') ?? immediateEventOf(hook, 'publish')
      const heard = posted !== undefined && handlersFor(chart, posted) !== NO_HANDLERS
      if (heard)
        return [
          refusal(
            'reaction',
            hook,
            state,
            keys,
            `queues ${shown(posted)}, which may come back to this machine`,
          ),
        ]
      return hook.name === 'despawn' ? [refusal('reaction', hook, state, keys, 'may remove the entity')] : []
    })
  }

  /** `stateIn`, `and`, `or` and `not` need no game. Their states go by id, which is the same from anywhere. */
  function guardOf(guard: Hook, unknown: (what: string, hook: Hook) => unknown): unknown {
    const { operands, states } = guard as Partial<StateInHook>
    if (states?.length === 0) return () => true
    if (states) {
      const guards = targetsOf(states).map((state) => ({ type: 'stateIn', params: { state } }))
      return { type: 'and', params: { guards } }
    }
    if (!operands) return unknown('guard', guard)
    const guards = operands.map((operand) => guardOf(operand, unknown))
    const type = (guard as CombinedHook).combination
    return { type, params: type === 'not' ? { guard: guards[0] } : { guards } }
  }

  function transitionOf(transition: Transition): unknown {
    const { source, guard, weight, score, reenter } = transition
    const keys = keysOf(transition)
    const unknown = (what: string, hook: Hook) => refusal(what, hook, source, keys, 'depends on the game')
    return {
      target: transition.toPrevious ? '$previous' : targetsOf(transition.targets),
      reenter,
      actions: actionsOf(transition.actions, source, keys),
      guard: guard === null ? undefined : guardOf(guard, unknown),
      score: typeof score === 'number' ? score : score === null ? undefined : unknown('score', score),
      weight:
        weight === null || weight === 0
          ? (weight ?? undefined)
          : typeof weight === 'number'
            ? (_world: unknown, _eid: number, { type }: OpenEvent) => probes.weigh(transition, weight, type)
            : unknown('weight', weight),
    }
  }

  function stateOf(state: State): Record<string, unknown> {
    const { id, kind, parent, fallback } = state
    if (kind === 'history') {
      const isDefault = fallback[0] === parent
      return {
        id,
        type: kind,
        history: state.deep ? 'deep' : 'shallow',
        target: isDefault ? [] : targetsOf(fallback),
      }
    }
    const children = [...state.children, ...state.histories].sort((a, b) => a.index - b.index)
    return {
      id,
      type: kind,
      initial: state.initial?.key,
      states: Object.fromEntries(children.map((child) => [child.key, stateOf(child)])),
      on: Object.fromEntries([...state.on].map(([event, list]) => [event, list.map(transitionOf)])),
      always: state.always.map(transitionOf),
      defer: state.defers,
      entry: isOpaque(state)
        ? refusal('machine', { name: state.used?.id ?? '' }, state, ['use'], 'is known only to the game')
        : actionsOf(state.entry, state, ['entry']),
      exit: actionsOf(state.exit, state, ['exit']),
    }
  }

  return stateOf(chart.root)
}
