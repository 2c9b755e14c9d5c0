import type { Plan } from '../compile/chart.ts'
import { planOf } from '../compile/plan.ts'
import type { Frame } from './frame.ts'
import type { Store } from './store.ts'

/**
 * Fills the frame's plans from the transitions that its regions chose, and returns how many are left. Two conflict
 * when both would exit some state: one from a descendant of the other's source wins, else the earlier.
 */
export function resolveConflicts(
  { chosen, chosenCount, plans, state, row }: Frame,
  { chart }: Store,
): number {
  let kept = 0
  for (let i = 0; i < chosenCount; i++) {
    const plan = planOf(chart, chosen[i], state.cells, row)
    if (isBeaten(plan, plans, kept)) continue
    const before = kept
    kept = 0
    for (let j = 0; j < before; j++) if (!overlap(plan, plans[j])) plans[kept++] = plans[j]
    plans[kept++] = plan
  }
  return kept
}

function isBeaten(plan: Plan, earlier: readonly Plan[], count: number): boolean {
  const { source } = plan.transition
  for (let i = 0; i < count; i++) {
    const other = earlier[i].transition.source
    if (overlap(plan, earlier[i]) && (other === source || !other.contains(source))) return true
  }
  return false
}

const overlap = ({ scope: a }: Plan, { scope: b }: Plan): boolean =>
  a !== null && b !== null && (a.contains(b) || b.contains(a))
