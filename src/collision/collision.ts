import type { World } from 'bitecs'
import { Colliders, ENTITY, INTEGERS } from '../../components/colliders.ts'
import { Contacts } from '../../components/contacts.ts'
import type { Restoring, Saved } from '../../components/saved.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Description, Subsystem } from '../../components/subsystem.ts'
import type { Bitset } from '../collections/bitset.ts'
import { requireVectors, type Vectors } from '../movement/vectors.ts'
import { BitstateError, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { simulationOf, subsystemOf } from '../world/simulation.ts'
import { NearestSearch, RaySearch } from './closest-search.ts'
import { Cone } from './cone.ts'
import { describeCollider } from './describe.ts'
import { Detector } from './detector.ts'
import { RadiusSearch } from './radius-search.ts'
import { loadCollision, saveCollision } from './saving.ts'
import { SpatialIndex } from './spatial-index.ts'

/** The settings of `addCollision`. */
export interface CollisionOptions {
  /** Read on each run, and written when a solid turns a probe. */
  position: Vectors
  /** If given, a probe's velocity changes with its move: it bounces, or loses the part that goes into a solid. */
  velocity?: Vectors
  /** Publishes each contact once, from the probe, in place of sending it to both parties. */
  publish?: boolean
}

export class Collision implements Subsystem {
  readonly name = 'collision'
  readonly colliders = new Colliders()
  readonly contacts = new Contacts()
  readonly index = new SpatialIndex(this.colliders)
  readonly detector: Detector
  readonly circle = new RadiusSearch(this.colliders, this.index)
  readonly nearest = new NearestSearch(this.colliders, this.index)
  readonly ray = new RaySearch(this.colliders, this.index)
  readonly cone = new Cone(this.circle, this.nearest, this.ray)
  position: Vectors = { x: [], y: [] }
  velocity: Vectors | undefined = undefined
  publishes = false

  constructor(sim: Simulation) {
    this.detector = new Detector(this.colliders, this.contacts, this.index, sim.tickRate)
  }

  remove(eid: number): void {
    if (this.colliders.rowOf(eid) < 0) return
    this.colliders.remove(eid)
    this.index.remove(eid)
  }

  forget(eid: number): void {
    this.remove(eid)
    this.contacts.noteFreed(eid)
  }

  entitiesNear(x: number, y: number, radius: number, into: Bitset): void {
    const { circle } = this
    circle.x = x
    circle.y = y
    circle.radius = radius
    circle.run(undefined, 0)
    for (let i = 0; i < circle.count; i++) into.add(circle.eids[i])
  }

  describe(eid: number): Description[] {
    return describeCollider(this.colliders, this.contacts, eid)
  }

  save(): Saved {
    return saveCollision(this.colliders, this.contacts)
  }

  load(saved: Saved, restoring: Restoring): () => void {
    const write = loadCollision(this.colliders, this.contacts, saved, restoring)
    return () => {
      write()
      this.index.clear()
      for (let row = 0; row < this.colliders.count; row++) this.index.place(row)
    }
  }

  hostComponents() {
    return { position: this.position, velocity: this.velocity }
  }

  hostEntities(): number[] {
    const { count, integers } = this.colliders
    return Array.from({ length: count }, (_, row) => integers[row * INTEGERS + ENTITY])
  }
}

/** Points `CollisionSystem` at the host's arrays. Call it once, before `addCollider` or `restore`. */
export function addCollision(world: World, options: CollisionOptions): void {
  const sim = simulationOf(world)
  checkOptions('addCollision', options, ['position', 'velocity', 'publish'])
  const { position, velocity, publish = false } = options
  if (sim.subsystemsByKind.has(Collision)) {
    throw new BitstateError('addCollision: this world already has collision. Call it once for each world.')
  }
  if (typeof publish !== 'boolean') {
    throw new BitstateError(`addCollision: publish is ${shown(publish)}, but must be true or false.`)
  }
  requireVectors('addCollision', 'position', position)
  if (velocity !== undefined) requireVectors('addCollision', 'velocity', velocity)
  Object.assign(subsystemOf(sim, Collision), { position, velocity, publishes: publish })
}

export function collisionOf(sim: Simulation, call: string): Collision {
  const collision = sim.subsystemsByKind.get(Collision)
  if (collision) return collision as Collision
  throw new BitstateError(
    `${call}: this world has no collision. Call addCollision(world, { position }) first.`,
  )
}
