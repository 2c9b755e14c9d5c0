import type { World } from 'bitecs'
import {
  BOUNCE,
  FLAGS,
  HALF_X,
  HALF_Y,
  HEIGHT,
  INTEGERS,
  IS_PROBE,
  IS_SENSOR,
  LAYER,
  MASK,
  NUMBERS,
  RADIUS,
  X,
  Y,
  Z,
} from '../../components/colliders.ts'
import { faultOf, roomFaultOf, type Vectors } from '../movement/vectors.ts'
import { BitstateError, isRecord, listed, shown } from '../world/error.ts'
import { requireEntity, simulationOf } from '../world/simulation.ts'
import { collisionOf } from './collision.ts'

type Shape =
  | { radius: number; width?: undefined; depth?: undefined }
  | { width: number; depth: number; radius?: undefined }

/** A circle (`radius`) or an axis-aligned box (`width` along x, `depth` along y), centred on the position. */
export type ColliderOptions = Shape & {
  /** It spans z to z + height. Endless by default. */
  height?: number
  /** Up to 32 bits that say what it is. 1 by default. */
  layer?: number
  /** Only probes run tests. */
  probe?: boolean
  /** A probe tests the colliders whose layer shares a bit with this. All bits by default. */
  mask?: number
  /** A sensor stops nothing, and nothing stops it. */
  sensor?: boolean
  /** The share of its approach speed that a probe gets back from this solid. 0 by default. */
  bounce?: number
  /** What this probe does at a solid: `stop` ends its move there. */
  response?: 'stop'
}

const SIZE = { rule: 'a finite number above 0', holds: (n: unknown) => Number.isFinite(n) && Number(n) > 0 }
const BITS = {
  rule: 'an integer of up to 32 bits',
  holds: (n: unknown) => typeof n === 'number' && (n === n >>> 0 || n === (n | 0)),
}
const FLAG = { rule: 'true or false', holds: (flag: unknown) => typeof flag === 'boolean' }
const RULES: Record<keyof ColliderOptions, typeof SIZE> = {
  radius: SIZE,
  width: SIZE,
  depth: SIZE,
  height: { rule: 'a number above 0', holds: (n) => typeof n === 'number' && n > 0 },
  layer: BITS,
  probe: FLAG,
  mask: BITS,
  sensor: FLAG,
  bounce: { rule: 'a finite number, 0 or more', holds: (n) => Number.isFinite(n) && Number(n) >= 0 },
  response: { rule: '"stop"', holds: (name) => name === 'stop' },
}

function faultOfOptions(options: ColliderOptions): string {
  if (!isRecord(options)) return `options must be an object such as { radius: 1 }, but got ${shown(options)}.`
  for (const key in options) {
    if (!Object.hasOwn(RULES, key))
      return `${shown(key)} is not an option. Use ${listed(Object.keys(RULES))}.`
    const value = options[key as keyof ColliderOptions]
    const { rule, holds } = RULES[key as keyof ColliderOptions]
    if (value !== undefined && !holds(value)) return `${key} is ${shown(value)}, but must be ${rule}.`
  }
  const isCircle = options.radius !== undefined
  if (isCircle === (options.width !== undefined) || isCircle === (options.depth !== undefined)) {
    return 'give either `radius`, or `width` and `depth` (along x and y; `height` is along z).'
  }
  return options.mask !== undefined && !options.probe ? 'only a probe uses `mask`. Add probe: true.' : ''
}

function seeAt(numbers: Float64Array, row: number, position: Vectors, eid: number): void {
  numbers[row * NUMBERS + X] = position.x[eid]
  numbers[row * NUMBERS + Y] = position.y[eid]
  numbers[row * NUMBERS + Z] = position.z ? position.z[eid] : 0
}

/**
 * Gives an entity a collider. Set its position first, as the first sweep starts there. On an entity that has
 * one, it replaces the options and keeps the contacts and the sweep.
 */
export function addCollider(world: World, eid: number, options: ColliderOptions): void {
  const sim = simulationOf(world)
  const { colliders, position } = collisionOf(sim, 'addCollider')
  requireEntity(sim, eid, 'addCollider')
  const fault = faultOfOptions(options) || faultOf('position', position, eid)
  if (fault) throw new BitstateError(`addCollider for entity ${eid}: ${fault}`)

  const { probe = false } = options
  const isNew = colliders.rowOf(eid) < 0
  const row = isNew ? colliders.add(eid, probe) : colliders.setProbe(eid, probe)
  const { numbers, integers } = colliders
  if (isNew) seeAt(numbers, row, position, eid)
  numbers[row * NUMBERS + HALF_X] = (options.width ?? 0) / 2
  numbers[row * NUMBERS + HALF_Y] = (options.depth ?? 0) / 2
  numbers[row * NUMBERS + RADIUS] = options.radius ?? 0
  numbers[row * NUMBERS + HEIGHT] = options.height ?? Infinity
  numbers[row * NUMBERS + BOUNCE] = options.bounce ?? 0
  integers[row * INTEGERS + LAYER] = options.layer ?? 1
  integers[row * INTEGERS + MASK] = options.mask ?? -1
  integers[row * INTEGERS + FLAGS] = (probe ? IS_PROBE : 0) | (options.sensor ? IS_SENSOR : 0)
}

/** Takes away an entity's collider, if it has one. Its contacts end in the next run of `CollisionSystem`. */
export function removeCollider(world: World, eid: number): void {
  collisionOf(simulationOf(world), 'removeCollider').colliders.remove(eid)
}

/** Sets an entity's position so that nothing on the way there is hit. Without `z`, its height stays. */
export function teleport(world: World, eid: number, x: number, y: number, z?: number): void {
  const sim = simulationOf(world)
  const { colliders, position } = collisionOf(sim, 'teleport')
  requireEntity(sim, eid, 'teleport')
  const height = z ?? position.z?.[eid] ?? 0
  let fault = roomFaultOf('position', position, eid)
  if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(height))) {
    fault = `(${shown(x)}, ${shown(y)}, ${shown(height)}) is not a place. Give finite numbers.`
  } else if (height !== 0 && !position.z) {
    fault = 'the position given to addCollision has no z. Add one, or leave z out.'
  }
  if (fault) throw new BitstateError(`teleport of entity ${eid}: ${fault}`)

  position.x[eid] = x
  position.y[eid] = y
  if (position.z) position.z[eid] = height
  const row = colliders.rowOf(eid)
  if (row >= 0) seeAt(colliders.numbers, row, position, eid)
}

/** Whether two colliders, in either order, were in contact when `CollisionSystem` last ended. */
export function isTouching(world: World, a: number, b: number): boolean {
  const { colliders, contacts } = collisionOf(simulationOf(world), 'isTouching')
  return colliders.rowOf(a) >= 0 && colliders.rowOf(b) >= 0 && contacts.has(a, b)
}
