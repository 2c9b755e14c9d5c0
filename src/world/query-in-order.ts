import { hasComponent, Prefab, type QueryTerm, query, type World } from 'bitecs'
import { contextOf } from './bitecs.ts'

/**
 * A bitecs query as an ascending copy. bitecs's own order depends on the world's past, so a system that sends,
 * spawns, removes or draws random numbers must loop over this to give the same result after a rollback.
 */
export function queryInOrder(world: World, terms: QueryTerm[]): Uint32Array {
  const eids = new Uint32Array(query(world, terms)).sort()
  // bitecs leaves a prefab in the queries that it matched before it became one, but puts it in no new query.
  const hasPrefabs = contextOf(world).componentMap.has(Prefab)
  return hasPrefabs ? eids.filter((eid) => !hasComponent(world, eid, Prefab)) : eids
}
