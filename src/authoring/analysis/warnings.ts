import { rivalsOf } from '../../diagram/index.ts'
import { type Chart, ROOT, type State, type Transition } from '../../machine/compile/chart.ts'
import type { Place, Problem } from '../../machine/define/problems.ts'
import { shown } from '../../world/error.ts'
import { keysOf, placeOf } from './chart-facts.ts'
import { type Cycle, cyclesOf } from './cycles.ts'
import { idleKeysOf } from './idle-keys.ts'
import { deadEndsOf, reachOf } from './reach.ts'
import { shadowsOf } from './shadows.ts'

const STATES_SHOWN = 8

const isOwn = ({ borrowed }: State | Transition) => !borrowed

/** What is allowed but probably not meant. What a used machine has is left to the check of its own file. */
export function warningsOf(chart: Chart): Problem[] {
  const shadows = shadowsOf(chart)
  const reach = reachOf(chart, shadows)
  const unreachable = chart.states
    .slice(ROOT)
    .filter((state) => !reach.states.has(state) && state.parent && reach.states.has(state.parent))
  return [
    ...unreachable.filter(isOwn).map((state) => ({
      place: placeOf(state),
      message: `${shown(state.path)} is unreachable: no transition that can be taken leads to it.`,
    })),
    ...deadEndsOf(reach)
      .filter(isOwn)
      .map((state) => ({
        place: placeOf(state),
        message: `${shown(state.path)} is a dead end: nothing leads out of it. If that is meant, give it "type: final".`,
      })),
    ...[...shadows]
      .filter(([transition]) => isOwn(transition))
      .map(([transition, reason]) => ({
        place: placeOfTransition(transition),
        message: `this transition is never taken: ${reason}.`,
      })),
    ...idleKeysOf(chart),
    ...cyclesOf(reach)
      .filter(({ transition }) => isOwn(transition))
      .map((cycle) => ({
        place: placeOfTransition(cycle.transition),
        message: describe(cycle),
      })),
  ]
}

function placeOfTransition(transition: Transition): Place {
  const rivals = rivalsOf(transition).filter(isOwn)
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
