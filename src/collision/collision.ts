import type { World } from 'bitecs'
import { Contacts } from '../../components/collider-contacts.ts'
import { Colliders, ENTITY, INTEGERS } from '../../components/colliders.ts'
import type { Restoring, Saved } from '../../components/saved.ts'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { requireVectors, type Vectors } from '../movement/vectors.ts'
import { BitstateError, shown } from '../world/error.ts'
import { simulationOf, subsystemOf } from '../world/simulation.ts'
import { Detector } from './detector.ts'
import { loadCollision, saveCollision } from './section.ts'

/** The settings of `addCollision`. */
export interface CollisionOptions {
  /** Read on each run, and written when a solid stops a probe. */
  position: Vectors
  /** If given, a stopped probe's velocity is reflected off the solid. */
  velocity?: Vectors
  /** Publishes each contact once, from the probe, in place of sending it to both parties. */
  publish?: boolean
}

class Collision implements Subsystem {
  readonly name = 'collision'
  readonly colliders = new Colliders()
  readonly contacts = new Contacts()
  readonly detector = new Detector(this.colliders, this.contacts)
  position: Vectors = { x: [], y: [] }
  velocity: Vectors | undefined = undefined
  publishes = false

  forget(eid: number): void {
    this.colliders.remove(eid)
    this.contacts.noteFreed(eid)
  }

  save(): Saved {
    return saveCollision(this.colliders, this.contacts)
  }

  load(saved: Saved, restoring: Restoring): () => void {
    return loadCollision(this.colliders, this.contacts, saved, restoring)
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
  const { position, velocity, publish = false, ...rest } = options ?? {}
  if (sim.subsystemsByKind.has(Collision)) {
    throw new BitstateError('addCollision: this world already has collision. Call it once for each world.')
  }
  for (const key in rest) {
    throw new BitstateError(
      `addCollision: ${shown(key)} is not an option. Use position, velocity or publish.`,
    )
  }
  requireVectors('addCollision', 'position', position)
  if (velocity !== undefined) requireVectors('addCollision', 'velocity', velocity)
  Object.assign(subsystemOf(sim, Collision), { position, velocity, publishes: Boolean(publish) })
}

export function collisionOf(sim: Simulation, call: string): Collision {
  const collision = sim.subsystemsByKind.get(Collision)
  if (collision) return collision as Collision
  throw new BitstateError(
    `${call}: this world has no collision. Call addCollision(world, { position }) first.`,
  )
}
