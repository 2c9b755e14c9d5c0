// What saving, reloading and `despawn` know of bitecs 0.4's internals, beyond src/world/bitecs.ts.

import {
  addComponent,
  noCommit,
  query,
  type Relation,
  registerComponent,
  removeComponent,
  Wildcard,
  type World,
} from 'bitecs'
import { type Ids, noIds } from '../collections/id-bits.ts'
import type { SpareWords } from '../collections/spare.ts'
import { contextOf } from './bitecs.ts'
import { BitstateError } from './error.ts'

const RELATION = Symbol.for('bitecs-relation')
const TARGET = Symbol.for('bitecs-pairTarget')
const RELATION_DATA = Symbol.for('bitecs-relationData')

export type AnyRelation = Relation<object>
type Pair = { [RELATION]?: AnyRelation; [TARGET]?: unknown }

/** Undefined unless the component is a pair such as `ChildOf(7)`. */
export const relationOf = (component: object): AnyRelation | undefined => (component as Pair)[RELATION]
export const targetOf = (component: object): unknown => (component as Pair)[TARGET]

type Cascading = { [RELATION_DATA]: { autoRemoveSubject: boolean; onTargetRemoved?: unknown } }

/** Whether removing a target of the relation removes entities or calls the host. */
export function cascades(relation: AnyRelation): boolean {
  const { autoRemoveSubject, onTargetRemoved } = (relation as unknown as Cascading)[RELATION_DATA]
  return autoRemoveSubject || onTargetRemoved !== undefined
}

/** Whether removing `parent` removes `child`, by a relation with `autoRemoveSubject`. */
export function dependsOn(world: World, child: number, parent: number): boolean {
  for (const pair of componentsOf(world, child) ?? []) {
    if (
      targetOf(pair) === parent &&
      (relationOf(pair) as unknown as Cascading)[RELATION_DATA].autoRemoveSubject
    )
      return true
  }
  return false
}

/** The entities that depend on this one in that way, ascending. It makes the query that `removeEntity` will. */
export function dependantsOf(world: World, parent: number): Uint32Array {
  if (!relatedOf(world).has(parent)) return new Uint32Array(0)
  const related = new Uint32Array(query(world, [Wildcard(parent)], noCommit))
  return related.filter((child) => dependsOn(world, child, parent)).sort()
}

type Stores = { pairsMap: Map<unknown, object>; initStore?: (target: number) => object }
const storesIn = (relation: AnyRelation) =>
  (relation as unknown as { [RELATION_DATA]: Stores })[RELATION_DATA]

/** Every pair of the relation that has ever been named, by target. Each is its own store. */
export const pairsOf = (relation: AnyRelation): ReadonlyMap<unknown, object> => storesIn(relation).pairsMap

/** A store such as a new pair gets, which bitecs does not keep. */
export const newStoreOf = (relation: AnyRelation, target: number): object =>
  storesIn(relation).initStore?.(target) ?? {}

export function checkOwnIndex(world: World, call: string): void {
  const { entityIndex, entityComponents } = contextOf(world)
  if (entityIndex.aliveCount === entityComponents.size) return
  throw new BitstateError(
    `${call}: this world has a shared entity index, so its ids are not its own to save or put back. ` +
      'Create it without one.',
  )
}

/** The highest id ever issued. Each id up to it is alive or free. */
export const maxIdOf = (world: World): number => contextOf(world).entityIndex.maxId

/** The free ids, in the order in which they will be issued. The order of the live ones decides no id. */
export function freeIdsOf(world: World): Int32Array {
  const { dense, aliveCount } = contextOf(world).entityIndex
  const free = new Int32Array(dense.length - aliveCount)
  for (let i = 0; i < free.length; i++) free[i] = dense[aliveCount + i]
  return free
}

