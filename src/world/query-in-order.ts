import { type QueryTerm, query, type World } from 'bitecs'

/**
 * A bitecs query as an ascending copy. bitecs's own order depends on the world's past, so a system that sends,
 * spawns, removes or draws random numbers must loop over this to give the same result after a rollback.
 */
export const queryInOrder = (world: World, terms: QueryTerm[]): Uint32Array =>
  new Uint32Array(query(world, terms)).sort()
