import { AXES } from './paths.ts'

/** A probe meets at most this many solids in one run. After the last it stays where it is. */
export const MOST_HITS = 16

/** Sides that face each other more nearly than this (the sine of 7°) crush a probe. Others squeeze it out. */
const LEAST_WEDGE = 1 / 8
/** Below this sine, two sides are parallel but for rounding. */
const PARALLEL = 1e-9
const HALVINGS = 40

/** The side of a solid that a probe is up against. Its normal is level, or straight up or down. */
export class Plane {
  /** The solid's row. */
  row = 0
  nx = 0
  ny = 0
  nz = 0
  /** How far the solid advances along the normal in the whole run. */
  advance = 0
  /** How far the probe has sunk into it by rounding. */
  depth = 0
  /** The least that the vector being limited must go along the normal. */
  least = 0
  /** From `limit`: whether slower solids keep the probe from getting out of its way. */
  isResisted = false
}

/** The sides that one probe is up against at one moment, slowest first. */
export class Planes {
  readonly list = Array.from({ length: MOST_HITS }, () => new Plane())
  count = 0
  private wishX = 0
  private wishY = 0

  has(row: number): boolean {
    for (let i = 0; i < this.count; i++) if (this.list[i].row === row) return true
    return false
  }

  /** Adds the plane that the caller has written at `list[count]`. */
  add(): void {
    const { list } = this
    const plane = list[this.count]
    let place = this.count++
    for (; place > 0 && list[place - 1].advance > plane.advance; place--) list[place] = list[place - 1]
    list[place] = plane
  }

  remove(index: number): void {
    const { list } = this
    const plane = list[index]
    for (let i = index + 1; i < this.count; i++) list[i - 1] = list[i]
    list[--this.count] = plane
  }

  /**
   * Changes a vector as little as gives it each plane's `least`. Where they cannot all have it, the slower ones
   * do, and the faster get what is left. This is Seidel's incremental method.
   */
  limit(vector: Float64Array): void {
    this.wishX = vector[0]
    this.wishY = vector[1]
    for (let i = 0; i < this.count; i++) {
      const plane = this.list[i]
      const along = vector[0] * plane.nx + vector[1] * plane.ny + vector[AXES - 1] * plane.nz
      plane.isResisted = along < plane.least && !this.moveOnto(i, vector)
      if (!plane.isResisted) continue
      let possible = along
      for (let step = 0, impossible = plane.least; step < HALVINGS; step++) {
        plane.least = (possible + impossible) / 2
        if (this.moveOnto(i, vector)) possible = plane.least
        else impossible = plane.least
      }
      plane.least = possible
    }
  }

  /** Puts the vector on one plane, as near to the wish as the planes before it allow. Gives false if they do not. */
  private moveOnto(index: number, vector: Float64Array): boolean {
    const { nx, ny, nz, least } = this.list[index]
    // The range that is left along the tangent, (-ny, nx).
    let low = -Infinity
    let high = Infinity
    for (let i = 0; i < index; i++) {
      const other = this.list[i]
      const cosine = other.nx * nx + other.ny * ny + other.nz * nz
      const sine = other.ny * nx - other.nx * ny
      const lack = other.least - least * cosine
      if (lack > 0 && cosine < 0 && Math.abs(sine) < LEAST_WEDGE) return false
      if (sine > PARALLEL) low = Math.max(low, lack / sine)
      else if (sine < -PARALLEL) high = Math.min(high, lack / sine)
    }
    if (low > high) return false
    // Adding 0 turns -0 into 0.
    if (nz !== 0) {
      vector[AXES - 1] = least * nz + 0
    } else {
      const sideways = Math.min(Math.max(this.wishY * nx - this.wishX * ny, low), high)
      vector[0] = least * nx - sideways * ny + 0
      vector[1] = least * ny + sideways * nx + 0
    }
    return true
  }
}
