import { type Chart, ROOT, type Transition } from '../../machine/compile/chart.ts'
import type { Place, Problem } from '../../machine/define/problems.ts'
import { shown } from '../../world/error.ts'
import { keysOf, placeOf, rivalsOf } from './chart-facts.ts'
import { type Cycle, cyclesOf } from './cycles.ts'
import { deadEndsOf, reachOf } from './reach.ts'
import { shadowsOf } from './shadows.ts'

const STATES_SHOWN = 8

/** What is allowed but probably not meant. */
export function warningsOf(chart: Chart): Problem[] {
  const shadows = shadowsOf(chart)
  const reach = reachOf(chart, shadows)
  const unreachable = chart.states
    .slice(ROOT)
    .filter((state) => !reach.states.has(state) && state.parent && reach.states.has(state.parent))
  return [
    ...unreachable.map((state) => ({
      place: placeOf(state),
      message: `${shown(state.path)} is unreachable: no transition that can be taken leads to it.`,
    })),
    ...deadEndsOf(reach).map((state) => ({
      place: placeOf(state),
      message: `${shown(state.path)} is a dead end: nothing leads out of it. If that is meant, give it "type: final".`,
    })),
    ...[...shadows].map(([transition, reason]) => ({
      place: placeOfTransition(transition),
      message: `this transition is never taken: ${reason}.`,
    })),
    ...cyclesOf(reach).map((cycle) => ({
      place: placeOfTransition(cycle.transition),
      message: describe(cycle),
    })),
  ]
}

function placeOfTransition(transition: Transition): Place {
  const rivals = rivalsOf(transition)
  return [
    ...placeOf(transition.source),
    ...keysOf(transition),
    ...(rivals.length > 1 ? [rivals.indexOf(transition)] : []),
  ]
}

function describe({ leaves, guard }: Cycle): string {
  const paths = leaves.slice(0, STATES_SHOWN).map(({ path }) => shown(path))
  const round = [...paths, ...(leaves.length > STATES_SHOWN ? ['…'] : []), paths[0]].join(' → ')
  const condition = guard === '' ? '' : `, for as long as ${shown(guard)} holds`
  return `eventless cycle: ${round}${condition}. An entity can go round it within one tick. Break it with a delay or an event.`
}
