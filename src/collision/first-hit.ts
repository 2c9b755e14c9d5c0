import type { Colliders } from '../../components/colliders.ts'
import type { Pair } from './pair.ts'
import type { Planes } from './planes.ts'

/** A move this nearly along a side, as a share of its length, does not go into it. */
const LEAST_APPROACH = 1e-12

/** Finds the first solid that a probe runs into on the pair's leg. Of two at once, the lower id is first. */
export class FirstHit {
  private readonly colliders: Colliders
  private readonly pair: Pair
  private readonly planes: Planes
  /** From a test that passes: when the hit counts as happening, for choosing the first. */
  private rank = 0

  constructor(colliders: Colliders, pair: Pair, planes: Planes) {
    this.colliders = colliders
    this.pair = pair
    this.planes = planes
  }

  /** Gives whether there is one among the entities. If so, the pair holds it, with its time and normal. */
  find(eids: Uint32Array, count: number, stops: boolean): boolean {
    const { colliders } = this
    let first = 0
    let firstRank = Infinity
    for (let i = 0; i < count; i++) {
      const eid = eids[i]
      const row = colliders.rowOf(eid)
      if (!colliders.isSolid(row) || this.planes.has(row) || !this.test(row, stops)) continue
      if (this.rank > firstRank || (this.rank === firstRank && eid > first)) continue
      first = eid
      firstRank = this.rank
    }
    return first !== 0 && this.test(colliders.rowOf(first), stops)
  }

  private test(row: number, stops: boolean): boolean {
    const { pair } = this
    pair.selectOther(row)
    if (!pair.meets(0) || pair.time >= 1) return false
    this.rank = pair.time
    return stops ? this.wouldStop() : this.wouldTurn()
  }

  private wouldTurn(): boolean {
    const { pair } = this
    if (!pair.findFace()) {
      // An edge waits until it would be sunk into, so that the tile underfoot comes before the next one's corner.
      pair.findSide()
      this.rank = pair.sinkTime
    }
    const { dx, dy, dz } = pair
    const approach = -(dx * pair.nx + dy * pair.ny + dz * pair.nz)
    return this.rank < Infinity && approach > LEAST_APPROACH * (Math.abs(dx) + Math.abs(dy) + Math.abs(dz))
  }

  /** Only the probe's own move counts, and only if it would sink more than a skin deep in this run. */
  private wouldStop(): boolean {
    const { pair } = this
    if (!pair.intersect(-1) || pair.enter > 1 || pair.exit < 0) return false
    pair.findNormal()
    const { nx, ny, nz } = pair
    const { move } = pair.probeLeg
    return move[0] * nx + move[1] * ny + move[2] * nz < 0 && pair.dx * nx + pair.dy * ny + pair.dz * nz < 0
  }
}
