import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, restore, step, trackComponents } from 'bitstate'
import { CreepMachine } from './creeps.ts'
import { GridSystem } from './grid.ts'
import { ShotSystem, TowerMachine, TowerSystem } from './towers.ts'
import { SiegeMachine } from './waves.ts'
import { CASTLE, createComponents, createGrid, type Game, TICK_RATE } from './world.ts'

const FIRST_GOLD = 140
const LIVES = 50

export function createGame(seed: string): Game {
  const components = createComponents()
  const game: Game = createWorld({ ...components, grid: createGrid() })
  addSimulation(game, { seed, tickRate: TICK_RATE })
  trackComponents(game, components)
  addEntity(game, game.Castle)
  game.Castle.gold[CASTLE] = FIRST_GOLD
  game.Castle.lives[CASTLE] = LIVES
  addMachine(game, CASTLE, SiegeMachine)
  return game
}

export function tick(game: Game): void {
  step(game)
  // Creeps come and go only in `step`, so the grid holds for the rest of the tick.
  GridSystem(game)
  ShotSystem(game)
  TowerSystem(game)
}

/** A new game has had no creep or tower yet, so it must be told their machines. */
export function load(game: Game, saved: Uint8Array): void {
  restore(game, saved, { machines: [CreepMachine, TowerMachine] })
}
