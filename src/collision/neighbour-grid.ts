import * as layout from '../../components/colliders.ts'
import { grown } from '../collections/columns.ts'

const { ENTITY, HALF_X, HALF_Y, INTEGERS, LAYER, NUMBERS, RADIUS, X, Y } = layout

/** Filling the grid costs about as much as one search of the trees for each so many colliders. */
const COLLIDERS_A_SEARCH = 32
const FEWEST_SEARCHES = 16
/** A cell's side, as a share of the reach that it was sized for. */
const CELL_SHARE = 1 / 2
/** A collider wider than this many times the radius is left out. */
const LARGEST_SHARE = 2
/** With these limits and a golden stride, the rows of cells under one circle never share a bucket. */
const MOST_CELLS_ACROSS = 14
const FEWEST_BUCKETS = 1024
const GOLDEN = 0.618034
const FARTHEST_CELL = 0x20000000
/** Beyond this many candidates, the trees are quicker if most of them are going to be refused. */
const MOST_CANDIDATES = 256
/** Allows for rounding, in cells and as a share of a box's reach. */
const SLACK = 1e-5

/** A circle to search, and the list to fill. */
export interface CircleSearch {
  readonly x: number
  readonly y: number
  readonly radius: number
  readonly eids: Uint32Array
  count: number
}

/**
 * A cache for when a whole crowd asks for its neighbours: the small colliders as circles, sorted into the cells of
 * a hashed grid. It is filled once searches have paid for it, lasts until a collider changes, and declines any
 * search that it does not suit.
 */
export class NeighbourGrid {
  /** Whether some of the circles stand for boxes, so that what it finds needs the exact test. */
  hasBoxes = false
  private readonly colliders: layout.Colliders
  private isFilled = false
  /** Searches since a collider last changed, and between the two changes before. */
  private searches = 0
  private searchesBefore = 0
  /** The radius that it was filled for, and how many much wider searches it has declined since. */
  private radius = 0
  private widerSearches = 0
  private cellsAUnit = 0
  private largest = 0
  private bucketMask = 0
  private stride = 0
  /** The layers of the colliders that it holds, and of those that it does not. */
  private heldLayers = 0
  private missingLayers = 0
  private missesAny = false
  /** By bucket: its first item. */
  private starts = new Int32Array(0)
  /** By row: its bucket, or -1. */
  private buckets = new Int32Array(0)
  /** By item: x, y and radius; entity and layer. */
  private circles = new Float64Array(0)
  private owners = new Int32Array(0)
  /** The first and the end of each run of items under the circle being searched. */
  private readonly runs = new Int32Array(4 * MOST_CELLS_ACROSS)

  constructor(colliders: layout.Colliders) {
    this.colliders = colliders
  }

  invalidate(): void {
    if (this.searches > 0) this.searchesBefore = this.searches
    this.searches = 0
    this.isFilled = false
  }

  /** Fills the search's list and gives true, or declines. */
  find(search: CircleSearch, mask: number | undefined, ignore: number): boolean {
    this.searches++
    const enough = FEWEST_SEARCHES + this.colliders.count / COLLIDERS_A_SEARCH
    if (!this.isFilled) {
      if (Math.max(this.searches, this.searchesBefore) < enough || search.radius === Infinity) return false
      this.fill(search)
    }
    const isWhole = mask === undefined ? !this.missesAny : (mask & this.missingLayers) === 0
    const ends = isWhole ? this.findRuns(search, mask ?? -1) : -1
    if (ends < 0) {
      // Cells made for a wide circle serve narrow ones too, but not the other way round.
      const isWider = search.radius > 2 * this.radius && search.radius < Infinity
      if (isWider && ++this.widerSearches > enough) this.fill(search)
      return false
    }

    const { circles, owners, runs } = this
    const { x, y, radius, eids } = search
    const wanted = mask ?? -1
    let touched = 0
    // Each item is written, and kept only if it passes, as a branch here could not be predicted.
    for (let run = 0; run < ends; run += 2) {
      for (let item = runs[run], end = runs[run + 1], at = 3 * item; item < end; item++, at = (at + 3) | 0) {
        const dx = x - circles[at]
        const dy = y - circles[(at + 1) | 0]
        const reach = radius + circles[(at + 2) | 0]
        eids[touched] = item
        touched = (touched + +(dx * dx + dy * dy <= reach * reach)) | 0
      }
    }
    let count = 0
    for (let i = 0; i < touched; i++) {
      const at = eids[i] << 1
      const eid = owners[at]
      eids[count] = eid
      count = (count + (+((owners[at | 1] & wanted) !== 0) & +(eid !== ignore))) | 0
    }
    search.count = count
    return true
  }

