import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, BehaviorTreeSystem, step, trackComponents } from 'bitstate'
import { addBody, WalkSystem } from '../../common/sim/body.ts'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { DoorMachine, door } from './door.ts'
import { VisitorMachine, visitor } from './visitor.ts'
import { createComponents, DOOR, type House, TICK_RATE, VISITOR } from './world.ts'

export function createHouse(seed: string, beforeSpawn?: BeforeSpawn): House {
  const components = createComponents()
  const world: House = createWorld({ ...components })
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, components)
  addBody(world, 0, 0)
  addEntity(world, world.Door)
  world.Door.haunted[DOOR] = 1
  addMachine(world, DOOR, DoorMachine)
  addMachine(world, VISITOR, VisitorMachine)
  return world
}

export function tickHouse(world: House): void {
  step(world)
  BehaviorTreeSystem(world)
  WalkSystem(world)
}

export const headless: Headless<House> = {
  create: createHouse,
  tick: tickHouse,
  nameOf: (_world, eid) => (eid === DOOR ? 'Door' : 'Visitor'),
  machines: [VisitorMachine, DoorMachine],
  implementations: { visitor, door },
}
