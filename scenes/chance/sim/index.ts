import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, sendNow, step, trackComponents } from 'bitstate'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { FlightSystem } from './flight.ts'
import { DealerMachine, DotMachine, dealer, dot } from './machines.ts'
import {
  type Chance,
  createComponents,
  DEALER,
  DOTS,
  OPENING_WEIGHTS,
  POOLS,
  SetWeights,
  TICK_RATE,
} from './world.ts'

export function createChance(seed: string, beforeSpawn?: BeforeSpawn): Chance {
  const components = createComponents()
  const world: Chance = createWorld({ ...components })
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, components)

  addMachine(world, addEntity(world, world.Weight, world.Taken), DealerMachine)
  sendNow(world, DEALER, SetWeights, { data: OPENING_WEIGHTS })
  for (let i = 0; i < DOTS; i++) {
    const eid = addEntity(world, world.Position, world.Flight)
    world.Position.x[eid] = POOLS[0].x
    world.Position.y[eid] = POOLS[0].y
    addMachine(world, eid, DotMachine)
  }
  return world
}

export function tickChance(world: Chance): void {
  step(world)
  FlightSystem(world)
}

export const headless: Headless<Chance> = {
  create: createChance,
  tick: tickChance,
  nameOf: (_world, eid) => (eid === DEALER ? 'Dealer' : `Dot ${eid}`),
  machines: [DotMachine, DealerMachine],
  implementations: { dot, dealer },
}
