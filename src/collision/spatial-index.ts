import * as layout from '../../components/colliders.ts'
import { BOX_LAYOUT } from '../collections/box-order.ts'
import { BoxTree } from '../collections/box-tree.ts'
import type { Vectors } from '../movement/vectors.ts'
import { NeighbourGrid } from './neighbour-grid.ts'

// V8 folds a module's own constants into a loop, but loads an imported one at each use.
const { ENTITY, FIRST_LEG, FROM_X, FROM_Y, FROM_Z, HALF_X, HALF_Y, INTEGERS, LAYER } = layout
const { NUMBERS, RADIUS, SKIN_SHARE, X, Y, Z } = layout
const { BOX, MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT

/**
 * A box around each collider's latest move, which the system and the queries both search. It only narrows the
 * candidates for an exact test, so it is never saved.
 */
export class SpatialIndex {
  /** Solids and sensors that are not probes. Their boxes are final before any probe's path is worked out. */
  readonly others = new BoxTree()
  readonly probes = new BoxTree()
  /** Colliders on layer 0, which no mask finds. They are filed under every layer, for searches with no mask. */
  readonly unlayered = new BoxTree()
  readonly trees = [this.others, this.probes, this.unlayered]
  readonly grid: NeighbourGrid
  /** From `enclose` and `include`, and for any search. */
  readonly area = new Float64Array(BOX)
  private readonly colliders: layout.Colliders

  constructor(colliders: layout.Colliders) {
    this.colliders = colliders
    this.grid = new NeighbourGrid(colliders)
  }

  /** Files a collider that is new, has new options or has jumped, at rest where it was last seen. */
  place(row: number): void {
    const { numbers, integers } = this.colliders
    const eid = integers[row * INTEGERS + ENTITY]
    const at = row * NUMBERS
    numbers[at + FROM_X] = numbers[at + X]
    numbers[at + FROM_Y] = numbers[at + Y]
    this.grid.invalidate()
    const home = this.treeOf(row)
    for (const tree of this.trees) if (tree !== home) tree.delete(eid)
    this.enclose(row)
    home.set(eid, integers[row * INTEGERS + LAYER] || -1, this.area)
  }

  remove(eid: number): void {
    this.grid.invalidate()
    for (const tree of this.trees) tree.delete(eid)
  }

  clear(): void {
    this.grid.invalidate()
    for (const tree of this.trees) tree.clear()
  }

  /**
   * Reads each collider's move, and files those of all but the probes. One with no finite position stays put.
   * Gives the lowest such entity, or 0.
   */
  readMoves(position: Vectors): number {
    const { count, probeCount, numbers, integers } = this.colliders
    const { x: xs, y: ys, z: zs } = position
    this.grid.invalidate()
    let faulty = 0
    for (let row = 0; row < count; row++) {
      const eid = integers[row * INTEGERS + ENTITY]
      const at = row * NUMBERS
      const fromX = numbers[at + X]
      const fromY = numbers[at + Y]
      const fromZ = numbers[at + Z]
      let x = +xs[eid]
      let y = +ys[eid]
      let z = zs === undefined ? 0 : +zs[eid]
      if ((x + y + z) * 0 !== 0) {
        if (faulty === 0 || eid < faulty) faulty = eid
        x = fromX
        y = fromY
        z = fromZ
      }
      const hasRested = x === fromX && y === fromY && x === numbers[at + FROM_X] && y === numbers[at + FROM_Y]
      numbers[at + X] = x
      numbers[at + Y] = y
      numbers[at + Z] = z
      numbers[at + FROM_X] = fromX
      numbers[at + FROM_Y] = fromY
      numbers[at + FROM_Z] = fromZ
      numbers[at + FIRST_LEG] = -1
      if (hasRested || row < probeCount) continue
      this.enclose(row)
      this.file(row)
    }
    return faulty
  }

  /** Makes `area` a collider's box. */
  file(row: number): void {
    this.treeOf(row).move(this.colliders.integers[row * INTEGERS + ENTITY], this.area)
  }

  /** Sets `area` to a collider's box. */
  recall(row: number): void {
    this.treeOf(row).read(this.colliders.integers[row * INTEGERS + ENTITY], this.area)
  }

  /** Makes `area` hold nothing, ready for `include`. */
  empty(): void {
    this.area[MIN_X] = this.area[MIN_Y] = Infinity
    this.area[MAX_X] = this.area[MAX_Y] = -Infinity
  }

  /** Sets `area` around a collider's straight move, with room for its skin and for rounding. */
  enclose(row: number): void {
    const { area } = this
    const { numbers } = this.colliders
    const at = row * NUMBERS
    const x = numbers[at + X]
    const y = numbers[at + Y]
    const fromX = numbers[at + FROM_X]
    const fromY = numbers[at + FROM_Y]
    const radius = numbers[at + RADIUS]
    const margin = radius + (radius + Math.min(numbers[at + HALF_X], numbers[at + HALF_Y])) * SKIN_SHARE
    // From the middle of the move, since min and max would branch unpredictably.
    const reachX = numbers[at + HALF_X] + margin + Math.abs(x - fromX) * 0.5
    const reachY = numbers[at + HALF_Y] + margin + Math.abs(y - fromY) * 0.5
    area[MIN_X] = (x + fromX) * 0.5 - reachX
    area[MIN_Y] = (y + fromY) * 0.5 - reachY
    area[MAX_X] = (x + fromX) * 0.5 + reachX
    area[MAX_Y] = (y + fromY) * 0.5 + reachY
  }

  /** Widens `area` to hold a collider at `point`, and gives whether it had to. */
  include(row: number, point: Float64Array): boolean {
    const { area } = this
    const { numbers } = this.colliders
    let hasGrown = false
    for (let axis = 0; axis < 2; axis++) {
      const half = numbers[row * NUMBERS + HALF_X + axis] + numbers[row * NUMBERS + RADIUS]
      if (point[axis] - half > area[MIN_X + axis] && point[axis] + half < area[MAX_X + axis]) continue
      area[MIN_X + axis] = Math.min(area[MIN_X + axis], point[axis] - half * (1 + SKIN_SHARE))
      area[MAX_X + axis] = Math.max(area[MAX_X + axis], point[axis] + half * (1 + SKIN_SHARE))
      hasGrown = true
    }
    return hasGrown
  }

  /** How many of `trees` a query must search. */
  treeCountFor(mask: number | undefined): number {
    return mask === undefined ? 3 : 2
  }

  private treeOf(row: number): BoxTree {
    const { integers, probeCount } = this.colliders
    if (integers[row * INTEGERS + LAYER] === 0) return this.unlayered
    return row < probeCount ? this.probes : this.others
  }
}
