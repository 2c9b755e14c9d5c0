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
  SLIDES,
  STICKS,
  STUCK_TO,
  X,
  Y,
  Z,
} from '../../components/colliders.ts'
import { faultOf, roomFaultOf, type Vectors } from '../movement/vectors.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { replayingOf } from '../world/replaying.ts'
import { requireEntity, simulationOf } from '../world/simulation.ts'
import { COLLIDER_OPTIONS, type ColliderOptions, faultOfOptions } from './collider-options.ts'
import { collisionOf } from './collision.ts'

const RESPONSE_FLAGS = { slide: SLIDES, stick: STICKS, stop: 0 }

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
  const { colliders, index, position } = collisionOf(sim, 'addCollider')
  requireEntity(sim, eid, 'addCollider')
  checkOptions('addCollider', options, COLLIDER_OPTIONS)
  const fault = faultOfOptions(options) || faultOf('position', position, eid)
  if (fault) throw new BitstateError(`addCollider for entity ${eid}: ${fault}`)

  // Every probe stopped when recordings of version 1 were made.
  const { probe = false, sensor, response = replayingOf(sim).playsVersion1 ? 'stop' : 'slide' } = options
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
  integers[row * INTEGERS + FLAGS] =
    (probe ? IS_PROBE : 0) | (sensor ? IS_SENSOR : probe ? RESPONSE_FLAGS[response] : 0)
  integers[row * INTEGERS + STUCK_TO] = 0
  index.place(row)
}

/** Takes away an entity's collider, if it has one. Its contacts end in the next run of `CollisionSystem`. */
export function removeCollider(world: World, eid: number): void {
  collisionOf(simulationOf(world), 'removeCollider').remove(eid)
}

/** Sets an entity's position so that nothing on the way there is hit. Without `z`, its height stays. */
export function teleport(world: World, eid: number, x: number, y: number, z?: number): void {
  const sim = simulationOf(world)
  const { colliders, index, position } = collisionOf(sim, 'teleport')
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
  if (row < 0) return
  seeAt(colliders.numbers, row, position, eid)
  colliders.integers[row * INTEGERS + STUCK_TO] = 0
  index.place(row)
}

/** Whether two colliders, in either order, were in contact when `CollisionSystem` last ended. */
export function isTouching(world: World, a: number, b: number): boolean {
  const { colliders, contacts } = collisionOf(simulationOf(world), 'isTouching')
  return colliders.rowOf(a) >= 0 && colliders.rowOf(b) >= 0 && contacts.has(a, b)
}
