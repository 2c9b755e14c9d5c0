// Each call copies its numbers into a search and leaves the work to a second function. It is then small enough
// for V8 to inline, without which every fractional argument would be allocated.
import type { World } from 'bitecs'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { simulationOf } from '../world/simulation.ts'
import type { NearestSearch, RaySearch } from './closest-search.ts'
import { BITS } from './collider-options.ts'
import { type Collision, collisionOf } from './collision.ts'
import type { RadiusSearch } from './radius-search.ts'

/** What every query can leave out. */
export interface QueryOptions {
  /** Takes only the colliders whose layer shares a bit with this. All by default. */
  mask?: number
  /** An entity to leave out, usually the one that asks. */
  ignore?: number
}

/** The settings of `queryCone`. */
export interface ConeOptions extends QueryOptions {
  /** The direction of the cone's middle in radians, as `atan2(y, x)` gives it. */
  facing: number
  /** The cone's whole width in radians. */
  angle: number
  /** The layers that block the view. None by default. */
  blockedBy?: number
}

/** What `raycast` finds. */
export interface RayHit {
  eid: number
  /** The share of the way at which it is met, from 0 to 1. */
  time: number
  x: number
  y: number
  /** The collider's unit normal there. */
  nx: number
  ny: number
}

/** What `queryNearest` finds. */
export interface NearestHit {
  eid: number
  /** To its edge; 0 from inside it. */
  distance: number
  /** Its nearest point. */
  x: number
  y: number
}

type ListOptions = QueryOptions & { into?: Uint32Array }

const OPTIONS = ['mask', 'ignore', 'into']
const CONE_OPTIONS = ['facing', 'angle', 'blockedBy', ...OPTIONS]
const NO_OPTIONS: QueryOptions = {}

/** The entities whose colliders touch a circle, ascending. With `into`, it writes them there and gives their number. */
export function queryRadius(
  world: World,
  x: number,
  y: number,
  radius: number,
  options: QueryOptions & { into: Uint32Array },
): number
export function queryRadius(
  world: World,
  x: number,
  y: number,
  radius: number,
  options?: QueryOptions,
): number[]
export function queryRadius(world: World, x: number, y: number, radius: number, options?: ListOptions) {
  if (!isCircle(x, y, radius)) refuseCircle('queryRadius', x, y, radius)
  const { circle } = collisionFor(world, 'queryRadius', options, OPTIONS)
  circle.x = x
  circle.y = y
  circle.radius = radius
  circle.run(options?.mask, options?.ignore ?? 0)
  return listOf('queryRadius', circle, options?.into)
}

/**
 * The entities whose colliders touch a cone, ascending, without those whose nearest point is behind a collider on
 * a layer of `blockedBy`. With `into`, it writes them there and gives their number.
 */
export function queryCone(
  world: World,
  x: number,
  y: number,
  radius: number,
  options: ConeOptions & { into: Uint32Array },
): number
export function queryCone(world: World, x: number, y: number, radius: number, options: ConeOptions): number[]
export function queryCone(
  world: World,
  x: number,
  y: number,
  radius: number,
  options: ConeOptions & ListOptions,
) {
  if (!isCircle(x, y, radius)) refuseCircle('queryCone', x, y, radius)
  const collision = collisionFor(world, 'queryCone', options ?? NO_OPTIONS, CONE_OPTIONS)
  collision.circle.x = x
  collision.circle.y = y
  collision.circle.radius = radius
  return lookInCone(collision, options)
}

/** The collider nearest to a point, within `radius`, or null. With `into`, it fills and returns that object. */
export function queryNearest(
  world: World,
  x: number,
  y: number,
  radius: number,
  options?: QueryOptions & { into?: NearestHit },
): NearestHit | null {
  if (!isCircle(x, y, radius)) refuseCircle('queryNearest', x, y, radius)
  const { nearest } = collisionFor(world, 'queryNearest', options, OPTIONS)
  nearest.x = x
  nearest.y = y
  nearest.best = radius
  return findNearest(nearest, options ?? NO_OPTIONS)
}

/**
 * The first collider on the way from one point to another, or null. One that holds the start is met at time 0.
 * With `into`, it fills and returns that object.
 */