/** Makes `addEntity` issue `revived` and then `free`. With the live ids, they must be 1 to some number, once each. */
export function queueIds(world: World, revived: Int32Array, free: Int32Array): void {
  const index = contextOf(world).entityIndex
  const { dense, sparse } = index
  let at = index.aliveCount
  index.maxId = at + revived.length + free.length
  // Grown in order first: a write far past its end would turn the array into a slow dictionary.
  while (sparse.length <= index.maxId) sparse.push(index.maxId)
  for (const eids of [revived, free]) {
    for (let i = 0; i < eids.length; i++) {
      sparse[eids[i]] = at
      dense[at++] = eids[i]
    }
  }
  dense.length = at
  sparse.length = at + 1
}

/** The entities up to `maxId` that have a component, prefabs included. It makes no query. */
export function holdersOf(world: World, component: object, maxId: number, spare?: SpareWords): Ids {
  const { componentMap, entityMasks } = contextOf(world)
  const ids = noIds(maxId, spare)
  const data = componentMap.get(component)
  if (data === undefined) return ids
  const masks = entityMasks[data.generationId]
  const flag = data.bitflag
  const end = Math.min(masks.length, maxId + 1)
  for (let eid = 1, word = 0; eid < end; word++) {
    let bits = 0
    for (const stop = Math.min(end, (word + 1) << 5); eid < stop; eid++) {
      const mask = masks[eid]
      if (mask !== undefined && (mask & flag) !== 0) bits |= 1 << eid
    }
    ids[word] = bits
  }
  return ids
}

/** In the order in which they were added. It is bitecs's own set. */
export const componentsOf = (world: World, eid: number): Set<object> | undefined =>
  contextOf(world).entityComponents.get(eid)

/** How many components the world has ever registered, and which. */
export const countComponents = (world: World): number => contextOf(world).componentCount
export const knownComponents = (world: World): Iterable<object> => contextOf(world).componentMap.keys()

/** Every entity that may be the subject or target of a pair. `removeEntity` looks for pairs only for these. */
export const relatedOf = (world: World): Set<number> => contextOf(world).entitiesWithRelations

/**
 * Adds or removes a pair with its queries and observers, but with none of what a relation sets off: wildcards,
 * exclusion and inheritance. A plain object stands in for the pair, so bitecs takes it for a tag.
 */
export function setPair(world: World, eid: number, pair: object, present: boolean): void {
  const standIn = {}
  aliasComponent(world, standIn, pair)
  try {
    if (present) addComponent(world, eid, standIn)
    else removeComponent(world, eid, standIn)
  } finally {
    contextOf(world).componentMap.delete(standIn)
    const components = componentsOf(world, eid)
    components?.delete(standIn)
    if (present) components?.add(pair)
    else components?.delete(pair)
  }
}

/** Makes `alias` another name for a registered component, in every call and query from now on. */
export function aliasComponent(world: World, alias: object, component: object): void {
  const { componentMap } = contextOf(world)
  componentMap.set(alias, componentMap.get(component) ?? registerComponent(world, component))
}

/** Drops the cached depths of `Hierarchy` queries. bitecs works them out again when asked. */
export function forgetHierarchies(world: World): void {
  const context = contextOf(world)
  context.hierarchyData.clear()
  context.hierarchyActiveRelations.clear()
  context.hierarchyQueryCache.clear()
}

/**
 * Makes `removeEntity` visit a target's subjects in ascending order. It follows a query, whose order depends on
 * the past, and so would the order of the ids that a cascade frees. It asks `has` just before that query.
 */
export function orderCascades(world: World): void {
  const { entitiesWithRelations, componentMap } = contextOf(world)
  entitiesWithRelations.has = (eid) => {
    if (!Set.prototype.has.call(entitiesWithRelations, eid)) return false
    query(world, [Wildcard(eid)], noCommit)
    for (const subjects of componentMap.get(Wildcard(eid))?.queries ?? []) subjects.sort((a, b) => a - b)
    return true
  }
}
