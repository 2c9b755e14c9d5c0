import { isRelation, isWildcard, Prefab, type World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { type SpareWords, spareWords } from '../../collections/spare.ts'
import { isMachine } from '../../machine/compile/machine.ts'
import { type AnyRelation, cascades, orderCascades, relationOf } from '../../world/bitecs-storage.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { simulationOf, subsystemOf } from '../../world/simulation.ts'
import { Buffers } from './buffers.ts'
import { Constants } from './constants.ts'
import { type Group, isId, Shape } from './shape.ts'

export { type HostArray, isHostArray } from './shape.ts'

export interface Tracked {
  readonly name: string
  readonly component: object
  readonly holders: SpareWords
}

/** The host's data that belongs to the simulation. */
class Tracking implements Subsystem {
  readonly byName = new Map<string, object>()
  /** Both in order of their names. */
  components: Tracked[] = []
  relations: { readonly name: string; readonly relation: AnyRelation }[] = []
  readonly constants = new Constants()
  readonly buffers = new Buffers()
  /** Of every component that a save has looked into, tracked or not. */
  readonly shapes = new Map<object, Shape>()

  /** `name` is for errors, if it is new. */
  shapeOf(component: object, name: string, call: string): Shape {
    let shape = this.shapes.get(component)
    if (shape === undefined) {
      shape = new Shape(name, component, this.constants.listed, call)
      this.shapes.set(component, shape)
    }
    return shape
  }

  isTracked(component: object): boolean {
    return this.components.some((tracked) => tracked.component === component)
  }

  forget(): void {}
}

export const trackingOf = (sim: Simulation): Tracking => subsystemOf(sim, Tracking)

/** The tracked components and relations, by name. */
export const trackedOf = (sim: Simulation): ReadonlyMap<string, object> => trackingOf(sim).byName

function refuse(problem: string): never {
  throw new BitstateError(`trackComponents: ${problem}.`)
}

function refuseValue(label: string, value: unknown): never {
  refuse(
    `${label} is ${shown(value)}. A component is a tag, an array, a Map, a Set, an object of those, or a relation`,
  )
}

function checkedShape(name: string, component: unknown, { constants }: Tracking): Shape {
  if (typeof component !== 'object' || component === null) refuseValue(name, component)
  const shape = new Shape(name, component, constants.listed, 'trackComponents')
  for (const { label, value, keys } of shape.fields('trackComponents').extra) {
    const key = keys?.find((key) => !isId(key))
    if (key !== undefined) refuseValue(`${label}.${key}`, (value as Group)[key])
  }
  return shape
}

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1)

/**
 * Names the host's components that belong to the simulation, so that `snapshot`, `restore` and `checksum` cover
 * them: tags, arrays, Maps, Sets, objects of those, and relations. Their data must belong to this world alone.
 * Calls add up, and a save finds each component by its name.
 */
export function trackComponents(world: World, components: Readonly<Record<string, object>>): void {
  const tracking = trackingOf(simulationOf(world))
  if (!isRecord(components))
    refuse(`expected an object such as { Health, Position }, but got ${shown(components)}`)
  const names = new Map([...tracking.byName].map(([name, component]) => [component, name]))
  const shapes: Shape[] = []
  const relations = [...tracking.relations]
  for (const [name, component] of Object.entries(components)) {
    // Machines and prefabs are saved whether or not they are listed.
    if (names.get(component) === name || component === Prefab || isMachine(component)) continue
    if (tracking.byName.has(name)) refuse(`another component is already tracked as "${name}"`)
    if (names.has(component))
      refuse(`"${name}" and "${names.get(component)}" are one component. Name it once`)
    if (isWildcard(component) || (isRecord(component) && relationOf(component))) {
      refuse(`"${name}" is a pair or the wildcard. Track the relation itself`)
    }
    names.set(component, name)
    if (isRelation(component)) relations.push({ name, relation: component as AnyRelation })
    else shapes.push(checkedShape(name, component, tracking))
  }
  for (const [component, name] of names) {
    tracking.byName.set(name, component)
    // A value may be a component itself, such as the kind of goods that an order asks for.
    tracking.constants.name(`component ${name}`, component)
  }
  for (const shape of shapes) tracking.shapes.set(shape.component, shape)
  const added = shapes.map(({ name, component }) => ({ name, component, holders: spareWords() }))
  tracking.components = [...tracking.components, ...added].sort(byName)
  tracking.relations = relations.sort(byName)
  if (relations.some(({ relation }) => cascades(relation))) orderCascades(world)
}

/**
 * Names objects that saves must not copy: tables that never change, functions, and data that is no part of the
 * simulation. A component's value that is one of them, or an object inside one, comes back as that very object. A
 * field that is one of them is left out. Calls add up, and a save finds each by its name.
 */
export function trackConstants(world: World, constants: Readonly<Record<string, object>>): void {
  const tracking = trackingOf(simulationOf(world))
  const refusal = (problem: string) => new BitstateError(`trackConstants: ${problem}.`)
  if (!isRecord(constants))
    throw refusal(`expected an object such as { Weapons }, but got ${shown(constants)}`)
  const entries = Object.entries(constants)
  for (const [name, constant] of entries) {
    if (Object(constant) !== constant) throw refusal(`${name} is ${shown(constant)}, which is saved as it is`)
    if ((tracking.constants.byName.get(name) ?? constant) !== constant)
      throw refusal(`another constant is already named "${name}"`)
  }
  for (const [name, constant] of entries) tracking.constants.list(name, constant)
  for (const shape of tracking.shapes.values()) shape.reconsider()
}