export function raycast(
  world: World,
  x: number,
  y: number,
  toX: number,
  toY: number,
  options?: QueryOptions & { into?: RayHit },
): RayHit | null {
  if (!isPoint(x, y)) refusePoint('raycast', x, y)
  if (!isPoint(toX, toY)) refusePoint('raycast', toX, toY)
  const { ray } = collisionFor(world, 'raycast', options, OPTIONS)
  ray.x = x
  ray.y = y
  ray.dx = toX - x
  ray.dy = toY - y
  return castRay(ray, options ?? NO_OPTIONS)
}

function lookInCone({ circle, cone }: Collision, options: ConeOptions & ListOptions) {
  const { facing, angle, blockedBy = 0, mask, ignore = 0, into } = options ?? NO_OPTIONS
  if (!Number.isFinite(facing)) refuse('queryCone', 'facing', facing, 'a finite number of radians')
  if (!(typeof angle === 'number' && angle >= 0)) refuse('queryCone', 'angle', angle, 'radians, 0 or more')
  if (!BITS.holds(blockedBy)) refuse('queryCone', 'blockedBy', blockedBy, BITS.rule)
  cone.facing = facing
  cone.angle = angle
  circle.run(mask, ignore)
  cone.narrow(blockedBy, ignore)
  return listOf('queryCone', circle, into)
}

function findNearest(nearest: NearestSearch, options: QueryOptions & { into?: NearestHit }) {
  checkHit('queryNearest', options.into)
  const eid = nearest.run(options.mask, options.ignore ?? 0)
  if (eid === 0) return null
  const hit = options.into ?? { eid, distance: 0, x: 0, y: 0 }
  hit.eid = eid
  hit.distance = nearest.value
  hit.x = nearest.pointX
  hit.y = nearest.pointY
  return hit
}

function castRay(ray: RaySearch, options: QueryOptions & { into?: RayHit }) {
  checkHit('raycast', options.into)
  ray.best = 1
  const eid = ray.run(options.mask, options.ignore ?? 0)
  if (eid === 0) return null
  const { sweep, value: time } = ray
  sweep.time = time
  sweep.findNormal()
  const hit = options.into ?? { eid, time: 0, x: 0, y: 0, nx: 0, ny: 0 }
  hit.eid = eid
  hit.time = time
  hit.x = ray.x + time * ray.dx
  hit.y = ray.y + time * ray.dy
  hit.nx = sweep.nx
  hit.ny = sweep.ny
  return hit
}

function listOf(call: string, circle: RadiusSearch, into: Uint32Array | undefined): number | number[] {
  const { eids, count } = circle
  if (into !== undefined && !(into instanceof Uint32Array)) refuse(call, 'into', into, 'a Uint32Array')
  if (into !== undefined && into.length < count) {
    throw new BitstateError(`${call}: found ${count} colliders, but \`into\` has room for ${into.length}.`)
  }
  circle.sort()
  const list = into ?? new Array<number>(count)
  for (let i = 0; i < count; i++) list[i] = eids[i]
  return list instanceof Uint32Array ? count : list
}

function collisionFor(world: World, call: string, options: QueryOptions | undefined, valid: string[]) {
  if (options !== undefined) {
    checkOptions(call, options, valid)
    const { mask, ignore } = options
    if (mask !== undefined && !BITS.holds(mask)) refuse(call, 'mask', mask, BITS.rule)
    if (ignore !== undefined && !Number.isInteger(ignore)) refuse(call, 'ignore', ignore, 'an entity')
  }
  return collisionOf(simulationOf(world), call)
}

function checkHit(call: string, into: unknown): void {
  if (into !== undefined && (!isRecord(into) || ArrayBuffer.isView(into))) {
    refuse(call, 'into', into, 'a plain object to fill')
  }
}

const isPoint = (x: number, y: number) => Number.isFinite(x) && Number.isFinite(y)
const isCircle = (x: number, y: number, radius: number) =>
  isPoint(x, y) && typeof radius === 'number' && radius >= 0

function refuseCircle(call: string, x: number, y: number, radius: number): never {
  return isPoint(x, y) ? refuse(call, 'radius', radius, 'a number, 0 or more') : refusePoint(call, x, y)
}

function refusePoint(call: string, x: number, y: number): never {
  throw new BitstateError(`${call}: (${shown(x)}, ${shown(y)}) is not a place. Give finite numbers.`)
}

function refuse(call: string, name: string, value: unknown, rule: string): never {
  throw new BitstateError(`${call}: ${name} is ${shown(value)}, but must be ${rule}.`)
}
