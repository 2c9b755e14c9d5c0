import {
  BOUNCE,
  type Colliders,
  ENTITY,
  FLAGS,
  INTEGERS,
  MASK,
  NUMBERS,
  SLIDES,
  STICKS,
  STUCK_TO,
  X,
} from '../../components/colliders.ts'
import { pairKey } from '../../components/contacts.ts'
import type { Vectors } from '../movement/vectors.ts'
import { FirstHit } from './first-hit.ts'
import type { KeyedList } from './keyed-list.ts'
import { CRUSHING, Pair } from './pair.ts'
import { AXES, type Paths } from './paths.ts'
import { MOST_HITS, Planes } from './planes.ts'
import type { SpatialIndex } from './spatial-index.ts'

/** Works out one probe's path among the solids, and gives the host its position and velocity at the end. */
export class Response {
  /** How many of `index.others.found` are near the probe's path. */
  nearCount = 0
  tickRate = 1
  private readonly colliders: Colliders
  private readonly index: SpatialIndex
  private readonly paths: Paths
  private readonly pairs: KeyedList
  private readonly pair: Pair
  private readonly planes = new Planes()
  private readonly firstHit: FirstHit
  /** The probe's move for a whole run from the latest hit on, its velocity, and where it will end. */
  private readonly move = new Float64Array(AXES)
  private readonly velocity = new Float64Array(AXES)
  private readonly end = new Float64Array(AXES)

  constructor(colliders: Colliders, index: SpatialIndex, paths: Paths, pairs: KeyedList) {
    this.colliders = colliders
    this.index = index
    this.paths = paths
    this.pairs = pairs
    this.pair = new Pair(colliders, paths)
    this.firstHit = new FirstHit(colliders, this.pair, this.planes)
  }

  /** Afterwards `index.area` holds the probe's whole path, and `nearCount` is right for it. */
  run(row: number, position: Vectors, velocity: Vectors | undefined): void {
    const { colliders, index, pair } = this
    const { integers } = colliders
    const eid = integers[row * INTEGERS + ENTITY]
    const flags = integers[row * INTEGERS + FLAGS]
    const holder = integers[row * INTEGERS + STUCK_TO]
    const stops = (flags & (SLIDES | STICKS)) === 0
    index.enclose(row)
    this.nearCount = index.others.search(index.area, integers[row * INTEGERS + MASK])
    if (colliders.isSensor(row) || (this.nearCount === 0 && holder === 0)) return

    this.planes.count = 0
    pair.probe = row
    pair.legStart = 0
    this.paths.readFirst(row, pair.probeLeg)
    if (holder !== 0) {
      pair.selectOther(colliders.rowOf(holder))
      pair.time = 0
    } else if (!this.firstHit.find(index.others.found, this.nearCount, stops)) return

    this.readVelocity(velocity, eid)
    if (stops) this.stop()
    else if (flags & STICKS) this.stick()
    else this.slide()
    this.paths.add(row, pair.probeLeg)
    this.write(row, position, velocity)
  }

  private stop(): void {
    this.reflect(false)
    this.move.fill(0)
    this.turn()
  }

  private stick(): void {
    const { integers } = this.colliders
    const { probe, other, otherLeg } = this.pair
    integers[probe * INTEGERS + STUCK_TO] = integers[other * INTEGERS + ENTITY]
    for (let axis = 0; axis < AXES; axis++) {
      this.move[axis] = otherLeg.move[axis]
      this.velocity[axis] = otherLeg.move[axis] * this.tickRate
    }
    this.turn()
  }

  private slide(): void {
    const { pair, planes, move, velocity } = this
    for (let hits = 1; hits < MOST_HITS; hits++) {
      const bounces = this.colliders.numbers[pair.other * NUMBERS + BOUNCE] > 0
      // A bounce ends the probe's own move, unless it was lying on the solid, as a rolling ball is.
      const ends = bounces && pair.intersect(1) && pair.enter > 0
      for (let axis = 0; axis < AXES; axis++) move[axis] = ends ? 0 : pair.probeLeg.move[axis]
      if (bounces) this.reflect(true)
      this.addPlane()
      const { list, count } = planes
      if (!bounces && Number.isFinite(velocity[0] + velocity[1] + velocity[2])) {
        for (let i = 0; i < count; i++) list[i].least = list[i].advance * this.tickRate
        planes.limit(velocity)
      }
      for (let i = 0; i < count; i++) list[i].least = list[i].advance + list[i].depth
      planes.limit(move)
      this.listCrushers()
      this.turn()
      if (!this.firstHit.find(this.index.others.found, this.nearCount, false)) return
    }
    move.fill(0)
    this.turn()
  }

