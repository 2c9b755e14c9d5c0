import * as layout from '../../components/colliders.ts'
import { BOX_LAYOUT } from '../collections/box-order.ts'
import type { ClosestSearch } from '../collections/box-tree.ts'
import type { SpatialIndex } from './spatial-index.ts'
import { Sweep } from './sweep.ts'

const { HALF_X, HALF_Y, NUMBERS, RADIUS, X, Y } = layout
const { MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT

/** Finds the collider with the least measure from a point, up to `best`. Of equals it takes the lowest id. */
abstract class Search implements ClosestSearch {
  x = 0
  y = 0
  best = 0
  bound = 0
  /** From `test`: one collider's measure, or NaN if it has none. */
  value = 0
  protected readonly colliders: layout.Colliders
  private readonly index: SpatialIndex
  private ignore = 0
  private eid = 0

  constructor(colliders: layout.Colliders, index: SpatialIndex) {
    this.colliders = colliders
    this.index = index
  }

  abstract measure(boxes: Float64Array, at: number): void
  abstract test(eid: number): void

  /** Gives the entity, or 0. The fields then describe it. */
  run(mask: number | undefined, ignore: number): number {
    const { index } = this
    this.ignore = ignore
    this.eid = 0
    for (let i = 0; i < index.treeCountFor(mask); i++) index.trees[i].searchClosest(this, mask ?? -1)
    if (this.eid !== 0) this.test(this.eid)
    return this.eid
  }

  visit(eid: number): void {
    if (eid === this.ignore) return
    this.test(eid)
    if (!(this.value < this.best || (this.value === this.best && (this.eid === 0 || eid < this.eid)))) return
    this.eid = eid
    this.best = this.value
  }
}

/** Measures the distance to a collider's edge, which is 0 from inside it. */
export class NearestSearch extends Search {
  /** From `test`: the collider's nearest point. */
  pointX = 0
  pointY = 0

  measure(boxes: Float64Array, at: number): void {
    const gapX = Math.max(boxes[at + MIN_X] - this.x, this.x - boxes[at + MAX_X], 0)
    const gapY = Math.max(boxes[at + MIN_Y] - this.y, this.y - boxes[at + MAX_Y], 0)
    this.bound = Math.sqrt(gapX * gapX + gapY * gapY)
  }

  test(eid: number): void {
    const { numbers } = this.colliders
    const at = this.colliders.rowOf(eid) * NUMBERS
    const x = numbers[at + X] - this.x
    const y = numbers[at + Y] - this.y
    const gapX = Math.sign(x) * Math.max(Math.abs(x) - numbers[at + HALF_X], 0)
    const gapY = Math.sign(y) * Math.max(Math.abs(y) - numbers[at + HALF_Y], 0)
    const toCore = Math.sqrt(gapX * gapX + gapY * gapY)
    this.value = Math.max(toCore - numbers[at + RADIUS], 0)
    const share = toCore === 0 ? 0 : this.value / toCore
    this.pointX = this.x + gapX * share
    this.pointY = this.y + gapY * share
  }
}

/** Measures when a point that moves by (dx, dy) in one unit of time first touches a collider. */
export class RaySearch extends Search {
  dx = 0
  dy = 0
  /** From `test`: the ray against that collider. */
  readonly sweep = Object.assign(new Sweep(), { halfZ: Infinity })

  measure(boxes: Float64Array, at: number): void {
    // Along an axis on which it does not move, the times are infinite, or NaN on the box's margin.
    const left = (boxes[at + MIN_X] - this.x) / this.dx
    const right = (boxes[at + MAX_X] - this.x) / this.dx
    const low = (boxes[at + MIN_Y] - this.y) / this.dy
    const high = (boxes[at + MAX_Y] - this.y) / this.dy
    const enter = Math.max(Math.min(left, right), Math.min(low, high), 0)
    this.bound = enter <= Math.min(Math.max(left, right), Math.max(low, high)) ? enter : Number.NaN
  }

  test(eid: number): void {
    const { sweep } = this
    const { numbers } = this.colliders
    const at = this.colliders.rowOf(eid) * NUMBERS
    sweep.x = this.x - numbers[at + X]
    sweep.y = this.y - numbers[at + Y]
    sweep.dx = this.dx
    sweep.dy = this.dy
    sweep.halfX = numbers[at + HALF_X]
    sweep.halfY = numbers[at + HALF_Y]
    sweep.radius = numbers[at + RADIUS]
    this.value = sweep.intersect(0) && sweep.exit >= 0 ? Math.max(sweep.enter, 0) : Number.NaN
  }
}
