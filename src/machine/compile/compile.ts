import { type Chart, ROOT, type State } from './chart.ts'
import { compileHandlers } from './handlers.ts'
import { layOut } from './layout.ts'
import { forcedTransition, planAhead } from './plan.ts'

/** Makes the tables of a chart whose states have been read and checked. */
export function compile(chart: Chart): void {
  layOut(chart)
  const states = chart.states.slice(ROOT)
  for (const state of states) {
    for (const transition of [...state.on.values(), state.always].flat()) planAhead(chart, transition)
    for (const key of state.on.keys()) append(chart.listening, key, state)
    for (const component of state.components) append(chart.tagged, component, state)
    if (state.update !== null || state.updateAll !== null) chart.updating.push(state)
    if (state.defers.length > 0) chart.deferring.push(state)
  }
  for (const state of states) markAlways(state)
  const polling = states.filter(({ always }) => always.length > 0)
  chart.always = compileHandlers(chart, polling, ({ always }) => [always])
  const watched = states.filter(({ changesPoll }) => changesPoll)
  if (watched.every(({ lane }) => lane === 0)) chart.pollsByState = Array.from(chart.states, () => undefined)
  chart.start = forcedTransition(chart, chart.root, chart.root.outside)
}

function markAlways(state: State): void {
  for (const transition of state.always) {
    const { reenter, score } = transition
    // A score that keeps winning must keep the entity where its history led, and not send it there again.
    const targets = transition.targets.map((target) =>
      score !== null && target.kind === 'history' ? (target.parent as State) : target,
    )
    if (!reenter && targets.every((target) => canCoexist(state, target))) transition.arrival = targets
    for (const each of [state, ...transition.arrival]) each.changesPoll = true
  }
}

function canCoexist(a: State, b: State): boolean {
  let above = a
  while (above.parent !== null && !above.contains(b)) above = above.parent
  return above === a || above === b || above.kind === 'parallel'
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}
