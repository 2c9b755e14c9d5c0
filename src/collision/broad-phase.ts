import { pairKey } from '../../components/collider-contacts.ts'
import * as layout from '../../components/colliders.ts'
import { grown } from '../collections/columns.ts'
import type { Vectors } from '../movement/vectors.ts'
import { BOX_LAYOUT, ProbeGrid } from './grid.ts'
import type { KeyedList } from './keyed-list.ts'

// V8 folds a module's own constants into a loop, but loads an imported one at each use.
const { ENTITY, FROM_X, FROM_Y, FROM_Z, HALF_X, HALF_Y, INTEGERS, NUMBERS, RADIUS, STOP, X, Y, Z } = layout
const { BOUNDS, MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT

/** With this few probes, trying each against every collider is quicker than a grid. */
const MOST_PROBES_WITHOUT_GRID = 8

// The tags of a pair. A pair can be listed with both, and TOUCHING sorts first.
export const TOUCHING = 0
const NEAR = 1

/** Finds the pairs whose moves come near enough to need an exact test. */
export class BroadPhase {
  private readonly colliders: layout.Colliders
  private readonly pairs: KeyedList
  private readonly grid = new ProbeGrid()
  private bounds = new Float64Array(0)

  constructor(colliders: layout.Colliders, pairs: KeyedList) {
    this.colliders = colliders
    this.pairs = pairs
  }

  /** Reads each collider's move. One with no finite position stays put; gives the lowest such entity, or 0. */
  readMoves(position: Vectors): number {
    const { count, numbers, integers } = this.colliders
    const { x: xs, y: ys, z: zs } = position
    this.bounds = grown(this.bounds, count * BOUNDS)
    const { bounds } = this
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
      numbers[at + X] = x
      numbers[at + Y] = y
      numbers[at + Z] = z
      numbers[at + FROM_X] = fromX
      numbers[at + FROM_Y] = fromY
      numbers[at + FROM_Z] = fromZ
      numbers[at + STOP] = 1
      // From the middle of the move, since min and max would branch unpredictably.
      const reachX = numbers[at + HALF_X] + numbers[at + RADIUS] + Math.abs(x - fromX) * 0.5
      const reachY = numbers[at + HALF_Y] + numbers[at + RADIUS] + Math.abs(y - fromY) * 0.5
      bounds[row * BOUNDS + MIN_X] = (x + fromX) * 0.5 - reachX
      bounds[row * BOUNDS + MIN_Y] = (y + fromY) * 0.5 - reachY
      bounds[row * BOUNDS + MAX_X] = (x + fromX) * 0.5 + reachX
      bounds[row * BOUNDS + MAX_Y] = (y + fromY) * 0.5 + reachY
    }
    return faulty
  }

  /** Adds each near pair once, in no particular order. */
  findPairs(): void {
    const { count, probeCount } = this.colliders
    const { grid } = this
    if (probeCount <= MOST_PROBES_WITHOUT_GRID) {
      for (let probe = 0; probe < probeCount; probe++) this.scan(probe, probe + 1, count)
      return
    }
    grid.build(this.bounds, probeCount, count)
    for (let row = 1; row < count; row++) {
      const found = grid.near(row)
      if (found < 0) this.scan(row, 0, Math.min(row, probeCount))
      for (let i = 0; i < found; i++) {
        const probe = grid.found[i]
        if (probe < row) this.scan(row, probe, probe + 1)
      }
    }
  }

  /** Pairs `row` with those from `first` up to `end` that overlap it. */
  private scan(row: number, first: number, end: number): void {
    const { bounds } = this
    const minX = bounds[row * BOUNDS + MIN_X]
    const minY = bounds[row * BOUNDS + MIN_Y]
    const maxX = bounds[row * BOUNDS + MAX_X]
    const maxY = bounds[row * BOUNDS + MAX_Y]
    for (let other = first, at = first * BOUNDS; other < end; other++, at += BOUNDS) {
      if (bounds[at + MIN_X] > maxX || bounds[at + MAX_X] < minX) continue
      if (bounds[at + MIN_Y] <= maxY && bounds[at + MAX_Y] >= minY) this.addPair(row, other)
    }
  }

  private addPair(a: number, b: number): void {
    const { colliders, pairs } = this
    if (!colliders.tests(a, b) && !colliders.tests(b, a)) return
    const { integers } = colliders
    const index = pairs.add(NEAR)
    pairs.keys[index] = pairKey(integers[a * INTEGERS + ENTITY], integers[b * INTEGERS + ENTITY])
  }
}
