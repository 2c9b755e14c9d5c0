import { type Colliders, FIRST_LEG, FROM_X, NUMBERS, X } from '../../components/colliders.ts'
import { grown } from '../collections/columns.ts'

export const AXES = 3
/** A stored leg: its origin, its move and its end. */
const LEG_NUMBERS = 2 * AXES + 1

/** A stretch of one run in which a collider moves straight. Up to time `end` it is at origin + time × move. */
export class Leg {
  readonly origin = new Float64Array(AXES)
  readonly move = new Float64Array(AXES)
  end = 1
  /** Where `Paths` keeps the leg after this one. */
  next = 0

  copy(other: Leg): void {
    for (let axis = 0; axis < AXES; axis++) {
      this.origin[axis] = other.origin[axis]
      this.move[axis] = other.move[axis]
    }
  }
}

/** The way that each collider takes in one run: one leg, unless it is a probe that a solid has turned. */
export class Paths {
  private readonly colliders: Colliders
  private legs = new Float64Array(0)
  private length = 0

  constructor(colliders: Colliders) {
    this.colliders = colliders
  }

  clear(): void {
    this.length = 0
  }

  /** Adds a leg to a probe's path. A path is added whole before the next, and its last leg ends at 1. */
  add(row: number, leg: Leg): void {
    const { numbers } = this.colliders
    const at = this.length
    if (numbers[row * NUMBERS + FIRST_LEG] < 0) numbers[row * NUMBERS + FIRST_LEG] = at
    this.length += LEG_NUMBERS
    this.legs = grown(this.legs, this.length)
    for (let axis = 0; axis < AXES; axis++) {
      this.legs[at + axis] = leg.origin[axis]
      this.legs[at + AXES + axis] = leg.move[axis]
    }
    this.legs[at + 2 * AXES] = leg.end
  }

  readFirst(row: number, leg: Leg): void {
    const { numbers } = this.colliders
    const at = row * NUMBERS
    leg.next = numbers[at + FIRST_LEG] | 0
    if (leg.next >= 0) {
      this.readNext(leg)
      return
    }
    for (let axis = 0; axis < AXES; axis++) {
      leg.origin[axis] = numbers[at + FROM_X + axis]
      leg.move[axis] = numbers[at + X + axis] - numbers[at + FROM_X + axis]
    }
    leg.end = 1
  }

  readNext(leg: Leg): void {
    const at = leg.next
    for (let axis = 0; axis < AXES; axis++) {
      leg.origin[axis] = this.legs[at + axis]
      leg.move[axis] = this.legs[at + AXES + axis]
    }
    leg.end = this.legs[at + 2 * AXES]
    leg.next += LEG_NUMBERS
  }
}
