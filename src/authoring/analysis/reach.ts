// Which states can be entered, if every event may come and every guard may pass. It errs towards "can".
import { transitionsOf } from '../../diagram/index.ts'
import type { Chart, State, Transition } from '../../machine/compile/chart.ts'
import { canCoexist, isOpaque, keysOf, lineageOf } from './chart-facts.ts'

export interface Reach {
  readonly states: ReadonlySet<State>
  /** The transitions of those states, less the shadowed ones. */
  readonly transitions: readonly Transition[]
}

export function reachOf(chart: Chart, shadows: ReadonlyMap<Transition, string>): Reach {
  const states = new Set<State>()
  const transitions: Transition[] = []
  const started = new Set<State>()

  /** Enters a state with no target inside it. */
  function start(state: State): void {
    if (started.has(state)) return
    started.add(state)
    states.add(state)
    if (state.kind === 'history') state.fallback.forEach(aim)
    for (const next of state.kind === 'parallel' ? state.children : state.initial ? [state.initial] : [])
      start(next)
  }

  function aim(target: State): void {
    start(target)
    for (const above of lineageOf(target).slice(1)) {
      states.add(above)
      if (above.kind === 'parallel')
        above.children.filter((region) => !region.contains(target)).forEach(start)
    }
  }

  start(chart.root)
  const followed = new Set<State>()
  while (followed.size < states.size) {
    // A set's loop also meets what is added during it.
    for (const state of states) {
      if (followed.has(state)) continue
      followed.add(state)
      for (const transition of transitionsOf(state).filter((each) => !shadows.has(each))) {
        transitions.push(transition)
        if (transition.plan) for (const entered of transition.plan.entries) states.add(entered)
        else if (transition.toPrevious) start(state.parent?.initial ?? state)
        else transition.targets.forEach(aim)
      }
    }
    // Shallow history starts afresh a child that may so far have been entered only by a deeper target.
    for (const { kind, deep, parent } of [...states]) {
      if (kind === 'history' && !deep) parent?.children.filter((child) => states.has(child)).forEach(start)
    }
  }
  return { states, transitions }
}

/** Leaves that are not final and that nothing leads out of. */
export function deadEndsOf({ states, transitions }: Reach): State[] {
  const canLeave = (leaf: State, transition: Transition) => {
    const { source, plan } = transition
    if (plan !== null && (!plan.scope?.contains(leaf) || plan.entries.includes(leaf))) return false
    if (!source.contains(leaf)) return leaf.lane !== source.lane && canCoexist(source, leaf)
    return source.tree !== null || isOpaque(source) || keysOf(transition)[0] !== 'onDone'
  }
  // With no sibling to go to, as in a machine of one state, staying is all that can have been meant.
  const hasChoice = (leaf: State) =>
    lineageOf(leaf).some(({ kind, children }) => kind === 'compound' && children.length > 1)
  const isStuck = (leaf: State) => !transitions.some((transition) => canLeave(leaf, transition))
  return [...states].filter((state) => state.kind === 'atomic' && hasChoice(state) && isStuck(state))
}
