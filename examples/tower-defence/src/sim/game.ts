import { createWorld } from 'bitecs'
import { addCollision, addSimulation, CollisionSystem, restore, step, trackComponents } from 'bitstate'
import { addCastle, CastleMachine } from './castle.ts'
import { ChillMachine } from './chill.ts'
import { createComponents, type Game } from './components.ts'
import { CreepMachine } from './creep.ts'
import { TICKS_PER_SECOND } from './rules.ts'
import { ShotMachine } from './shot.ts'
import { TowerMachine } from './tower.ts'

export function createGame(seed = 'tower defence'): Game {
  const world = createWorld({ components: createComponents(), castle: 0 })
  addSimulation(world, { seed, tickRate: TICKS_PER_SECOND })
  trackComponents(world, world.components)
  addCollision(world, { position: world.components.Position })
  // The castle is the first entity of every game, so `world.castle` stays right through a load.
  addCastle(world)
  return world
}

export function tick(world: Game) {
  step(world)
  // Notes where the creeps are, for the towers' queries and the blasts.
  CollisionSystem(world)
}

export function loadGame(world: Game, bytes: Uint8Array) {
  restore(world, bytes, { machines: [CastleMachine, ChillMachine, CreepMachine, ShotMachine, TowerMachine] })
}
