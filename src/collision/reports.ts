import type { World } from 'bitecs'
import { type Colliders, ENTITY, INTEGERS, LAYER } from '../../components/colliders.ts'
import { grown } from '../collections/columns.ts'
import { publish, send } from '../events/send.ts'
import { ContactBegin, ContactEnd, Crushed } from './events.ts'
import { KeyedList } from './keyed-list.ts'
import type { Pair } from './pair.ts'

// The kinds of report, and their events.
export const BEGIN = 0
export const END = 1
export const CRUSH = 2
const EVENTS = [ContactBegin, ContactEnd, Crushed]

/** The kind, the probe, the other, and their two layers. */
const PARTIES = 5
/** The point, the probe's position and the normal. */
const GEOMETRY = 9

/** The events found in one run, held until they can be queued in order of time. */
export class Reports {
  private readonly colliders: Colliders
  private readonly byTime = new KeyedList()
  private parties = new Int32Array(0)
  private geometry = new Float64Array(0)
  // Reused for every event, since `send` copies it.
  private readonly mail = {
    from: 0,
    data: {
      other: 0,
      layer: 0,
      time: 0,
      x: 0,
      y: 0,
      z: 0,
      nx: 0,
      ny: 0,
      nz: 0,
      probeX: 0,
      probeY: 0,
      probeZ: 0,
    },
  }

  constructor(colliders: Colliders) {
    this.colliders = colliders
  }

  /** Reports the pair at its `time`, with its normal. */
  add(kind: number, pair: Pair): void {
    const { integers } = this.colliders
    const a = pair.probe * INTEGERS
    const b = pair.other * INTEGERS
    const index = this.open(
      kind,
      integers[a + ENTITY],
      integers[b + ENTITY],
      integers[a + LAYER],
      integers[b + LAYER],
    )
    const { geometry } = this
    const at = index * GEOMETRY
    this.byTime.keys[index] = pair.time
    pair.locate()
    for (let i = 0; i < pair.place.length; i++) geometry[at + i] = pair.place[i]
    geometry[at + 6] = pair.nx
    geometry[at + 7] = pair.ny
    geometry[at + 8] = pair.nz
  }

  /** Reports the end of a contact that has lost a collider or the interest. A removed entity is given as 0. */
  addLost(probe: number, other: number, probeLayer: number, otherLayer: number): void {
    const index = this.open(END, probe, other, probeLayer, otherLayer)
    this.byTime.keys[index] = 0
    this.geometry.fill(0, index * GEOMETRY, (index + 1) * GEOMETRY)
  }

  private open(kind: number, probe: number, other: number, probeLayer: number, otherLayer: number): number {
    const index = this.byTime.add(this.byTime.count)
    this.parties = grown(this.parties, (index + 1) * PARTIES)
    this.geometry = grown(this.geometry, (index + 1) * GEOMETRY)
    const { parties } = this
    parties[index * PARTIES] = kind
    parties[index * PARTIES + 1] = probe
    parties[index * PARTIES + 2] = other
    parties[index * PARTIES + 3] = probeLayer
    parties[index * PARTIES + 4] = otherLayer
    return index
  }

  /** Queues all that was added, and forgets it. Equal times keep the order in which they were added. */
  flush(world: World, publishes: boolean): void {
    const { byTime, parties, geometry, mail } = this
    const { data } = mail
    const { count } = byTime
    byTime.sort()
    byTime.count = 0
    for (let i = 0; i < count; i++) {
      const who = byTime.tags[i] * PARTIES
      const at = byTime.tags[i] * GEOMETRY
      const event = EVENTS[parties[who]]
      data.time = byTime.keys[i]
      data.x = geometry[at]
      data.y = geometry[at + 1]
      data.z = geometry[at + 2]
      data.probeX = geometry[at + 3]
      data.probeY = geometry[at + 4]
      data.probeZ = geometry[at + 5]
      // Side 0 is the probe's copy, and side 1 the other's.
      for (let side = 0; side < (publishes ? 1 : 2); side++) {
        const receiver = parties[who + 1 + side]
        const sign = 1 - 2 * side
        data.other = parties[who + 2 - side]
        data.layer = parties[who + 4 - side] >>> 0
        // Adding 0 turns -0 into 0.
        data.nx = sign * geometry[at + 6] + 0
        data.ny = sign * geometry[at + 7] + 0
        data.nz = sign * geometry[at + 8] + 0
        mail.from = publishes ? receiver : data.other
        if (publishes) publish(world, event, mail)
        else if (receiver !== 0) send(world, receiver, event, mail)
      }
    }
  }
}
