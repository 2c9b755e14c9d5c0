import {
  type Chart,
  type Choice,
  type Handlers,
  NO_HANDLERS,
  type Program,
  type State,
  Transition,
} from './chart.ts'
import { programOf } from './program.ts'

/** Whether a key of `on` hears an event. `a.*` hears `a` and `a.b.c`. */
export const matches = (key: string, event: string): boolean =>
  key === event || key === '*' || (key.endsWith('.*') && `${event}.`.startsWith(key.slice(0, -1)))

/** The keys that hear an event, in the order asked: its name, then wildcards from the longest. */
function keysFor(event: string): string[] {
  const keys = [event]
  for (let end = event.length; end > 0; end = event.lastIndexOf('.', end - 1))
    keys.push(`${event.slice(0, end)}.*`)
  return [...keys, '*']
}

/** Compiled the first time that the event is delivered. */
export const handlersFor = (chart: Chart, event: string): Handlers =>
  chart.handlers.get(event) ?? addHandlers(chart, event)

function addHandlers(chart: Chart, event: string): Handlers {
  const keys = keysFor(event).filter((key) => chart.listening.has(key))
  const states = keys.flatMap((key) => chart.listening.get(key) ?? [])
  // A timer or a state's end belongs to its moment, so no wildcard defers it.
  const deferring = event.startsWith('xstate.')
    ? []
    : chart.deferring.filter(({ defers }) => defers.some((key) => matches(key, event)))
  const listsOf = (state: State) => [
    ...keys.map((key) => state.on.get(key) ?? []),
    deferring.includes(state) ? [Object.assign(new Transition(state, event), { defers: true })] : [],
  ]
  const handlers = compileHandlers(chart, [...states, ...deferring], listsOf, deferring)
  chart.handlers.set(event, handlers)
  return handlers
}

/** The table spans only the states at or below those that listen, which keeps a large chart's tables small. */
export function compileHandlers(
  chart: Chart,
  listening: readonly State[],
  listsOf: (state: State) => (readonly Transition[])[],
  deferring: readonly State[] = [],
): Handlers {
  if (listening.length === 0) return NO_HANDLERS
  const states: State[] = []
  for (const state of [...listening].sort((a, b) => a.index - b.index)) {
    if (!states.at(-1)?.contains(state)) states.push(state)
  }
  const first = states[0].index
  const choices: (Choice | null)[] = []
  for (const state of chart.states.slice(first, states[states.length - 1].last + 1)) {
    let next = state.above >= first ? choices[state.above - first] : null
    for (const candidates of listsOf(state).reverse()) {
      if (candidates.length === 0) continue
      const [head] = candidates
      const certain =
        head.guard === null && head.weight === null && head.score === null && head.event !== '' ? head : null
      next = { candidates, certain, next }
    }
    choices.push(next)
  }
  const programs = choices.map((choice, i) =>
    certainProgram(chart, chart.states[first + i], choice?.certain ?? null),
  )
  return { first, choices, programs, states, deferring }
}

/** In a final state the machine may have finished, and with regions the others have a say. */
function certainProgram(chart: Chart, leaf: State, certain: Transition | null): Program | null {
  return certain?.plan && leaf.kind === 'atomic' && chart.lanes === 1
    ? programOf(chart, certain.plan, leaf.index)
    : null
}
