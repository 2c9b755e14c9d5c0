// `every`, `resume` and `defer` where they can have no effect, or not the one that was meant.
import { transitionsOf } from '../../diagram/index.ts'
import { type Chart, ROOT, type State } from '../../machine/compile/chart.ts'
import { matches } from '../../machine/compile/handlers.ts'
import { itemsOf, type Problem } from '../../machine/define/problems.ts'
import { shown } from '../../world/error.ts'
import { isOpaque, isSure, lineageOf, placeOf } from './chart-facts.ts'

export function idleKeysOf(chart: Chart): Problem[] {
  const states = chart.states.slice(ROOT)
  const heard = states.some(isOpaque) ? ['*'] : [...chart.listening.keys()]
  return states
    .filter((state) => !state.borrowed && !isOpaque(state))
    .flatMap((state) => [...everyOf(state), ...resumeOf(state), ...deferOf(state, heard)])
}

function* everyOf(state: State): Iterable<Problem> {
  const { config, update, updateAll, always } = state
  if (config.every === undefined || update !== null || updateAll !== null || always.length > 0) return
  const message = 'this has no effect, as the state has no "update", "updateAll" or "always" of its own.'
  yield { place: [...placeOf(state), 'every'], message }
}

function* resumeOf(state: State): Iterable<Problem> {
  if (state.config.resume !== true) return
  const place = [...placeOf(state), 'resume']
  // The root of a file may be a state of another, which can return to it.
  const mayReturn = (above: State) => above.childReturns || above.histories.length > 0
  if (state.timers.length === 0) {
    yield { place, message: 'this has no effect, as the state has no "after" of its own.' }
  } else if (state.parent !== null && !lineageOf(state.parent).some(mayReturn)) {
    yield {
      place,
      message:
        'nothing in this file returns to the state through $previous or history, so its timers start afresh.',
    }
  }
}

function* deferOf(state: State, heard: readonly string[]): Iterable<Problem> {
  for (const [item, place] of itemsOf(state.config.defer, [...placeOf(state), 'defer'])) {
    const key = String(item)
    if (transitionsOf(state).some((each) => each.event !== '' && matches(each.event, key) && isSure(each))) {
      yield { place, message: `${shown(key)} never waits, as this state always takes it.` }
    } else if (!heard.some((other) => matches(other, key) || matches(key, other))) {
      const unknown = { name: key, valid: heard.filter((other) => !other.startsWith('xstate.')) }
      yield { place, message: `no state takes ${shown(key)} once it has waited.`, unknown }
    }
  }
}