  /** Adds the side that was just hit, and drops those that the probe has left behind. */
  private addPlane(): void {
    const { pair, planes } = this
    const { move } = pair.otherLeg
    const plane = planes.list[planes.count]
    plane.row = pair.other
    plane.nx = pair.nx
    plane.ny = pair.ny
    plane.nz = pair.nz
    plane.advance = move[0] * pair.nx + move[1] * pair.ny + move[2] * pair.nz
    // Behind a moving solid, each run's rounding would otherwise leave the probe a little deeper.
    pair.findNormal()
    const depth = -Math.max(pair.beyondSide, pair.beyondTop)
    plane.depth = pair.time === 0 && plane.advance !== 0 && depth > 0 && depth <= pair.skin ? depth : 0
    planes.add()
    for (let i = planes.count - 1; i >= 0; i--) {
      if (planes.list[i] === plane) continue
      pair.selectOther(planes.list[i].row)
      if (!pair.isClose()) planes.remove(i)
    }
  }

  /** Bounces the velocity off the side that was just hit. */
  private reflect(isRelative: boolean): void {
    const { velocity, pair } = this
    const { nx, ny, nz } = pair
    const { move } = pair.otherLeg
    const solidSpeed = isRelative ? (move[0] * nx + move[1] * ny + move[2] * nz) * this.tickRate : 0
    const approach = velocity[0] * nx + velocity[1] * ny + velocity[2] * nz - solidSpeed
    if (!(approach < 0)) return
    const change = approach * (1 + this.colliders.numbers[pair.other * NUMBERS + BOUNCE])
    velocity[0] -= change * nx
    velocity[1] -= change * ny
    velocity[2] -= change * nz
  }

  /** Ends the probe's leg at the pair's `time`, and starts one along `move`. */
  private turn(): void {
    const { pair, index, move, end } = this
    const { probe, probeLeg: leg, time } = pair
    leg.end = time
    this.paths.add(probe, leg)
    for (let axis = 0; axis < AXES; axis++) {
      leg.origin[axis] += (leg.move[axis] - move[axis]) * time
      leg.move[axis] = move[axis]
      end[axis] = leg.origin[axis] + move[axis]
    }
    leg.end = 1
    pair.legStart = time
    if (!index.include(probe, end)) return
    this.nearCount = index.others.search(index.area, this.colliders.integers[probe * INTEGERS + MASK])
  }

  private listCrushers(): void {
    const { pairs, planes } = this
    const { integers } = this.colliders
    const probe = integers[this.pair.probe * INTEGERS + ENTITY]
    for (let i = 0; i < planes.count; i++) {
      if (!planes.list[i].isResisted) continue
      const index = pairs.add(CRUSHING)
      pairs.keys[index] = pairKey(probe, integers[planes.list[i].row * INTEGERS + ENTITY])
    }
  }

  private readVelocity(host: Vectors | undefined, eid: number): void {
    this.velocity[0] = host ? host.x[eid] : Number.NaN
    this.velocity[1] = host ? host.y[eid] : Number.NaN
    this.velocity[2] = host?.z ? host.z[eid] : 0
  }

  private write(row: number, position: Vectors, velocity: Vectors | undefined): void {
    const { numbers, integers } = this.colliders
    const { end } = this
    const eid = integers[row * INTEGERS + ENTITY]
    for (let axis = 0; axis < AXES; axis++) {
      const places = axisOf(position, axis)
      const speeds = velocity && axisOf(velocity, axis)
      // A position that is not finite stays so, to be reported until the host mends it.
      if (places && Number.isFinite(places[eid])) {
        places[eid] = end[axis]
        // Read back, as the host's array may round it.
        end[axis] = numbers[row * NUMBERS + X + axis] = places[eid]
      }
      if (speeds && Number.isFinite(speeds[eid])) speeds[eid] = this.velocity[axis]
    }
    this.index.include(row, end)
  }
}

const axisOf = ({ x, y, z }: Vectors, axis: number) => (axis === 0 ? x : axis === 1 ? y : z)
