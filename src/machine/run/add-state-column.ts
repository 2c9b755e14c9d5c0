import type { World } from 'bitecs'
import { endCall } from '../../world/calls.ts'
import { BitstateError, listed, shown } from '../../world/error.ts'
import { checkOptions } from '../../world/options.ts'
import { simulationOf } from '../../world/simulation.ts'
import { stateAt } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { register } from './register.ts'
import { runtimeOf } from './runtime.ts'
import { type NumberColumn, StateColumn } from './state-column.ts'

const CALL = 'addStateColumn'

/**
 * Keeps the number of each entity's deepest active state in an array of yours, and 0 for none, from now on and
 * across restores. Returns the paths by number. Pass a function if you replace the array as it grows. A parallel state
 * counts as deepest, so name a `region` to follow that instead.
 */
export function addStateColumn<Path extends string>(
  world: World,
  machine: Machine<Path>,
  column: NumberColumn | (() => NumberColumn),
  options: { region?: NoInfer<Path> } = {},
): readonly (Path | '')[] {
  const sim = simulationOf(world)
  checkOptions(CALL, options, ['region'])
  const current = typeof column === 'function' ? column : () => column
  if (!Array.isArray(current()) && !ArrayBuffer.isView(current())) {
    throw new BitstateError(
      `${CALL}: the column must be an array or a typed array, but is ${shown(current())}.`,
    )
  }
  const store = register(runtimeOf(sim), machine, CALL)
  const { chart } = store
  const top = stateAt(chart, options.region ?? '', CALL)
  if (top.hasRegions || top.outside === null) {
    const regions = chart.states.filter(({ parent, hasRegions }) => parent?.hasRegions && !hasRegions)
    throw new BitstateError(
      `${CALL}: a column follows one region of machine "${chart.id}", so give the option region one of: ` +
        `${listed(regions.map(({ path }) => path))}.`,
    )
  }
  const added = new StateColumn(sim, current, top.path)
  sim.busy++
  store.addColumns([added])
  endCall(sim)
  return added.paths as (Path | '')[]
}
