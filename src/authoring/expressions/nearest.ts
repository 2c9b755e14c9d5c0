// `nearest(layer, radius)` and `nearestDistance(layer, radius)`, asked from where the entity stands.
import type { World } from 'bitecs'
import { collisionOf } from '../../collision/collision.ts'
import { queryNearest } from '../../collision/index.ts'
import { simulationOf } from '../../world/simulation.ts'
import { type Run, Term } from './term.ts'
import { ENTITY } from './usage.ts'

/** Used again by every query, none of which runs a hook. */
const options = { mask: 0, ignore: 0, into: { eid: 0, distance: 0, x: 0, y: 0 } }

/** The arrays that the host gave to `addCollision`. */
export const positionsOf = (world: World, call: string) => collisionOf(simulationOf(world), call).position

const hasCollision = (world: World) => simulationOf(world).subsystems.some((part) => part.entitiesNear)

export const NEAREST = ['nearest', 'nearestDistance']

/** With `standIns`, a world that has no collision has nothing in it. */
export function nearestTerm(name: string, [layer, radius]: readonly Term[], standIns: boolean): Term {
  const find: Run<typeof options.into | null> = (world, eid, event, params) => {
    if (standIns && !hasCollision(world)) return null
    const { x, y } = positionsOf(world, name)
    const reach = radius ? radius.read(world, eid, event, params) : Number.POSITIVE_INFINITY
    options.mask = layer.read(world, eid, event, params)
    options.ignore = eid
    return queryNearest(world, x[eid], y[eid], reach, options)
  }
  return name === 'nearest'
    ? new Term('number', (w, e, v, p) => find(w, e, v, p)?.eid ?? 0).from([ENTITY])
    : new Term('number', (w, e, v, p) => find(w, e, v, p)?.distance ?? Number.POSITIVE_INFINITY)
}
