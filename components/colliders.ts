import { grown } from '../src/collections/columns.ts'

// A collider's numbers. The first SAVED_NUMBERS are its state; the rest last for one run of the system.
/** Where it was last seen. x and y are its centre, z its bottom. */
export const X = 0
export const Y = 1
export const Z = 2
/** A box has half sizes and no radius; a circle has only a radius. */
export const HALF_X = 3
export const HALF_Y = 4
export const RADIUS = 5
/** Infinity for a collider that has none. */
export const HEIGHT = 6
export const BOUNCE = 7
export const SAVED_NUMBERS = 8
/** Where the run before saw it. */
export const FROM_X = 8
export const FROM_Y = 9
export const FROM_Z = 10
/** Where the path of a probe that a solid has turned is kept; -1 for one that went straight. */
export const FIRST_LEG = 11
export const NUMBERS = 12

// A collider's integers.
export const ENTITY = 0
export const LAYER = 1
/** The layers that it tests against. */
export const MASK = 2
export const FLAGS = 3
export const SAVED_INTEGERS = 4
/** The solid that a probe is stuck to, or 0. It counts only while their contact lasts. */
export const STUCK_TO = 4
export const INTEGERS = 5

export const IS_PROBE = 1
export const IS_SENSOR = 2
/** A probe's response. One with neither flag stops. */
export const SLIDES = 4
export const STICKS = 8

/**
 * The slack between two colliders, as a share of the smaller one's half size. A contact lasts until the gap is
 * wider, and an edge turns only a probe that would sink deeper, so rounding makes neither chatter nor snags.
 */
export const SKIN_SHARE = 1 / 128

/** Colliders packed in rows, probes first. Row order depends on history, so it must never reach a result. */
export class Colliders {
  count = 0
  probeCount = 0
  numbers = new Float64Array(0)
  integers = new Int32Array(0)
  /** By entity: one more than its row, or 0. */
  private rows = new Uint32Array(0)

  /** No collider's entity is as high as this. */
  get idLimit(): number {
    return this.rows.length
  }

  /** -1 for an entity with no collider. */
  rowOf(eid: number): number {
    return eid > 0 && eid < this.rows.length ? this.rows[eid] - 1 : -1
  }

  /** Gives the row of a new collider, which the caller fills. Other colliders may change rows. */
  add(eid: number, isProbe: boolean): number {
    let row = this.count++
    this.numbers = grown(this.numbers, this.count * NUMBERS)
    this.integers = grown(this.integers, this.count * INTEGERS)
    this.rows = grown(this.rows, eid + 1)
    if (isProbe) {
      this.move(this.probeCount, row)
      row = this.probeCount++
    }
    this.integers[row * INTEGERS + ENTITY] = eid
    this.integers[row * INTEGERS + STUCK_TO] = 0
    this.rows[eid] = row + 1
    return row
  }

  remove(eid: number): void {
    let hole = this.rowOf(eid)
    if (hole < 0) return
    this.rows[eid] = 0
    if (hole < this.probeCount) {
      this.move(--this.probeCount, hole)
      hole = this.probeCount
    }
    this.move(--this.count, hole)
  }

  /** Gives the row of a collider once it is among the probes, or the others. Only its position is kept. */
  setProbe(eid: number, isProbe: boolean): number {
    const old = this.rowOf(eid)
    if (isProbe === old < this.probeCount) return old
    const x = this.numbers[old * NUMBERS + X]
    const y = this.numbers[old * NUMBERS + Y]
    const z = this.numbers[old * NUMBERS + Z]
    this.remove(eid)
    const row = this.add(eid, isProbe)
    this.numbers[row * NUMBERS + X] = x
    this.numbers[row * NUMBERS + Y] = y
    this.numbers[row * NUMBERS + Z] = z
    return row
  }

  clear(): void {
    for (let row = 0; row < this.count; row++) this.rows[this.integers[row * INTEGERS + ENTITY]] = 0
    this.count = 0
    this.probeCount = 0
  }

  isSensor(row: number): boolean {
    return (this.integers[row * INTEGERS + FLAGS] & IS_SENSOR) !== 0
  }

  isSolid(row: number): boolean {
    return (this.integers[row * INTEGERS + FLAGS] & (IS_SENSOR | IS_PROBE)) === 0
  }

  /** Whether the collider in row `probe` is a probe that looks for the one in row `other`. */
  tests(probe: number, other: number): boolean {
    const { integers } = this
    return (
      probe < this.probeCount &&
      (integers[probe * INTEGERS + MASK] & integers[other * INTEGERS + LAYER]) !== 0
    )
  }

  private move(from: number, to: number): void {
    if (from === to) return
    this.numbers.copyWithin(to * NUMBERS, from * NUMBERS, (from + 1) * NUMBERS)
    this.integers.copyWithin(to * INTEGERS, from * INTEGERS, (from + 1) * INTEGERS)
    this.rows[this.integers[to * INTEGERS + ENTITY]] = to + 1
  }
}
