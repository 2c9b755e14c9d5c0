import { query, type World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { BitstateError } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { simulationOf, subsystemOf } from '../world/simulation.ts'
import { requireVectors, type Vectors } from './vectors.ts'

/** The settings of `addMovement`. */
export interface MovementOptions {
  position: Vectors
  /** In units a second. It is also the bitecs component that marks an entity as moving. */
  velocity: Vectors
}

class Movement implements Subsystem {
  readonly name = 'movement'
  position: Vectors = { x: [], y: [] }
  velocity: Vectors = this.position
  /** bitecs's own live list, since each `query` call makes garbage. Each moves alone, so order is no matter. */
  movers: ArrayLike<number> = []

  forget(): void {}

  hostComponents() {
    return { position: this.position, velocity: this.velocity }
  }
}

/** Points `MovementSystem` at the host's arrays. Call it once. */
export function addMovement(world: World, options: MovementOptions): void {
  const sim = simulationOf(world)
  checkOptions('addMovement', options, ['position', 'velocity'])
  const { position, velocity } = options
  if (sim.subsystemsByKind.has(Movement)) {
    throw new BitstateError('addMovement: this world already has movement. Call it once for each world.')
  }
  requireVectors('addMovement', 'position', position)
  requireVectors('addMovement', 'velocity', velocity)
  if (velocity.z && !position.z) {
    throw new BitstateError('addMovement: `velocity` has a z and `position` has none. Give it to both.')
  }
  Object.assign(subsystemOf(sim, Movement), { position, velocity, movers: query(world, [velocity]) })
}

export function movementOf(sim: Simulation): Movement {
  const movement = sim.subsystemsByKind.get(Movement)
  if (movement) return movement as Movement
  throw new BitstateError(
    'MovementSystem: this world has no movement. Call addMovement(world, { position, velocity }) first.',
  )
}

/** Moves all for one tick. One that would end nowhere stays put; gives the lowest such entity, or 0. */
export function move({ position, velocity, movers }: Movement, tickRate: number): number {
  const { x: xs, y: ys, z: zs } = position
  const { x: dxs, y: dys, z: dzs } = velocity
  const hasHeight = zs !== undefined && dzs !== undefined
  let faulty = 0
  for (let i = 0; i < movers.length; i++) {
    const eid = movers[i]
    const x = xs[eid] + dxs[eid] / tickRate
    const y = ys[eid] + dys[eid] / tickRate
    const z = hasHeight ? zs[eid] + dzs[eid] / tickRate : 0
    if ((x + y + z) * 0 !== 0) {
      if (faulty === 0 || eid < faulty) faulty = eid
      continue
    }
    xs[eid] = x
    ys[eid] = y
    if (hasHeight) zs[eid] = z
  }
  return faulty
}
