// Loops that an entity can go round without waiting for anything.
import { doneEventOf, type State, type Transition } from '../../machine/compile/chart.ts'
import { matches } from '../../machine/compile/handlers.ts'
import { immediateEventOf, isSure, lineageOf } from './chart-facts.ts'
import type { Reach } from './reach.ts'

export interface Cycle {
  readonly leaves: readonly State[]
  /** The first of its transitions that was written in this machine, if any was. */
  readonly transition: Transition
  /** The guard that keeps it going; empty if it needs none. */
  readonly guard: string
}

interface Edge {
  readonly to: State
  readonly transition: Transition
}

/**
 * Two guards on a cycle are usually each other's opposite, and an action usually changes what a guard reads. So
 * only two kinds are found: cycles with no guard, and those with one guard and no action.
 */
export function cyclesOf({ states, transitions }: Reach): Cycle[] {
  const live = new Set(transitions)
  const leaves = [...states].filter(({ kind }) => kind === 'atomic' || kind === 'final')
  const edges = new Map(
    leaves.map((leaf) => [leaf, edgesOf(leaf).filter(({ transition }) => live.has(transition))]),
  )
  const starts = new Map<string, State[]>([['', leaves]])
  for (const [leaf, out] of edges) {
    for (const { guard } of out.map(({ transition }) => transition)) {
      if (guard?.name) starts.set(guard.name, [...(starts.get(guard.name) ?? []), leaf])
    }
  }
  const isQuiet = ({ actions, source, plan }: Transition) =>
    actions.length + source.exit.length === 0 && !plan?.entries.some(({ entry }) => entry.length > 0)
  return [...starts].flatMap(([guard, from]) => {
    const fits = ({ transition }: Edge) =>
      guard === ''
        ? transition.guard === null
        : isQuiet(transition) && (transition.guard?.name ?? guard) === guard
    return search(from, (leaf) => edges.get(leaf)?.filter(fits) ?? [], guard)
  })
}

/** The leaves that an entity may go on to as soon as it has entered this one. */
function edgesOf(leaf: State): Edge[] {
  const raised = leaf.entry.flatMap((hook) => immediateEventOf(hook, 'raise') ?? [])
  if (leaf.kind === 'final' && leaf.parent) raised.push(doneEventOf(leaf.parent))
  const edges: Edge[] = []
  for (const event of ['', ...raised.slice(0, 1)]) {
    for (const state of lineageOf(leaf)) {
      const arrived = ({ targets, reenter }: Transition) =>
        event === '' && !reenter && targets.length > 0 && targets.every((target) => target.contains(leaf))
      const list = (event === '' ? state.always : (state.on.get(event) ?? [])).filter(
        (each) => !arrived(each),
      )
      for (const transition of list) {
        // The engine stops at an `always` that leaves the states as they were.
        const entered = transition.plan?.entries.filter(
          (to) => to.children.length === 0 && (to !== leaf || event !== ''),
        )
        // Scores usually settle on one state, and an `always` whose winner is active stays there.
        if (event === '' && transition.score !== null && state.always.length > 1) continue
        for (const to of entered ?? []) edges.push({ to, transition })
      }
      if (list.some(isSure)) return edges
      if (event !== '' && state.defers.some((key) => matches(key, event))) break
    }
  }
  return edges
}

/** Depth first, with its own stack since a path can be as long as the machine. No leaf is in two results. */
function search(starts: readonly State[], edgesFrom: (leaf: State) => Edge[], guard: string): Cycle[] {
  const cycles: Cycle[] = []
  const depths = new Map<State, number>()
  const reported = new Set<State>()
  const path: { leaf: State; edges: Edge[]; next: number }[] = []
  const visit = (leaf: State) => {
    depths.set(leaf, path.length)
    path.push({ leaf, edges: edgesFrom(leaf), next: 0 })
  }
  for (const start of starts) {
    if (!depths.has(start)) visit(start)
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const to = top.edges[top.next++]?.to
      const depth = to && depths.get(to)
      if (!to) path.pop()
      else if (depth === undefined) visit(to)
      else if (path[depth]?.leaf === to && !reported.has(to) && !reported.has(top.leaf)) {
        const steps = path.slice(depth)
        const taken = steps.map(({ edges, next }) => edges[next - 1].transition)
        if (guard !== '' && taken.every((transition) => transition.guard === null)) continue
        for (const { leaf } of steps) reported.add(leaf)
        cycles.push({
          leaves: steps.map(({ leaf }) => leaf),
          transition: taken.find(({ borrowed }) => !borrowed) ?? taken[0],
          guard,
        })
      }
    }
  }
  return cycles
}
