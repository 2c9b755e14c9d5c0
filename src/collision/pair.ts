import {
  type Colliders,
  HALF_X,
  HALF_Y,
  HEIGHT,
  NUMBERS,
  RADIUS,
  SKIN_SHARE,
  X,
  Z,
} from '../../components/colliders.ts'
import { AXES, Leg, type Paths } from './paths.ts'
import { Surface } from './surface.ts'

// Why a pair is listed for testing. It can be listed for several reasons.
export const NEAR = 0
export const TOUCHING = 1
/** The solid advances on the probe, which cannot give way. */
export const CRUSHING = 2

/** The pair under test: a probe and another collider, each on one leg of its path. */
export class Pair extends Surface {
  /** Rows. */
  probe = 0
  other = 0
  readonly probeLeg = new Leg()
  readonly otherLeg = new Leg()
  /** The stretch of the run in which both move in straight lines. */
  legStart = 0
  legEnd = 0
  /** From `locate`: the point of contact, then the probe's position. */
  readonly place = new Float64Array(2 * AXES)
  private readonly colliders: Colliders
  private readonly paths: Paths

  constructor(colliders: Colliders, paths: Paths) {
    super()
    this.colliders = colliders
    this.paths = paths
  }

  /** Takes two colliders on their first legs. */
  select(probe: number, other: number): void {
    this.probe = probe
    this.paths.readFirst(probe, this.probeLeg)
    this.legStart = 0
    this.selectOther(other)
  }

  /** Takes another collider on its first leg, and keeps the probe and its leg. */
  selectOther(other: number): void {
    const { numbers } = this.colliders
    const a = this.probe * NUMBERS
    const b = other * NUMBERS
    this.other = other
    this.halfX = numbers[a + HALF_X] + numbers[b + HALF_X]
    this.halfY = numbers[a + HALF_Y] + numbers[b + HALF_Y]
    this.radius = numbers[a + RADIUS] + numbers[b + RADIUS]
    this.halfZ = (numbers[a + HEIGHT] + numbers[b + HEIGHT]) / 2
    const sizeA = numbers[a + RADIUS] + Math.min(numbers[a + HALF_X], numbers[a + HALF_Y])
    const sizeB = numbers[b + RADIUS] + Math.min(numbers[b + HALF_X], numbers[b + HALF_Y])
    this.skin = SKIN_SHARE * Math.min(sizeA, sizeB, numbers[a + HEIGHT] / 2, numbers[b + HEIGHT] / 2)
    this.paths.readFirst(other, this.otherLeg)
    this.aim()
  }

  /** Goes on to the next stretch, and gives false if there is none. It can be of no length. */
  nextLeg(): boolean {
    if (this.legEnd >= 1) return false
    this.legStart = this.legEnd
    if (this.probeLeg.end === this.legStart) this.paths.readNext(this.probeLeg)
    if (this.otherLeg.end === this.legStart) this.paths.readNext(this.otherLeg)
    this.aim()
    return true
  }

  /** Whether the two touch in this stretch, with so many skins added. If so, `time` is when they first do. */
  meets(skins: number): boolean {
    if (!(this.intersect(skins) && this.enter <= this.legEnd && this.exit >= this.legStart)) return false
    this.time = Math.max(this.enter, this.legStart)
    return true
  }

  /** Whether the two are within a skin of each other at `time`. */
  isClose(): boolean {
    return this.intersect(1) && this.enter <= this.time && this.exit >= this.time
  }

  /** Fills `place` for `time`. The point lies in both shapes, in the middle of what they share. */
  locate(): void {
    const { numbers } = this.colliders
    const { probeLeg, otherLeg, time } = this
    const a = this.probe * NUMBERS
    const b = this.other * NUMBERS
    for (let axis = 0; axis < AXES; axis++) {
      const atA = probeLeg.origin[axis] + probeLeg.move[axis] * time
      const atB = otherLeg.origin[axis] + otherLeg.move[axis] * time
      this.place[AXES + axis] = atA
      if (X + axis === Z) {
        const heightA = numbers[a + HEIGHT]
        const heightB = numbers[b + HEIGHT]
        const bottom = heightB === Infinity ? atA : heightA === Infinity ? atB : Math.max(atA, atB)
        const top = Math.min(atA + heightA, atB + heightB)
        this.place[axis] = top === Infinity ? atA : (bottom + top) / 2
      } else {
        // The nearest points of the two straight-sided cores, then the way between them split by radius.
        const halfA = numbers[a + HALF_X + axis]
        const halfB = numbers[b + HALF_X + axis]
        const middle = (Math.max(atA - halfA, atB - halfB) + Math.min(atA + halfA, atB + halfB)) / 2
        const nearA = Math.min(Math.max(middle, atA - halfA), atA + halfA)
        const nearB = Math.min(Math.max(middle, atB - halfB), atB + halfB)
        this.place[axis] =
          this.radius === 0 ? nearA : nearA + ((nearB - nearA) * numbers[a + RADIUS]) / this.radius
      }
    }
  }

  private aim(): void {
    const { numbers } = this.colliders
    const { probeLeg: a, otherLeg: b } = this
    const isEndless = this.halfZ === Infinity
    const rise = (numbers[this.probe * NUMBERS + HEIGHT] - numbers[this.other * NUMBERS + HEIGHT]) / 2
    this.legEnd = Math.min(a.end, b.end)
    this.x = a.origin[0] - b.origin[0]
    this.y = a.origin[1] - b.origin[1]
    this.z = isEndless ? 0 : a.origin[2] - b.origin[2] + rise
    this.dx = a.move[0] - b.move[0]
    this.dy = a.move[1] - b.move[1]
    this.dz = isEndless ? 0 : a.move[2] - b.move[2]
  }
}