  /** Gives how many numbers it wrote to `runs`, or -1 if the circle does not suit the grid. */
  private findRuns({ x, y, radius }: CircleSearch, mask: number): number {
    const { cellsAUnit, bucketMask, starts, runs } = this
    const reach = (radius + this.largest) * cellsAUnit + SLACK
    const cellX = x * cellsAUnit
    const cellY = y * cellsAUnit
    if (!(2 * reach < MOST_CELLS_ACROSS - 2 && Math.abs(cellX) + Math.abs(cellY) < FARTHEST_CELL)) return -1
    const top = Math.floor(cellY + reach) | 0
    let ends = 0
    let candidates = 0
    for (let row = Math.floor(cellY - reach) | 0; row <= top; row++) {
      // Each row is read only as far as the circle's chord across it.
      const rise = Math.max(Math.abs(row + 0.5 - cellY) - 0.5, 0)
      const halfChord = Math.sqrt(Math.max(reach * reach - rise * rise, 0))
      const offset = Math.imul(row, this.stride)
      const first = ((Math.floor(cellX - halfChord) | 0) + offset) & bucketMask
      const last = ((Math.floor(cellX + halfChord) | 0) + offset) & bucketMask
      if (last < first) {
        runs[ends++] = 0
        runs[ends++] = starts[last + 1]
        candidates += starts[last + 1]
      }
      runs[ends++] = starts[first]
      runs[ends++] = starts[(last < first ? bucketMask : last) + 1]
      candidates += runs[ends - 1] - starts[first]
    }
    const mayRefuseMost = radius * cellsAUnit < 1 || (this.heldLayers & ~mask) !== 0
    return candidates > MOST_CANDIDATES && mayRefuseMost ? -1 : ends
  }

  private fill({ radius }: CircleSearch): void {
    const { count, numbers, integers } = this.colliders
    this.isFilled = true
    this.radius = radius
    this.widerSearches = 0
    this.bucketMask = -1 >>> Math.clz32(Math.max(count, FEWEST_BUCKETS - 1))
    this.stride = (this.bucketMask * GOLDEN) | 1
    this.starts = grown(this.starts, this.bucketMask + 2).fill(0)
    this.buckets = grown(this.buckets, count)
    this.circles = grown(this.circles, 3 * count)
    this.owners = grown(this.owners, 2 * count)
    const { starts, buckets, circles, owners, bucketMask, stride } = this

    let largest = 0
    for (let row = 0; row < count; row++) {
      const reach = reachOf(numbers, row * NUMBERS)
      if (reach > largest && reach <= LARGEST_SHARE * radius) largest = reach
    }
    const cellsAUnit = 1 / (CELL_SHARE * (radius + largest))
    this.largest = largest
    this.cellsAUnit = cellsAUnit
    this.heldLayers = this.missingLayers = 0
    this.missesAny = this.hasBoxes = false
    for (let row = 0, at = 0; row < count; row++, at += NUMBERS) {
      const layer = integers[row * INTEGERS + LAYER]
      const x = numbers[at + X] * cellsAUnit
      const y = numbers[at + Y] * cellsAUnit
      if (layer !== 0 && reachOf(numbers, at) <= largest && Math.abs(x) + Math.abs(y) < FARTHEST_CELL) {
        buckets[row] = ((Math.floor(x) | 0) + Math.imul(Math.floor(y), stride)) & bucketMask
        starts[buckets[row]]++
        this.heldLayers |= layer
        this.hasBoxes ||= numbers[at + RADIUS] === 0
      } else {
        buckets[row] = -1
        this.missingLayers |= layer
        this.missesAny = true
      }
    }

    // A counting sort: each count becomes its bucket's end, and then its start.
    for (let bucket = 0; bucket <= bucketMask; bucket++) starts[bucket + 1] += starts[bucket]
    for (let row = 0, at = 0; row < count; row++, at += NUMBERS) {
      if (buckets[row] < 0) continue
      const item = --starts[buckets[row]]
      circles[3 * item] = numbers[at + X]
      circles[3 * item + 1] = numbers[at + Y]
      circles[3 * item + 2] = reachOf(numbers, at)
      owners[2 * item] = integers[row * INTEGERS + ENTITY]
      owners[2 * item + 1] = integers[row * INTEGERS + LAYER]
    }
  }
}

/** A circle's own radius, or that of a circle around a box. */
const reachOf = (numbers: Float64Array, at: number) =>
  numbers[at + RADIUS] + (numbers[at + HALF_X] + numbers[at + HALF_Y]) * (1 + SLACK)
