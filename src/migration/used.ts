// Entries of `migrate` that name a shared chart. They hold for each machine that has it in `use`.
import { type Chart, ROOT, type State } from '../machine/compile/chart.ts'
import { chartOf } from '../machine/compile/machine.ts'
import type { Migrate } from './migrate.ts'
import { entryOf } from './plan.ts'

/** The machine that a state uses, the one that its root uses in turn, and so on. */
function usedBy(state: State): string[] {
  return state.used === null ? [] : [state.used.id, ...usedBy(chartOf(state.used, 'use').root)]
}

/** Outer states come first, so that each entry starts with the path that its state has now. */
function stateSteps({ states }: Migrate, chart: Chart): Migrate[] {
  return chart.states.slice(ROOT).flatMap((state) =>
    usedBy(state).flatMap((id) => {
      const paths = entryOf(states, id)
      if (paths === undefined) return []
      const inChart = (path: string) => [state.path, path].filter(Boolean).join('.')
      const entries = Object.entries(paths).map(([from, to]) => [inChart(from), inChart(to)])
      return { states: { [chart.id]: Object.fromEntries(entries) } }
    }),
  )
}

/** A field that the root or another used machine still declares keeps its name and its value. */
function contextSteps({ context, rename }: Migrate, chart: Chart): Migrate[] {
  return [...chart.uses].flatMap((id) => {
    const values = entryOf(context, id) ?? {}
    const names = Object.entries(entryOf(rename?.context, id) ?? {}).filter(
      ([old]) => Object.hasOwn(values, old) || !chart.context.some(({ name }) => name === old),
    )
    if (names.length === 0 && Object.keys(values).length === 0) return []
    return { context: { [chart.id]: values }, rename: { context: { [chart.id]: Object.fromEntries(names) } } }
  })
}

/** What the steps say of the machines that this chart uses, as steps for the chart. They go after its own. */
export function stepsThroughUses(steps: readonly Migrate[], chart: Chart): Migrate[] {
  if (chart.uses.size === 0) return []
  return steps.flatMap((step) => [...stateSteps(step, chart), ...contextSteps(step, chart)])
}
