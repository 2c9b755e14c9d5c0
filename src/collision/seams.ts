import { type Colliders, INTEGERS, MASK } from '../../components/colliders.ts'
import { Pair } from './pair.ts'
import type { Paths } from './paths.ts'
import type { SpatialIndex } from './spatial-index.ts'

/** Makes solids that lie edge to edge, as tiles do, report their contacts as one flat surface would. */
export class Seams {
  private readonly colliders: Colliders
  private readonly index: SpatialIndex
  private readonly neighbour: Pair

  constructor(colliders: Colliders, index: SpatialIndex, paths: Paths) {
    this.colliders = colliders
    this.index = index
    this.neighbour = new Pair(colliders, paths)
  }

  /** Sets the normal of a probe and a solid at the pair's `time`. */
  findNormal(pair: Pair): void {
    if (!pair.findFace() && !this.takeNeighboursNormal(pair)) pair.findSide()
  }

  /** Whether the probe runs onto this solid from a level one, though rounding may keep the two a hair apart. */
  isCrossed(pair: Pair): boolean {
    return pair.meets(0.5) && !pair.findFace() && this.takeNeighboursNormal(pair)
  }

  /** Looks for a flat side that the probe is against and that the pair's solid continues. The lowest id wins. */
  private takeNeighboursNormal(pair: Pair): boolean {
    const { colliders, index, neighbour } = this
    if (pair.halfX === 0 && pair.halfZ === Infinity) return false
    neighbour.probe = pair.probe
    neighbour.probeLeg.copy(pair.probeLeg)
    for (let axis = 0; axis < 2; axis++) {
      neighbour.place[axis] = pair.probeLeg.origin[axis] + pair.probeLeg.move[axis] * pair.time
    }
    index.empty()
    index.include(pair.probe, neighbour.place)
    const count = index.others.search(index.area, colliders.integers[pair.probe * INTEGERS + MASK])
    let lowest = 0
    for (let i = 0; i < count; i++) {
      const eid = index.others.found[i]
      const row = colliders.rowOf(eid)
      if (row === pair.other || !colliders.isSolid(row) || (lowest !== 0 && eid > lowest)) continue
      neighbour.selectOther(row)
      neighbour.time = pair.time
      if (!(neighbour.isClose() && neighbour.findFace() && pair.isLevelWith(neighbour))) continue
      lowest = eid
      pair.nx = neighbour.nx
      pair.ny = neighbour.ny
      pair.nz = neighbour.nz
    }
    return lowest !== 0
  }
}
