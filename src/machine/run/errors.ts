// Reporting what goes wrong in a hook, with the machine, state, entity and event.
import type { Simulation } from '../../../components/simulation.ts'
import type { OpenEvent } from '../../events/channel.ts'
import { report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import type { State } from '../compile/chart.ts'
import type { Store } from './store.ts'

/** Where a hook ran. `eid` is 0 for an `updateAll`. */
export type Site = readonly [store: Store, state: State, eid: number, event: OpenEvent]

export const labelled = (what: string, name: string): string => (name === '' ? what : `${what} "${name}"`)

/** Reports host code that threw. */
export function reportThrow(sim: Simulation, what: string, site: Site, cause: unknown): void {
  report(sim, wrapped(`${what} in ${describe(site)}`, cause))
}

export function reportProblem(sim: Simulation, site: Site, problem: string): void {
  report(sim, new BitstateError(`In ${describe(site)}: ${problem}`))
}

function describe([{ chart }, state, eid, event]: Site): string {
  const where = state.path === '' ? 'the root state' : `state "${state.path}"`
  return `machine "${chart.id}", ${where}, ${eid === 0 ? 'all entities' : `entity ${eid}`}, event "${event.type}"`
}
