import {
  getRelationTargets,
  hasComponent,
  Prefab,
  type QueryTerm,
  query,
  type Relation,
  Wildcard,
  type World,
} from 'bitecs'
import { contextOf } from './bitecs.ts'

const HIERARCHY = Symbol.for('bitecs-hierarchyType')
const RELATION = Symbol.for('bitecs-hierarchyRel')
const DEPTH = Symbol.for('bitecs-hierarchyDepth')
type HierarchyTerm = { readonly [RELATION]: Relation<unknown>; readonly [DEPTH]?: number }

export const isHierarchyTerm = (term: unknown): term is HierarchyTerm => HIERARCHY in Object(term)

/**
 * A bitecs query as an ascending copy. bitecs's own order depends on the world's past, so a system that sends,
 * spawns, removes or draws random numbers must loop over this to give the same result after a rollback.
 * With a `Hierarchy` term it goes by depth first, so parents come before their children.
 */
export function queryInOrder(world: World, terms: QueryTerm[]): Uint32Array {
  const hierarchy = terms.find(isHierarchyTerm)
  if (hierarchy === undefined) return ascending(world, query(world, terms))
  const { [RELATION]: relation, [DEPTH]: depth } = hierarchy
  const others = terms.filter((term) => !isHierarchyTerm(term))
  const eids = ascending(world, others.length > 0 ? query(world, others) : membersOf(world, relation))
  const depths = depthsOf(world, relation, eids)
  if (depth !== undefined) return eids.filter((eid) => depths.get(eid) === depth)
  return eids.sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0) || a - b)
}

function ascending(world: World, found: ArrayLike<number>): Uint32Array {
  const eids = new Uint32Array(found).sort()
  // bitecs leaves a prefab in the queries that it matched before it became one, but puts it in no new query.
  const hasPrefabs = contextOf(world).componentMap.has(Prefab)
  return hasPrefabs ? eids.filter((eid) => !hasComponent(world, eid, Prefab)) : eids
}

const parentsOf = (world: World, relation: Relation<unknown>, eid: number): number[] =>
  getRelationTargets(world, eid, relation).filter((target) => contextOf(world).entityComponents.has(target))

/** Every child and every parent. */
function membersOf(world: World, relation: Relation<unknown>): number[] {
  const children = Array.from(query(world, [relation(Wildcard)]))
  return [...new Set([...children, ...children.flatMap((eid) => parentsOf(world, relation, eid))])]
}

/**
 * The fewest steps from each entity to one with no parent; none for a member of a cycle that leads to no such entity.
 * bitecs's own depths are cached, and go stale when a parent gets a parent.
 */
function depthsOf(world: World, relation: Relation<unknown>, eids: Uint32Array): Map<number, number> {
  const depths = new Map<number, number>()
  const children = new Map<number, number[]>()
  const reached = new Set(eids)
  // Loops over a set or a map go on through what is added during them.
  for (const eid of reached) {
    const parents = parentsOf(world, relation, eid)
    if (parents.length === 0) depths.set(eid, 0)
    for (const parent of parents) {
      reached.add(parent)
      if (children.get(parent)?.push(eid) === undefined) children.set(parent, [eid])
    }
  }
  for (const [eid, depth] of depths) {
    for (const child of children.get(eid) ?? []) if (!depths.has(child)) depths.set(child, depth + 1)
  }
  return depths
}
