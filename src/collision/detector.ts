import {
  CONTACT_INTEGERS,
  type Contacts,
  OTHER,
  OTHER_LAYER,
  PROBE,
  PROBE_LAYER,
  pairKey,
} from '../../components/collider-contacts.ts'
import { type Colliders, ENTITY, INTEGERS, LAYER } from '../../components/colliders.ts'
import type { Vectors } from '../movement/vectors.ts'
import { BroadPhase, TOUCHING } from './broad-phase.ts'
import { KeyedList } from './keyed-list.ts'
import { Pair } from './pair.ts'
import { Reports } from './reports.ts'
import { Stops } from './stops.ts'

/** One run of collision, from the host's positions to `reports`. It keeps only buffers, and calls no user code. */
export class Detector {
  readonly reports = new Reports()
  private readonly colliders: Colliders
  private readonly contacts: Contacts
  private readonly pairs = new KeyedList()
  private readonly broadPhase: BroadPhase
  private readonly pair: Pair
  private readonly stops: Stops

  constructor(colliders: Colliders, contacts: Contacts) {
    this.colliders = colliders
    this.contacts = contacts
    this.broadPhase = new BroadPhase(colliders, this.pairs)
    this.pair = new Pair(colliders)
    this.stops = new Stops(colliders)
  }

  /** Gives the lowest entity whose position was not finite, or 0. */
  run(position: Vectors, velocity: Vectors | undefined): number {
    const { pairs, pair } = this
    const faulty = this.broadPhase.readMoves(position)
    pairs.count = 0
    this.takeContacts()
    this.broadPhase.findPairs()
    if (pairs.count === 0) return faulty

    // From here on the order is that of the ids, whatever the rows and the grid were.
    pairs.sort()
    this.dropRepeats()
    this.stops.find(pairs, pair)
    for (let i = 0; i < pairs.count; i++) {
      pair.select(pairs, i)
      this.follow(pairs.tags[i] === TOUCHING)
    }
    this.stops.apply(position, velocity)
    return faulty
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
        this.reports.add(false, probe, other, integers[at + PROBE_LAYER], integers[at + OTHER_LAYER])
      }
    }
    contacts.clear()
  }

  private dropRepeats(): void {
    const { keys, tags, count } = this.pairs
    let kept = 1
    for (let i = 1; i < count; i++) {
      if (keys[i] === keys[kept - 1]) continue
      keys[kept] = keys[i]
      tags[kept++] = tags[i]
    }
    this.pairs.count = kept
  }

  /** Reports each begin and end of the selected pair along its legs, and keeps it if it ends up touching. */
  private follow(wasTouching: boolean): void {
    const { pair, reports } = this
    const { integers } = this.colliders
    const probe = integers[pair.probe * INTEGERS + ENTITY]
    const other = integers[pair.other * INTEGERS + ENTITY]
    const probeLayer = integers[pair.probe * INTEGERS + LAYER]
    const otherLayer = integers[pair.other * INTEGERS + LAYER]
    let touching = wasTouching
    for (let isFirst = true; isFirst || pair.legEnd < 1; isFirst = false) {
      pair.setLeg(isFirst)
      // Apart before it has moved: one of the two was teleported or has shrunk.
      if (touching && !(pair.intersect(1) && pair.enter <= pair.legStart && pair.exit >= pair.legStart)) {
        pair.time = pair.legStart
        reports.add(false, probe, other, probeLayer, otherLayer, pair)
        touching = false
      }
      if (!touching && pair.intersect(0) && pair.enter <= pair.legEnd && pair.exit >= pair.legStart) {
        pair.time = Math.max(pair.enter, pair.legStart)
        reports.add(true, probe, other, probeLayer, otherLayer, pair)
        touching = true
      }
      if (touching && pair.intersect(1) && pair.exit < pair.legEnd) {
        pair.time = pair.exit
        reports.add(false, probe, other, probeLayer, otherLayer, pair)
        touching = false
      }
    }
    if (touching) this.contacts.add(probe, other, probeLayer, otherLayer)
  }
}
