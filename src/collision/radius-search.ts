import * as layout from '../../components/colliders.ts'
import { Bitset } from '../collections/bitset.ts'
import { BOX_LAYOUT } from '../collections/box-order.ts'
import type { BoxTree } from '../collections/box-tree.ts'
import { grown } from '../collections/columns.ts'
import type { SpatialIndex } from './spatial-index.ts'

const { HALF_X, HALF_Y, NUMBERS, RADIUS, X, Y } = layout
const { MAX_X, MAX_Y, MIN_X, MIN_Y } = BOX_LAYOUT

/** Up to this many ids are sorted by insertion, and more by way of a bitset. */
const FEW = 12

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
  private readonly set = new Bitset()

  constructor(colliders: layout.Colliders, index: SpatialIndex) {
    this.colliders = colliders
    this.index = index
  }

  /** Lists them in no particular order. With no mask it takes every collider, those on layer 0 too. */
  run(mask: number | undefined, ignore: number): void {
    const { index, x, y, radius } = this
    const { area } = index
    area[MIN_X] = x - radius
    area[MIN_Y] = y - radius
    area[MAX_X] = x + radius
    area[MAX_Y] = y + radius
    this.count = 0
    this.eids = grown(this.eids, this.colliders.count + 1)
    for (let i = 0; i < index.treeCountFor(mask); i++) this.collect(index.trees[i], mask ?? -1, ignore)
  }

  sort(): void {
    const { eids, count, set } = this
    if (count > FEW) {
      for (let i = 0; i < count; i++) set.add(eids[i])
      set.list(eids, false)
      set.clear()
      return
    }
    for (let i = 1; i < count; i++) {
      const eid = eids[i]
      let place = i
      for (; place > 0 && eids[place - 1] > eid; place--) eids[place] = eids[place - 1]
      eids[place] = eid
    }
  }

  private collect(tree: BoxTree, mask: number, ignore: number): void {
    const candidates = tree.search(this.index.area, mask)
    const { colliders, eids, x, y, radius } = this
    const { numbers } = colliders
    const { found } = tree
    let { count } = this
    for (let i = 0; i < candidates; i++) {
      const eid = found[i]
      const at = colliders.rowOf(eid) * NUMBERS
      const beyondX = Math.abs(x - numbers[at + X]) - numbers[at + HALF_X]
      const beyondY = Math.abs(y - numbers[at + Y]) - numbers[at + HALF_Y]
      // Twice the gap on each axis, or 0 where there is none, with no branch to mispredict.
      const gapX = beyondX + Math.abs(beyondX)
      const gapY = beyondY + Math.abs(beyondY)
      const reach = 2 * (radius + numbers[at + RADIUS])
      eids[count] = eid
      count += +(gapX * gapX + gapY * gapY <= reach * reach) & +(eid !== ignore)
    }
    this.count = count
  }
}
