import * as layout from '../../components/colliders.ts'
import { BOX_LAYOUT } from '../collections/box-order.ts'
import { grown } from '../collections/columns.ts'
import { IdSorter } from '../collections/id-sorter.ts'
import type { SpatialIndex } from './spatial-index.ts'

const { HALF_X, HALF_Y, NUMBERS, RADIUS, X, Y } = layout
const { MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT

/** Finds the colliders that touch a circle. */
export class RadiusSearch {
  x = 0
  y = 0
  radius = 0
  /** From `run`: `count` entities. */
  eids = new Uint32Array(0)
  count = 0
  private readonly colliders: layout.Colliders
  private readonly index: SpatialIndex
  private readonly sorter = new IdSorter()
  private sorted = new Uint32Array(0)

  constructor(colliders: layout.Colliders, index: SpatialIndex) {
    this.colliders = colliders
    this.index = index
  }

  /** Lists them in no particular order. With no mask it takes every collider, those on layer 0 too. */
  run(mask: number | undefined, ignore: number): void {
    const { index } = this
    if (this.eids.length <= this.colliders.count) this.grow()
    if (index.grid.find(this, mask, ignore)) {
      const candidates = this.count
      if (!index.grid.hasBoxes) return
      this.count = 0
      this.collect(this.eids, candidates, ignore)
      return
    }
    const { area, trees } = index
    area[MIN_X] = this.x - this.radius
    area[MIN_Y] = this.y - this.radius
    area[MAX_X] = this.x + this.radius
    area[MAX_Y] = this.y + this.radius
    this.count = 0
    for (let i = 0; i < index.treeCountFor(mask); i++) {
      const candidates = trees[i].search(area, mask ?? -1)
      this.collect(trees[i].found, candidates, ignore)
    }
  }

  /** Writes the list, ascending. */
  sortInto(into: Uint32Array): void {
    this.sorter.reserve(this.colliders.idLimit)
    this.sorter.sort(this.eids, this.count, into)
  }

  toArray(): number[] {
    this.sortInto(this.sorted)
    const list = new Array<number>(this.count)
    for (let i = 0; i < list.length; i++) list[i] = this.sorted[i]
    return list
  }

  private grow(): void {
    this.eids = grown(this.eids, this.colliders.count + 1)
    this.sorted = grown(this.sorted, this.eids.length)
  }

  /** Adds the candidates that pass the exact test. For a circle it gives the same bits as the grid's. */
  private collect(found: Uint32Array, candidates: number, ignore: number): void {
    const { colliders, eids, x, y, radius } = this
    const { numbers } = colliders
    let { count } = this
    for (let i = 0; i < candidates; i++) {
      const eid = found[i]
      const at = colliders.rowOf(eid) * NUMBERS
      const beyondX = Math.abs(x - numbers[at + X]) - numbers[at + HALF_X]
      const beyondY = Math.abs(y - numbers[at + Y]) - numbers[at + HALF_Y]
      // The gap on each axis, or 0 where there is none, with no branch to mispredict.
      const gapX = (beyondX + Math.abs(beyondX)) * 0.5
      const gapY = (beyondY + Math.abs(beyondY)) * 0.5
      const reach = radius + numbers[at + RADIUS]
      eids[count] = eid
      count += +(gapX * gapX + gapY * gapY <= reach * reach) & +(eid !== ignore)
    }
    this.count = count
  }
}
