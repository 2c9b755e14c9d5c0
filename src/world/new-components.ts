// What the engine has to notice among the components that the host gives to bitecs.
import { hasComponent, Prefab } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { contextOf, watchComponent } from './bitecs.ts'
import { BitstateError } from './error.ts'

/** A machine or a tree has a function under this key that registers it with a world. It runs no hook. */
export const ADOPT = Symbol('adopt')
type Adoptable = { readonly [ADOPT]?: (sim: Simulation) => void }

const IS_PAIR = Symbol.for('bitecs-isPairComponent')

/** Call it once, as the world is prepared. */
export function watchNewComponents(sim: Simulation): void {
  const { componentMap, entityComponents } = contextOf(sim.world)
  for (const component of [...componentMap.keys()]) {
    if (!(ADOPT in component)) continue
    const isHeld = [...entityComponents.values()].some((held) => held.has(component) && !held.has(Prefab))
    if (isHeld) adopt(sim, component)
    else adoptOnFirstUse(sim, component)
  }
  componentMap.set = (component, data) => {
    Map.prototype.set.call(componentMap, component, data)
    // Otherwise it is another name for a component that bitecs has already.
    if (data.ref !== component || Object(component) !== component) return componentMap
    if (ADOPT in component) adoptOnFirstUse(sim, component)
    else if (!componentMap.has(Prefab) && !(IS_PAIR in component) && isBare(component))
      suspect(sim, component)
    return componentMap
  }
}

const isBare = (component: object): boolean => {
  for (const _ in component) return false
  return Object.getPrototypeOf(component) === Object.prototype
}

/** So a definition that only `addComponent` or a prefab ever gives to an entity still runs. */
function adoptOnFirstUse(sim: Simulation, definition: Adoptable): void {
  watchComponent(sim.world, definition, () => adopt(sim, definition), true)
}

/** bitecs is in the middle of a change, so a refusal waits for the next tick. A reload may mend it before then. */
function adopt(sim: Simulation, definition: Adoptable): void {
  try {
    definition[ADOPT]?.(sim)
  } catch {
    sim.unadopted.push(() => definition[ADOPT]?.(sim))
  }
}

/**
 * bitecs's CommonJS build has a `Prefab` tag of its own, which cannot be told from any other empty object, except
 * that adding it to an entity tells no query.
 */
function suspect(sim: Simulation, tag: object): void {
  const { dense, aliveCount } = contextOf(sim.world).entityIndex
  sim.newTags.set(tag, dense[aliveCount - 1] ?? 0)
  watchComponent(sim.world, tag, () => sim.newTags.delete(tag), true)
}

/** Throws if the world has a prefab that the engine would take for an ordinary entity. */
export function checkPrefabs({ newTags, world }: Simulation, call: string): void {
  for (const [tag, eid] of newTags) {
    if (hasComponent(world, eid, tag) && !hasComponent(world, eid, Prefab)) {
      throw new BitstateError(
        `${call}: entity ${eid} is a prefab of bitecs's CommonJS build, which has a Prefab tag of its own. ` +
          "Load bitecs with import, not require('bitecs').",
      )
    }
    newTags.delete(tag)
  }
}
