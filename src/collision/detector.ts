import {
  type Colliders,
  ENTITY,
  FLAGS,
  INTEGERS,
  LAYER,
  MASK,
  SLIDES,
  STICKS,
  STUCK_TO,
} from '../../components/colliders.ts'
import {
  CONTACT_INTEGERS,
  type Contacts,
  ID_LIMIT,
  OTHER,
  OTHER_LAYER,
  PROBE,
  PROBE_LAYER,
  pairKey,
} from '../../components/contacts.ts'
import { grown } from '../collections/columns.ts'
import type { Vectors } from '../movement/vectors.ts'
import { KeyedList } from './keyed-list.ts'
import { CRUSHING, NEAR, Pair, TOUCHING } from './pair.ts'
import { Paths } from './paths.ts'
import { BEGIN, CRUSH, END, Reports } from './reports.ts'
import { Response } from './response.ts'
import { Seams } from './seams.ts'
import type { SpatialIndex } from './spatial-index.ts'

/** One run of collision, from the host's positions to `reports`. It keeps only buffers, and calls no user code. */
export class Detector {
  readonly reports: Reports
  private readonly colliders: Colliders
  private readonly contacts: Contacts
  private readonly index: SpatialIndex
  private readonly pairs = new KeyedList()
  private readonly paths: Paths
  private readonly pair: Pair
  private readonly response: Response
  private readonly seams: Seams
  private probeOrder = new Uint32Array(0)

  constructor(colliders: Colliders, contacts: Contacts, index: SpatialIndex, tickRate: number) {
    this.colliders = colliders
    this.contacts = contacts
    this.index = index
    this.reports = new Reports(colliders)
    this.paths = new Paths(colliders)
    this.pair = new Pair(colliders, this.paths)
    this.response = new Response(colliders, index, this.paths, this.pairs)
    this.response.tickRate = tickRate
    this.seams = new Seams(colliders, index, this.paths)
  }

  /** Gives the lowest entity whose position was not finite, or 0. */
  run(position: Vectors, velocity: Vectors | undefined): number {
    const { colliders, index, pairs, response } = this
    const faulty = index.readMoves(position)
    pairs.count = 0
    this.paths.clear()
    this.freeStuckProbes()
    this.takeContacts()
    for (let row = 0; row < colliders.probeCount; row++) {
      response.run(row, position, velocity)
      index.file(row)
      this.addPairs(row, index.others.found, response.nearCount)
    }
    if (colliders.probeCount > 1) this.pairProbes()

    // From here on the order is that of the ids, whatever the rows and the index were.
    pairs.sort()
    for (let i = 0, reasons = 0; i < pairs.count; i++) {
      reasons |= pairs.tags[i]
      if (i + 1 < pairs.count && pairs.keys[i] === pairs.keys[i + 1]) continue
      this.follow(i, reasons)
      reasons = 0
    }
    return faulty
  }

  private freeStuckProbes(): void {
    const { colliders } = this
    const { integers } = colliders
    for (let row = 0; row < colliders.probeCount; row++) {
      const holder = integers[row * INTEGERS + STUCK_TO]
      if (holder === 0) continue
      const solid = colliders.rowOf(holder)
      const holds = solid >= 0 && colliders.isSolid(solid) && colliders.tests(row, solid)
      if (holds && this.contacts.has(integers[row * INTEGERS + ENTITY], holder)) continue
      integers[row * INTEGERS + STUCK_TO] = 0
    }
  }

  /** Moves the last run's contacts into `pairs`, and ends those that have lost a collider or the interest. */
  private takeContacts(): void {
    const { colliders, contacts, pairs } = this
    const { integers } = contacts
    for (let at = 0; at < contacts.count * CONTACT_INTEGERS; at += CONTACT_INTEGERS) {
      const probe = contacts.survivor(integers[at + PROBE])
      const other = contacts.survivor(integers[at + OTHER])
      const a = colliders.rowOf(probe)
      const b = colliders.rowOf(other)
      if (a >= 0 && b >= 0 && (colliders.tests(a, b) || colliders.tests(b, a))) {
        const index = pairs.add(TOUCHING)
        pairs.keys[index] = pairKey(probe, other)
      } else {
        this.reports.addLost(probe, other, integers[at + PROBE_LAYER], integers[at + OTHER_LAYER])
      }
    }
    contacts.clear()
  }

  /** Probes do not turn each other, so they are paired once all their paths are known. */
  private pairProbes(): void {
    const { colliders, index } = this
    const { integers, probeCount } = colliders
    // In the tree's own order, each search finds the nodes of the one before still in the cache.
    this.probeOrder = grown(this.probeOrder, probeCount)
    const { probeOrder } = this
    let listed = index.probes.list(probeOrder)
    for (let at = 0; listed < probeCount; at += INTEGERS) {
      if (integers[at + LAYER] === 0) probeOrder[listed++] = integers[at + ENTITY]
    }
    for (let i = 0; i < probeCount; i++) {
      const row = colliders.rowOf(probeOrder[i])
      index.recall(row)
      const count = index.probes.search(index.area, integers[row * INTEGERS + MASK])
      this.addPairs(row, index.probes.found, count)
    }
  }

  private addPairs(row: number, eids: Uint32Array, count: number): void {
    const { colliders, pairs } = this
    const probe = colliders.integers[row * INTEGERS + ENTITY]
    for (let i = 0; i < count; i++) {
      const other = eids[i]
      // Two that look for each other are added once, by the lower id.
      if (other === probe || (other < probe && colliders.tests(colliders.rowOf(other), row))) continue
      const index = pairs.add(NEAR)
      pairs.keys[index] = pairKey(probe, other)
    }
  }

  /** Reports each begin and end of one pair along its legs, and keeps it if it ends up touching. */
  private follow(index: number, reasons: number): void {
    const { colliders, pair, pairs } = this
    const { integers } = colliders
    const lowId = Math.floor(pairs.keys[index] / ID_LIMIT)
    const low = colliders.rowOf(lowId | 0)
    const high = colliders.rowOf((pairs.keys[index] - lowId * ID_LIMIT) | 0)
    if (colliders.tests(low, high)) pair.select(low, high)
    else pair.select(high, low)
    const a = pair.probe * INTEGERS
    const b = pair.other * INTEGERS
    const hasSeams = (integers[a + FLAGS] & (SLIDES | STICKS)) !== 0 && colliders.isSolid(pair.other)

    let touching = (reasons & TOUCHING) !== 0
    let mayCrush = (reasons & CRUSHING) !== 0
    do {
      pair.time = pair.legStart
      // Apart before it has moved: one of the two was teleported or has shrunk.
      if (touching && !pair.isClose()) {
        this.report(END, hasSeams)
        touching = false
      }
      if (!touching && (pair.meets(0) || (hasSeams && this.seams.isCrossed(pair)))) {
        this.report(BEGIN, hasSeams)
        touching = true
      }
      if (mayCrush && pair.meets(-1)) {
        this.report(CRUSH, hasSeams)
        mayCrush = false
      }
      if (touching && pair.intersect(1) && pair.exit < pair.legEnd) {
        pair.time = pair.exit
        this.report(END, hasSeams)
        touching = false
      }
    } while (pair.nextLeg())
    if (!touching) return
    this.contacts.add(integers[a + ENTITY], integers[b + ENTITY], integers[a + LAYER], integers[b + LAYER])
  }

  private report(kind: number, hasSeams: boolean): void {
    if (hasSeams) this.seams.findNormal(this.pair)
    else this.pair.findNormal()
    this.reports.add(kind, this.pair)
  }
}
