import { grown } from '../src/collections/columns.ts'

/** Two ids share one exact double. bitecs keeps its entities in a Map, which holds fewer than 2^24. */
export const ID_LIMIT = 0x4000000

/** The same for both orders. Keys ascend by lower id, then by higher. */
export const pairKey = (a: number, b: number) => (a < b ? a * ID_LIMIT + b : b * ID_LIMIT + a)

// A contact's integers. The layers are kept so that its end can report those of a removed collider.
export const PROBE = 0
export const OTHER = 1
export const PROBE_LAYER = 2
export const OTHER_LAYER = 3
export const CONTACT_INTEGERS = 4

/** The pairs that touched at the end of the last run, by ascending `pairKey`. A restored one may hold a 0. */
export class Contacts {
  count = 0
  integers = new Int32Array(0)
  /** By entity: the last `era` in which that id was freed. Its next owner must not inherit contacts. */
  private freedIn = new Float64Array(0)
  private era = 1

  /** Empties the list, ready for `add` in order. */
  clear(): void {
    this.count = 0
    this.era++
  }

  add(probe: number, other: number, probeLayer: number, otherLayer: number): void {
    const at = this.count++ * CONTACT_INTEGERS
    this.integers = grown(this.integers, at + CONTACT_INTEGERS)
    this.integers[at + PROBE] = probe
    this.integers[at + OTHER] = other
    this.integers[at + PROBE_LAYER] = probeLayer
    this.integers[at + OTHER_LAYER] = otherLayer
  }

  noteFreed(eid: number): void {
    if (this.count === 0) return
    this.freedIn = grown(this.freedIn, eid + 1)
    this.freedIn[eid] = this.era
  }

  /** `eid`, or 0 if the entity that had this id when the list was made is gone. */
  survivor(eid: number): number {
    return eid < this.freedIn.length && this.freedIn[eid] === this.era ? 0 : eid
  }

  has(a: number, b: number): boolean {
    const wanted = pairKey(a, b)
    let low = 0
    let high = this.count
    while (low < high) {
      const middle = (low + high) >>> 1
      let index = middle
      while (index < high && this.keyAt(index) === 0) index++
      const key = index < high ? this.keyAt(index) : Infinity
      if (key === wanted) return this.survivor(a) !== 0 && this.survivor(b) !== 0
      if (key < wanted) low = index + 1
      else high = middle
    }
    return false
  }

  /** 0 for a pair that has lost a party, and with it its place in the order. */
  private keyAt(index: number): number {
    const probe = this.integers[index * CONTACT_INTEGERS + PROBE]
    const other = this.integers[index * CONTACT_INTEGERS + OTHER]
    return probe === 0 || other === 0 ? 0 : pairKey(probe, other)
  }
}
