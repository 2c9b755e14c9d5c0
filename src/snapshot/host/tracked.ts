import { isRelation, isWildcard, Prefab, type World } from 'bitecs'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { type SpareWords, spareWords } from '../../collections/spare.ts'
import { isMachine } from '../../machine/compile/machine.ts'
import { type AnyRelation, cascades, orderCascades, relationOf } from '../../world/bitecs-storage.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { simulationOf, subsystemOf } from '../../world/simulation.ts'
import { type Column, isColumn, kindOf } from '../codec/column-kinds.ts'

export type HostArray = Column | unknown[]

export interface Tracked {
  readonly name: string
  readonly component: object
  /** The keys that lead to each array, sorted. Arrays are looked up at each use, as a host may replace one. */
  readonly paths: readonly (readonly string[])[]
  /** The paths as one text, for the file. */
  readonly fields: string
  /** By field: the array last found there, which needs no second check, and its place in COLUMN_KINDS or -1. */
  readonly found: HostArray[]
  readonly kinds: number[]
  readonly holders: SpareWords
}

/** The host's components that belong to the simulation. */
class Tracking implements Subsystem {
  readonly byName = new Map<string, object>()
  /** Both in order of their names. */
  components: Tracked[] = []
  relations: { readonly name: string; readonly relation: AnyRelation }[] = []

  forget(): void {}
}

export const trackingOf = (sim: Simulation): Tracking => subsystemOf(sim, Tracking)

/** The tracked components and relations, by name. */
export const trackedOf = (sim: Simulation): ReadonlyMap<string, object> => trackingOf(sim).byName

export const isHostArray = (value: unknown): value is HostArray => Array.isArray(value) || isColumn(value)

export const labelOf = ({ name, paths }: Tracked, field: number): string => [name, ...paths[field]].join('.')

export function arrayOf(tracked: Tracked, field: number, call: string): HostArray {
  const path = tracked.paths[field]
  let value: unknown = tracked.component
  for (let i = 0; i < path.length; i++) value = (value as Record<string, unknown> | undefined)?.[path[i]]
  if (value !== tracked.found[field]) {
    if (!isHostArray(value)) {
      throw new BitstateError(`${call}: ${labelOf(tracked, field)} was an array, but is now ${shown(value)}.`)
    }
    tracked.found[field] = value
    tracked.kinds[field] = Array.isArray(value) ? -1 : kindOf(value)
  }
  return tracked.found[field]
}

const MAX_NESTING = 8

function refuse(problem: string): never {
  throw new BitstateError(`trackComponents: ${problem}.`)
}

function pathsIn(name: string, value: unknown, path: readonly string[]): (readonly string[])[] {
  if (isHostArray(value)) return [path]
  const isGroup = Object.prototype.toString.call(value) === '[object Object]' && path.length < MAX_NESTING
  if (!isGroup || !isRecord(value)) {
    refuse(
      `${[name, ...path].join('.')} is ${shown(value)}. A component is a tag, an array indexed by entity, an ` +
        'object of such arrays, or a relation',
    )
  }
  return Object.keys(value)
    .sort()
    .flatMap((key) => pathsIn(name, value[key], [...path, key]))
}

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1)

/**
 * Names the host's components that belong to the simulation, so that `snapshot`, `restore` and `checksum` cover
 * them: tags, arrays indexed by entity, objects of such arrays, and relations. Their arrays must belong to this
 * world alone. Calls add up, and a save finds each component by its name.
 */
export function trackComponents(world: World, components: Readonly<Record<string, object>>): void {
  const tracking = trackingOf(simulationOf(world))
  if (!isRecord(components))
    refuse(`expected an object such as { Health, Position }, but got ${shown(components)}`)
  const names = new Map([...tracking.byName].map(([name, component]) => [component, name]))
  const tracked = [...tracking.components]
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
    else {
      const paths = pathsIn(name, component, [])
      const fields = paths.map((path) => path.join('.')).join(', ')
      tracked.push({
        name,
        component,
        paths,
        fields,
        found: paths.map(() => []),
        kinds: paths.map(() => -1),
        holders: spareWords(),
      })
    }
  }
  for (const [component, name] of names) tracking.byName.set(name, component)
  tracking.components = tracked.sort(byName)
  tracking.relations = relations.sort(byName)
  if (relations.some(({ relation }) => cascades(relation))) orderCascades(world)
}
