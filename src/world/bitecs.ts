// What the running engine knows of bitecs 0.4's internals. They are why the peer range is ~0.4.0.
import {
  $internal,
  type InternalWorld,
  Prefab,
  registerComponent,
  Wildcard,
  type World,
  type WorldContext,
} from 'bitecs'
import { BitstateError, shown } from './error.ts'

export const contextOf = (world: World): WorldContext => (world as InternalWorld)[$internal]

/** The live entities of this world alone. With a shared index, `entityExists` is true for others' too. */
export const rosterOf = (world: World): Map<number, unknown> | undefined => contextOf(world)?.entityComponents

export function checkWorld(world: World): void {
  if (typeof world !== 'object' || world === null || !(rosterOf(world) instanceof Map)) {
    throw new BitstateError(
      `addSimulation needs a world from createWorld() of bitecs 0.4, but got ${shown(world)}. ` +
        'Worlds of bitecs 0.3 do not work.',
    )
  }
  if (contextOf(world).entityIndex.versioning) {
    throw new BitstateError(
      "This world's entity index uses withVersioning, whose ids do not fit typed arrays. " +
        'Create it without: bitstate tells reused ids apart by itself.',
    )
  }
}

/**
 * Calls back once the host's observers have seen an entity go. An observer would not do: it needs a component
 * on every entity that we might name, and it runs while other observers can still send to the entity.
 */
export function watchRemovals(world: World, removed: (eid: number) => void): Map<number, unknown> {
  const roster = contextOf(world).entityComponents
  roster.delete = (eid) => {
    dropPrefabMarks(world, eid)
    const existed = Map.prototype.delete.call(roster, eid)
    if (existed) removed(eid)
    return existed
  }
  return roster
}

const PAIR_TARGET = Symbol.for('bitecs-pairTarget')

/**
 * Takes `Wildcard(eid)` from the prefabs that a leaving entity is related to. bitecs finds such marks with a query,
 * which skips prefabs, and then throws when the next instance inherits the mark of a dead entity.
 */
function dropPrefabMarks(world: World, eid: number): void {
  const { componentMap, entityComponents, entityMasks } = contextOf(world)
  if (!componentMap.has(Prefab)) return
  for (const component of entityComponents.get(eid) ?? []) {
    const target = component[PAIR_TARGET]
    const others = typeof target === 'number' ? entityComponents.get(target) : undefined
    const mark = others?.has(Prefab) && others.delete(Wildcard(eid)) && componentMap.get(Wildcard(eid))
    if (mark) entityMasks[mark.generationId][target] &= ~mark.bitflag
  }
}

/**
 * Calls back when `addComponent` or `removeComponent` changes this component on an entity. It poses as a query
 * that always matches, because a real one stores every member twice over and makes each `removeEntity` slower.
 * Returns whether bitecs already knew the component, so that some entities may have it.
 */
export function watchComponent(
  world: World,
  component: object,
  changed: (eid: number) => void,
  once = false,
): boolean {
  const known = contextOf(world).componentMap.get(component)
  const data = known ?? registerComponent(world, component)
  const watcher = {
    masks: {},
    notMasks: {},
    orMasks: {},
    generations: [],
    toRemove: { has: () => false, remove() {} },
    has(eid: number) {
      if (once) data.queries.delete(watcher as never)
      changed(eid)
      return true
    },
  }
  // It goes first, so that the host's observers see the same whenever they were registered.
  data.queries = new Set([watcher as never, ...data.queries])
  return known !== undefined
}
