import { Prefab, Wildcard, type World } from 'bitecs'
import { contextOf } from './bitecs.ts'

const TARGET = Symbol.for('bitecs-pairTarget')

/**
 * Takes `Wildcard(eid)` from the prefabs that a leaving entity is related to. bitecs finds such marks with a query,
 * which skips prefabs, and then throws when the next instance inherits the mark of a dead entity.
 */
export function dropPrefabMarks(world: World, eid: number): void {
  const { componentMap, entityComponents, entityMasks } = contextOf(world)
  if (!componentMap.has(Prefab)) return
  for (const component of entityComponents.get(eid) ?? []) {
    const target = component[TARGET]
    const others = typeof target === 'number' ? entityComponents.get(target) : undefined
    const mark = others?.has(Prefab) && others.delete(Wildcard(eid)) && componentMap.get(Wildcard(eid))
    if (mark) entityMasks[mark.generationId][target] &= ~mark.bitflag
  }
}
