import { Sweep } from './sweep.ts'

/**
 * Which side of the shape a point meets. Within a skin of an edge the nearest side is a matter of rounding, and
 * taking it would snag a box on every seam of a floor, so there the side is chosen by where the point is going.
 */
export class Surface extends Sweep {
  /** From `findSide`: when the point would be more than a skin deep, or Infinity if it only brushes past. */
  sinkTime = 0

  /** Sets the normal at `time`, and gives whether it is that of a flat side, clear of its edges. */
  findFace(): boolean {
    this.findNormal()
    const { beyondX, beyondY, skin } = this
    if (this.nz !== 0) return this.beyondSide < -skin
    if (this.halfX === 0 || this.beyondTop >= -skin) return false
    if (this.radius === 0) return Math.min(beyondX, beyondY) < -skin
    if (Math.min(beyondX, beyondY) >= skin) return false
    // A round corner leaves its side smoothly, so the first skin of it can count as that side.
    this.nx = beyondX >= beyondY ? Math.sign(this.nx) : 0
    this.ny = beyondX >= beyondY ? 0 : Math.sign(this.ny)
    return true
  }

  /** Where `findFace` gave false, sets the normal of the side that the point would sink into or run along. */
  findSide(): void {
    const { time } = this
    const isDeep = this.intersect(-1)
    const sinks = isDeep && this.exit >= time
    this.sinkTime = sinks ? Math.max(this.enter, time) : Infinity
    if (sinks) this.time = this.sinkTime
    else if (!isDeep && this.intersect(1) && this.exit < Infinity) this.time = (this.enter + this.exit) / 2
    this.findNormal()
    const isFlat = this.nz !== 0 || (this.halfX > 0 && this.nx * this.ny === 0)
    this.time = time
    if (!isFlat) this.findNormal()
  }

  /** Whether the point, at `time`, is level with the side that has the other's normal. */
  isLevelWith({ nx, ny, nz }: Sweep): boolean {
    const { time } = this
    const out =
      (this.x + time * this.dx) * nx + (this.y + time * this.dy) * ny + (this.z + time * this.dz) * nz
    const half = nz !== 0 ? this.halfZ : this.radius + (nx !== 0 ? this.halfX : this.halfY)
    return (nz !== 0 || this.halfX > 0) && Math.abs(out - half) <= this.skin
  }
}
