import { type Chart, ROOT } from '../../machine/compile/chart.ts'
import { matches } from '../../machine/compile/handlers.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import type { Machine } from '../../machine/types.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { advised } from '../files/problem.ts'
import { Explorer } from './explorer.ts'
import { addTo, type Fraction, ONE, ZERO } from './fraction.ts'

/** The chance that an entity is in one state, or below it. */
export interface StateOdds {
  readonly path: string
  /** From 0 to 1: the double nearest to `fraction`. */
  readonly probability: number
  /** Exact and in lowest terms, such as `'21/50'`. */
  readonly fraction: string
}

/**
 * The odds of each state, in document order, once a new entity has been given these events with no time passing.
 * The host's actions are taken to change no state. Throws if the events lead to a guard of the game's, or to a
 * weight or score that is not a number.
 */
export function oddsOf(machine: Machine, events: readonly string[]): StateOdds[] {
  const chart = chartOf(machine, 'oddsOf')
  if (!Array.isArray(events))
    throw new BitstateError(`oddsOf: expected a list of event names, but got ${shown(events)}.`)
  for (const event of events) checkEvent(chart, event)
  const explorer = new Explorer(chart)
  let spread = explorer.step(new Map([['', ONE]]), null)
  for (const event of events) spread = explorer.step(spread, event)
  const chances = new Map<string, Fraction>()
  for (const [situation, chance] of spread)
    for (const path of explorer.statesIn(situation)) addTo(chances, path, chance)
  return chart.states
    .slice(ROOT + 1)
    .filter(({ kind }) => kind !== 'history')
    .map(({ path }) => {
      const chance = chances.get(path) ?? ZERO
      return { path, probability: chance.toNumber(), fraction: String(chance) }
    })
}

function checkEvent({ id, listening, events, states }: Chart, name: unknown): void {
  const keys = [...listening.keys(), ...states.flatMap(({ defers }) => defers)].filter(
    (key) => !key.startsWith('xstate.'),
  )
  if (typeof name === 'string' && (events.has(name) || keys.some((key) => matches(key, name)))) return
  const unknown = { name: String(name), valid: [...new Set([...keys, ...events.keys()])] }
  const message = `Machine ${shown(id)} has no event ${shown(name)}.`
  throw new BitstateError(advised({ place: [], message, unknown }).message)
}
