// The graph of a compiled machine.
import {
  type Chart,
  doneEventOf,
  failureEventOf,
  type Hook,
  type State,
  type Transition,
} from '../machine/compile/chart.ts'
import { chartOf } from '../machine/compile/machine.ts'
import type { Machine } from '../machine/types.ts'
import { isRecord } from '../world/error.ts'
import { stateNotes } from './captions.ts'
import type { Caption, GraphState, GraphTransition, Trigger } from './graph.ts'

/** Those of `on`, `onDone`, `onFailure` and `after`, and then `always`. */
export const transitionsOf = (state: State): Transition[] => [...state.on.values(), state.always].flat()

/** The candidates that answer the same event as this one, itself included. */
export const rivalsOf = ({ source, event }: Transition): readonly Transition[] =>
  event === '' ? source.always : (source.on.get(event) ?? [])

export const timerOf = ({ source, event }: Transition) => source.timers.find((timer) => timer.event === event)

export function triggerOf(transition: Transition): Trigger {
  const { source, event } = transition
  const timer = timerOf(transition)
  if (timer) return { kind: 'after', key: timer.key }
  if (event === doneEventOf(source)) return { kind: 'onDone', key: '' }
  if (event === failureEventOf(source)) return { kind: 'onFailure', key: '' }
  return { kind: event === '' ? 'always' : 'on', key: event }
}

/** With what it acts on, as in `raise hit`. */
function textOf({ name, params }: Hook): string {
  const { event, state, tag, field } = isRecord(params) ? params : ({} as Record<string, unknown>)
  const subject = [event, state, tag, field].find((value) => typeof value === 'string')
  return name === '' || subject === undefined ? name : `${name} ${subject}`
}

const amountOf = (amount: number | Hook | null) =>
  amount === null ? undefined : typeof amount === 'number' ? amount : amount.name

function shareOf(transition: Transition): number | undefined {
  const { weight } = transition
  if (typeof weight !== 'number') return undefined
  const weights = rivalsOf(transition).map((rival) => rival.weight)
  if (!weights.every((each) => typeof each === 'number')) return undefined
  return weight === 0 ? 0 : weight / weights.reduce((sum, each) => sum + each)
}

export function captionOf(transition: Transition): Caption {
  const { guard, weight, score, actions } = transition
  const delay = timerOf(transition)?.delay
  return {
    trigger: triggerOf(transition),
    ms: typeof delay === 'number' ? delay : undefined,
    guard: guard === null ? undefined : textOf(guard),
    weight: amountOf(weight),
    share: shareOf(transition),
    score: amountOf(score),
    actions: actions.map(textOf),
  }
}

const pathsOf = (states: readonly State[]): string[] => states.map(({ path }) => path)

const graphTransitionOf = (transition: Transition): GraphTransition => ({
  ...captionOf(transition),
  targets: pathsOf(transition.targets),
  toPrevious: transition.toPrevious,
})

/** A state that has `use` takes on what the used machine's root has, and that machine's context joins the root's. */
function notesOf({ config, used, tree, defers, parent }: State, chart: Chart): string[] {
  const context = parent === null && Object.fromEntries(chart.context.map(({ name }) => [name, true]))
  return stateNotes({ ...used?.config, ...config, context, tree: tree?.definition, defer: defers })
}

/** The root. Each state's transitions are in the order of `transitionsOf`, and its history states come last. */
export function graphOf(machine: Machine, call: string): GraphState {
  const chart = chartOf(machine, call)
  const read = (state: State): GraphState => ({
    key: state.parent === null ? chart.id : state.key,
    path: state.path,
    kind: state.kind,
    initial: state.parent?.initial === state,
    deep: state.deep,
    fallback: pathsOf(state.fallback),
    notes: notesOf(state, chart),
    children: [...state.children, ...state.histories].map(read),
    transitions: transitionsOf(state).map(graphTransitionOf),
  })
  return read(chart.root)
}
