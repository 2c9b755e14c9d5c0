import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, despawn, getTick, queryInOrder, step, trackComponents } from 'bitstate'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { FORAGER, Forager } from './forager.ts'
import { createMeadow, MOST_FORAGERS, placeFlowers, type SwarmWorld, TICK_RATE } from './meadow.ts'

export const OPENING_FORAGERS = 10_000

export function createSwarm(
  seed: string | number,
  foragers = OPENING_FORAGERS,
  beforeSpawn?: BeforeSpawn,
): SwarmWorld {
  const world = createWorld(createMeadow())
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, { position: world.position, flight: world.flight })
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

export const headless: Headless<SwarmWorld> = {
  create: (seed) => createSwarm(seed),
  tick: tickSwarm,
  nameOf: (_world, eid) => `Forager ${eid}`,
  machines: [Forager],
  implementations: { forager: FORAGER },
}
