// The built-in guards `and`, `or` and `not`.
import { simulationOf } from '../../world/simulation.ts'
import type { Hook } from '../compile/chart.ts'
import { isYes } from '../run/guards.ts'

export type Combination = 'and' | 'or' | 'not'

export interface CombinedHook extends Hook {
  readonly combination: Combination
}

export const isCombination = (type: string): type is Combination =>
  type === 'and' || type === 'or' || type === 'not'

/** Asks the operands in order, and stops at the first that decides. Those with no params get the whole's. */
export function combinedGuard(
  type: Combination,
  operands: readonly Hook[],
  name: string,
  params: unknown,
): CombinedHook {
  const deciding = type !== 'and'
  const verdict = type === 'or'
  const run: Hook['run'] = (world, eid, event, inherited) => {
    const sim = simulationOf(world)
    const generation = sim.generations[eid]
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i]
      const holds = isYes(
        operand.run(world, eid, event, operand.params === undefined ? inherited : operand.params),
      )
      if (operand.operands === undefined) sim.tracer?.read(operand.name || 'guard', holds)
      if (holds === deciding) return verdict
      if (sim.generations[eid] !== generation) return false
    }
    return !verdict
  }
  return { run, params, name, operands, combination: type }
}
