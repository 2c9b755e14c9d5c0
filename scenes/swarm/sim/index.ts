import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, despawn, getTick, queryInOrder, step } from 'bitstate'
import { Forager } from './forager.ts'
import { createMeadow, MOST_FORAGERS, placeFlowers, type SwarmWorld, TICK_RATE } from './meadow.ts'

export const OPENING_FORAGERS = 10_000

export function createSwarm(seed: string | number, foragers = OPENING_FORAGERS): SwarmWorld {
  const world = createWorld(createMeadow())
  addSimulation(world, { seed, tickRate: TICK_RATE })
  setForagers(world, foragers)
  return world
}

/** Hatches foragers in the hive, or removes those with the highest ids. */
export function setForagers(world: SwarmWorld, count: number): void {
  const present = queryInOrder(world, [Forager])
  for (let i = present.length; i < Math.min(count, MOST_FORAGERS); i++) {
    addMachine(world, addEntity(world, world.position, world.flight), Forager)
  }
  for (let i = present.length - 1; i >= count; i--) despawn(world, present[i])
}

export function tickSwarm(world: SwarmWorld): void {
  placeFlowers(world, getTick(world))
  step(world)
}
