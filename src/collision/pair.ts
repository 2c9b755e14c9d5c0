import { ID_LIMIT } from '../../components/collider-contacts.ts'
import {
  type Colliders,
  FROM_X,
  HALF_X,
  HALF_Y,
  HEIGHT,
  NUMBERS,
  RADIUS,
  STOP,
  X,
  Z,
} from '../../components/colliders.ts'
import type { KeyedList } from './keyed-list.ts'
import { Sweep } from './sweep.ts'

/**
 * The slack between two colliders, as a share of the smaller one's half size. A contact lasts until the gap is
 * wider, and a solid stops only a probe that would sink deeper, so rounding makes neither chatter nor snags.
 */
const SKIN_SHARE = 1 / 128
const AXES = 3

/** The pair under test: a probe and another collider. */
export class Pair extends Sweep {
  /** Rows. Of two probes that look for each other, the lower id counts as the probe. */
  probe = 0
  other = 0
  /** From `setLeg`: the stretch of the tick in which both move in straight lines. */
  legStart = 0
  legEnd = 0
  /** From `locate`: the point of contact, then the probe's position. */
  readonly place = new Float64Array(2 * AXES)
  private readonly colliders: Colliders

  constructor(colliders: Colliders) {
    super()
    this.colliders = colliders
  }

  select(pairs: KeyedList, index: number): void {
    const { colliders } = this
    const lowId = Math.floor(pairs.keys[index] / ID_LIMIT)
    const low = colliders.rowOf(lowId | 0)
    const high = colliders.rowOf((pairs.keys[index] - lowId * ID_LIMIT) | 0)
    const isLowProbe = colliders.tests(low, high)
    this.probe = isLowProbe ? low : high
    this.other = isLowProbe ? high : low

    const { numbers } = colliders
    const a = this.probe * NUMBERS
    const b = this.other * NUMBERS
    this.halfX = numbers[a + HALF_X] + numbers[b + HALF_X]
    this.halfY = numbers[a + HALF_Y] + numbers[b + HALF_Y]
    this.radius = numbers[a + RADIUS] + numbers[b + RADIUS]
    this.halfZ = (numbers[a + HEIGHT] + numbers[b + HEIGHT]) / 2
    const sizeA = numbers[a + RADIUS] + Math.min(numbers[a + HALF_X], numbers[a + HALF_Y])
    const sizeB = numbers[b + RADIUS] + Math.min(numbers[b + HALF_X], numbers[b + HALF_Y])
    this.skin = SKIN_SHARE * Math.min(sizeA, sizeB, numbers[a + HEIGHT] / 2, numbers[b + HEIGHT] / 2)
  }

  /**
   * Aims the sweep along the first leg, in which both move, or along the one after the current leg. A stopped
   * probe stands still from then on.
   */
  setLeg(isFirst: boolean): void {
    const { numbers } = this.colliders
    const a = this.probe * NUMBERS
    const b = this.other * NUMBERS
    const stopA = numbers[a + STOP]
    const stopB = numbers[b + STOP]
    this.legStart = isFirst ? 0 : this.legEnd
    const movesA = isFirst || this.legStart < stopA
    const movesB = isFirst || this.legStart < stopB
    this.legEnd = Math.min(movesA ? stopA : 1, movesB ? stopB : 1)
    for (let axis = 0; axis < AXES; axis++) {
      const moveA = numbers[a + X + axis] - numbers[a + FROM_X + axis]
      const moveB = numbers[b + X + axis] - numbers[b + FROM_X + axis]
      const startA = numbers[a + FROM_X + axis] + (movesA ? 0 : moveA * stopA)
      const startB = numbers[b + FROM_X + axis] + (movesB ? 0 : moveB * stopB)
      const move = (movesA ? moveA : 0) - (movesB ? moveB : 0)
      if (axis === 0) {
        this.x = startA - startB
        this.dx = move
      } else if (axis === 1) {
        this.y = startA - startB
        this.dy = move
      } else {
        const isEndless = this.halfZ === Infinity
        this.z = isEndless ? 0 : startA - startB + (numbers[a + HEIGHT] - numbers[b + HEIGHT]) / 2
        this.dz = isEndless ? 0 : move
      }
    }
  }

  /** Fills `place` for `time`. The point lies in both shapes, in the middle of what they share. */
  locate(): void {
    const { numbers } = this.colliders
    const a = this.probe * NUMBERS
    const b = this.other * NUMBERS
    const timeA = Math.min(this.time, numbers[a + STOP])
    const timeB = Math.min(this.time, numbers[b + STOP])
    for (let axis = 0; axis < AXES; axis++) {
      const atA = numbers[a + FROM_X + axis] + (numbers[a + X + axis] - numbers[a + FROM_X + axis]) * timeA
      const atB = numbers[b + FROM_X + axis] + (numbers[b + X + axis] - numbers[b + FROM_X + axis]) * timeB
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
}
