import {
  BOUNCE,
  type Colliders,
  ENTITY,
  FLAGS,
  FROM_X,
  FROM_Y,
  FROM_Z,
  INTEGERS,
  IS_PROBE,
  IS_SENSOR,
  NUMBERS,
  STOP,
  X,
  Y,
  Z,
} from '../../components/colliders.ts'
import { grown } from '../collections/columns.ts'
import type { Vectors } from '../movement/vectors.ts'
import type { KeyedList } from './keyed-list.ts'
import type { Pair } from './pair.ts'

/** Numbers a stopped probe: the solid's normal and its bounce. */
const IMPACT = 4

/** Stops each probe at the first solid that it moves into. */
export class Stops {
  private readonly colliders: Colliders
  private impacts = new Float64Array(0)
  private rows = new Uint32Array(0)
  private count = 0

  constructor(colliders: Colliders) {
    this.colliders = colliders
  }

  /** Sets each probe's STOP. `pairs` is sorted, so of two solids hit at once the lower id wins. */
  find(pairs: KeyedList, pair: Pair): void {
    const { numbers, integers, probeCount } = this.colliders
    this.impacts = grown(this.impacts, probeCount * IMPACT)
    this.rows = grown(this.rows, probeCount)
    this.count = 0
    for (let i = 0; i < pairs.count; i++) {
      pair.select(pairs, i)
      const { probe, other } = pair
      if (integers[probe * INTEGERS + FLAGS] & IS_SENSOR) continue
      if (integers[other * INTEGERS + FLAGS] & (IS_SENSOR | IS_PROBE)) continue
      pair.setLeg(true)
      if (!pair.intersect(-1) || pair.enter > 1 || pair.exit < 0) continue
      pair.intersect(0)
      pair.time = Math.max(pair.enter, 0)
      const at = probe * NUMBERS
      if (pair.time >= numbers[at + STOP]) continue

      // A probe on its way out is free to go, and so is one that the solid merely catches up with.
      pair.findNormal()
      const { nx, ny, nz } = pair
      const ownApproach =
        (numbers[at + X] - numbers[at + FROM_X]) * nx +
        (numbers[at + Y] - numbers[at + FROM_Y]) * ny +
        (numbers[at + Z] - numbers[at + FROM_Z]) * nz
      if (ownApproach >= 0 || pair.dx * nx + pair.dy * ny + pair.dz * nz >= 0) continue

      if (numbers[at + STOP] === 1) this.rows[this.count++] = probe
      numbers[at + STOP] = pair.time
      this.impacts[probe * IMPACT] = nx
      this.impacts[probe * IMPACT + 1] = ny
      this.impacts[probe * IMPACT + 2] = nz
      this.impacts[probe * IMPACT + 3] = numbers[other * NUMBERS + BOUNCE]
    }
  }

  /** Writes the stopped probes' positions to the host, and turns their velocities away from the solids. */
  apply(position: Vectors, velocity: Vectors | undefined): void {
    const { numbers, integers } = this.colliders
    for (let i = 0; i < this.count; i++) {
      const row = this.rows[i]
      const at = row * NUMBERS
      const eid = integers[row * INTEGERS + ENTITY]
      for (let axis = 0; axis < 3; axis++) {
        const values = axis === 0 ? position.x : axis === 1 ? position.y : position.z
        if (!values) continue
        const from = numbers[at + FROM_X + axis]
        values[eid] = from + (numbers[at + X + axis] - from) * numbers[at + STOP]
        // Read back, as the host's array may round it.
        numbers[at + X + axis] = values[eid]
      }
      if (velocity) this.reflect(velocity, row, eid)
    }
  }

  private reflect({ x, y, z }: Vectors, row: number, eid: number): void {
    const nx = this.impacts[row * IMPACT]
    const ny = this.impacts[row * IMPACT + 1]
    const nz = this.impacts[row * IMPACT + 2]
    const approach = x[eid] * nx + y[eid] * ny + (z ? z[eid] * nz : 0)
    if (!(approach < 0)) return
    const change = approach * (1 + this.impacts[row * IMPACT + 3])
    x[eid] -= change * nx
    y[eid] -= change * ny
    if (z) z[eid] -= change * nz
  }
}
