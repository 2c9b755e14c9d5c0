import { createWorld } from 'bitecs'
import { addSimulation, restore, step, trackComponents } from 'bitstate'
import { addCastle, CastleMachine } from './castle.ts'
import { createComponents, type Game } from './components.ts'
import { CreepMachine } from './creep.ts'
import { TICKS_PER_SECOND } from './rules.ts'
import { ShotMachine } from './shot.ts'
import { AimSystem, TowerMachine } from './tower.ts'

export function createGame(seed = 'tower defence'): Game {
  const world = createWorld({ components: createComponents(), castle: 0 })
  addSimulation(world, { seed, tickRate: TICKS_PER_SECOND })
  trackComponents(world, world.components)
  // The castle is the first entity of every game, so `world.castle` stays right through a load.
  addCastle(world)
  return world
}

export function tick(world: Game) {
  step(world)
  AimSystem(world)
}

export function loadGame(world: Game, bytes: Uint8Array) {
  const machines = [CastleMachine, CreepMachine, ShotMachine, TowerMachine]
  // The save may be another game's, where this archer's id was a mortar's, so no sprite may be kept.
  restore(world, bytes, { machines, reviveAll: true })
}
