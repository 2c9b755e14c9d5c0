import { grown } from '../collections/columns.ts'

// The box around a collider's whole move.
const MIN_X = 0
const MIN_Y = 1
const MAX_X = 2
const MAX_Y = 3
const BOUNDS = 4
export const BOX_LAYOUT = { MIN_X, MIN_Y, MAX_X, MAX_Y, BOUNDS }

/** Cell numbers are clamped to this, which keeps them integers however far away a collider is. */
const FARTHEST_CELL = 0x3fffffff
const SIZE_SAMPLES = 32
/** A cell is as wide as the sample of this rank, so that a few giants do not make every cell huge. */
const CELL_RANK = 27
const BUCKETS_A_PROBE = 32
const LEAST_CELL_BUDGET = 64

/**
 * The probes' boxes in a hashed grid, built anew on each run. Only probes are filed, so the table stays in the
 * cache while any number of colliders look themselves up. Cell size affects speed, and never a result.
 */
export class ProbeGrid {
  /** From `near`: rows of probes, each at most once. */
  found = new Uint32Array(0)
  private bounds: Float64Array = new Float64Array(0)
  private probeCount = 0
  private cellsAUnit = 1
  private bucketMask = 0
  /** By bucket, its first link. A link is an index into `links`, which holds a row and the next link; 0 ends. */
  private heads = new Uint32Array(0)
  private links = new Uint32Array(0)
  /** `found` starts with the probes too large to file, which are near everything. */
  private giantCount = 0
  /** By probe: the last row that found it. */
  private foundBy = new Int32Array(0)
  private readonly samples = new Float64Array(SIZE_SAMPLES)
  private left = 0
  private top = 0
  private right = 0
  private bottom = 0

  build(bounds: Float64Array, probeCount: number, count: number): void {
    this.bounds = bounds
    this.probeCount = probeCount
    this.cellsAUnit = 1 / Math.max(this.usualSize(probeCount), this.usualSize(count), Number.EPSILON)
    this.bucketMask = -1 >>> Math.clz32(probeCount * BUCKETS_A_PROBE)
    this.heads = grown(this.heads, this.bucketMask + 1).fill(0, 0, this.bucketMask + 1)
    this.foundBy = grown(this.foundBy, probeCount).fill(-1, 0, probeCount)
    this.found = grown(this.found, probeCount)
    this.giantCount = 0

    const cellBudget = Math.max(LEAST_CELL_BUDGET, (8 * count) / probeCount)
    let link = 2
    for (let row = 0; row < probeCount; row++) {
      const cells = this.cover(row)
      if (cells > cellBudget) {
        this.found[this.giantCount++] = row
        continue
      }
      this.links = grown(this.links, link + 2 * cells)
      for (let y = this.top; y <= this.bottom; y++) {
        for (let x = this.left; x <= this.right; x++, link += 2) {
          const bucket = this.bucketOf(x, y)
          this.links[link] = row
          this.links[link + 1] = this.heads[bucket]
          this.heads[bucket] = link
        }
      }
    }
  }

  /** Lists in `found` the probes that may overlap `row`, and gives their number; or -1 to say "try them all". */
  near(row: number): number {
    if (this.cover(row) > this.probeCount) return -1
    const { heads, links, found, foundBy } = this
    let count = this.giantCount
    for (let y = this.top; y <= this.bottom; y++) {
      for (let x = this.left; x <= this.right; x++) {
        for (let link = heads[this.bucketOf(x, y)]; link !== 0; link = links[link + 1]) {
          const probe = links[link]
          if (foundBy[probe] === row) continue
          foundBy[probe] = row
          found[count++] = probe
        }
      }
    }
    return count
  }

  /** Finds the cells under a row's box, and gives their number, capped. */
  private cover(row: number): number {
    const { bounds, cellsAUnit } = this
    const at = row * BOUNDS
    this.left = cellOf(bounds[at + MIN_X] * cellsAUnit)
    this.top = cellOf(bounds[at + MIN_Y] * cellsAUnit)
    this.right = cellOf(bounds[at + MAX_X] * cellsAUnit)
    this.bottom = cellOf(bounds[at + MAX_Y] * cellsAUnit)
    return Math.min(FARTHEST_CELL, (this.right - this.left + 1) * (this.bottom - this.top + 1)) | 0
  }

  private bucketOf(x: number, y: number): number {
    // Neighbours in x get neighbouring buckets, which share a cache line.
    return (x + (Math.imul(y, 0x9e3779b1) >>> 7)) & this.bucketMask
  }

  private usualSize(rowCount: number): number {
    const { bounds, samples } = this
    for (let i = 0; i < SIZE_SAMPLES; i++) {
      const at = Math.floor((i * rowCount) / SIZE_SAMPLES) * BOUNDS
      samples[i] = Math.max(bounds[at + MAX_X] - bounds[at + MIN_X], bounds[at + MAX_Y] - bounds[at + MIN_Y])
    }
    return samples.sort()[CELL_RANK]
  }
}

function cellOf(scaled: number): number {
  return scaled > FARTHEST_CELL
    ? FARTHEST_CELL
    : scaled < -FARTHEST_CELL
      ? -FARTHEST_CELL
      : Math.floor(scaled) | 0
}
