import type { World } from 'bitecs'
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { simulationOf } from '../world/simulation.ts'
import { BITS } from './collider-options.ts'
import { collisionOf } from './collision.ts'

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

/**
 * The numbers of the call in progress. Each call only copies them here and leaves the work to a function too
 * long for V8 to inline. The call itself then stays small enough, without which its fractions would be allocated.
 */
const given = { x: 0.5, y: 0.5, radius: 0.5, toX: 0.5, toY: 0.5 }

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
  takeCircle('queryRadius', x, y, radius)
  return findAll(world, 'queryRadius', options)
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
  takeCircle('queryCone', x, y, radius)
  return findAll(world, 'queryCone', options)
}

/** The collider nearest to a point, within `radius`, or null. With `into`, it fills and returns that object. */
export function queryNearest(
  world: World,
  x: number,
  y: number,
  radius: number,
  options?: QueryOptions & { into?: NearestHit },
): NearestHit | null {
  takeCircle('queryNearest', x, y, radius)
  return findOne(world, 'queryNearest', options) as NearestHit | null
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
  takeCircle('raycast', x, y, 0)
  if (!(Number.isFinite(toX) && Number.isFinite(toY))) refuseCircle('raycast', toX, toY, 0)
  given.toX = toX
  given.toY = toY
  return findOne(world, 'raycast', options) as RayHit | null
}

function takeCircle(call: string, x: number, y: number, radius: number): void {
  const isPoint = Number.isFinite(x) && Number.isFinite(y)
  if (!(isPoint && typeof radius === 'number' && radius >= 0)) refuseCircle(call, x, y, radius)
  given.x = x
  given.y = y
  given.radius = radius
}

/** `queryRadius` and `queryCone`. */
function findAll(world: World, call: string, options: Partial<ConeOptions> & ListOptions = NO_OPTIONS) {
  const isCone = call === 'queryCone'
  const { circle, cone } = collisionOf(simulationOf(world), call)
  checkQuery(call, options, isCone ? CONE_OPTIONS : OPTIONS)
  const { mask, ignore = 0, into } = options
  if (into !== undefined && !(into instanceof Uint32Array)) refuse(call, 'into', into, 'a Uint32Array')
  circle.x = given.x
  circle.y = given.y
  circle.radius = given.radius
  circle.run(mask, ignore)
  if (isCone) {
    const { facing, angle, blockedBy = 0 } = options
    if (facing === undefined || !Number.isFinite(facing))
      refuse(call, 'facing', facing, 'a finite number of radians')
    if (!(typeof angle === 'number' && angle >= 0)) refuse(call, 'angle', angle, 'radians, 0 or more')
    if (!BITS.holds(blockedBy)) refuse(call, 'blockedBy', blockedBy, BITS.rule)
    cone.facing = facing
    cone.angle = angle
    cone.narrow(blockedBy, ignore)
  }
  if (into === undefined) return circle.toArray()
  if (into.length < circle.count) {
    throw new BitstateError(
      `${call}: found ${circle.count} colliders, but \`into\` has room for ${into.length}.`,
    )
  }
  circle.sortInto(into)
  return circle.count
}

/** `queryNearest` and `raycast`. */
function findOne(
  world: World,
  call: string,
  options: QueryOptions & { into?: Partial<NearestHit & RayHit> } = NO_OPTIONS,
) {
  const { nearest, ray } = collisionOf(simulationOf(world), call)
  checkQuery(call, options, OPTIONS)
  const { mask, ignore = 0, into } = options
  if (into !== undefined && (!isRecord(into) || ArrayBuffer.isView(into))) {
    refuse(call, 'into', into, 'a plain object to fill')
  }
  if (call === 'queryNearest') {
    nearest.x = given.x
    nearest.y = given.y
    nearest.best = given.radius
    const eid = nearest.run(mask, ignore)
    if (eid === 0) return null
    const hit = into ?? {}
    hit.eid = eid
    hit.distance = nearest.value
    hit.x = nearest.pointX
    hit.y = nearest.pointY
    return hit
  }
  ray.x = given.x
  ray.y = given.y
  ray.dx = given.toX - given.x
  ray.dy = given.toY - given.y
  ray.best = 1
  const eid = ray.run(mask, ignore)
  if (eid === 0) return null
  const { sweep, value: time } = ray
  sweep.time = time
  sweep.findNormal()
  const hit = into ?? {}
  hit.eid = eid
  hit.time = time
  hit.x = ray.x + time * ray.dx
  hit.y = ray.y + time * ray.dy
  hit.nx = sweep.nx
  hit.ny = sweep.ny
  return hit
}

function checkQuery(call: string, options: QueryOptions, valid: string[]): void {
  checkOptions(call, options, valid)
  const { mask, ignore } = options
  if (mask !== undefined && !BITS.holds(mask)) refuse(call, 'mask', mask, BITS.rule)
  if (ignore !== undefined && !Number.isInteger(ignore)) refuse(call, 'ignore', ignore, 'an entity')
}

function refuseCircle(call: string, x: number, y: number, radius: number): never {
  if (Number.isFinite(x) && Number.isFinite(y)) refuse(call, 'radius', radius, 'a number, 0 or more')
  throw new BitstateError(`${call}: (${shown(x)}, ${shown(y)}) is not a place. Give finite numbers.`)
}

function refuse(call: string, name: string, value: unknown, rule: string): never {
  throw new BitstateError(`${call}: ${name} is ${shown(value)}, but must be ${rule}.`)
}
