// A reference is an id together with how often that id had been freed, in one double.
import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { BitstateError, shown } from './error.ts'
import { requireEntity, simulationOf } from './simulation.ts'

/** Above every id: bitecs keeps its entities in a Map, which holds half as many. */
const ID_SPAN = 0x2000000
/** The count of removals starts again after this many. */
const COUNT_SPAN = 0x8000000
/** Every reference is above this, so that one which was cut to 32 bits is never mistaken for another. */
const FIRST = ID_SPAN * COUNT_SPAN

const referenceTo = ({ removals }: Simulation, eid: number): number =>
  FIRST + (eid < removals.length ? removals[eid] % COUNT_SPAN : 0) * ID_SPAN + eid

/**
 * A number that names this entity and never the next owner of its id; 0 for entity 0. It holds across saves,
 * rollbacks and worlds that load the same save. Keep it in a Float64Array or a plain array.
 */
export function getReference(world: World, eid: number): number {
  const sim = simulationOf(world)
  if (eid === 0) return 0
  requireEntity(sim, eid, 'getReference')
  return referenceTo(sim, eid)
}

/** The entity that `getReference` was given, or 0 once it is gone. The reference 0 gives 0. */
export function resolveReference(world: World, reference: number): number {
  const sim = simulationOf(world)
  if (reference === 0) return 0
  const eid = Number.isSafeInteger(reference) && reference > FIRST ? reference % ID_SPAN : 0
  if (eid === 0) {
    throw new BitstateError(
      `resolveReference: ${shown(reference)} is not a reference. Pass 0 or what getReference returned, and keep ` +
        'it in a Float64Array or a plain array, as other typed arrays cut it short.',
    )
  }
  return reference === referenceTo(sim, eid) && sim.roster?.has(eid) ? eid : 0
}
