import { createWorld } from 'bitecs'
import { addMachine, addSimulation, step, trackComponents } from 'bitstate'
import { addBody, between, WalkSystem } from '../../common/sim/body.ts'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { AppetiteMachine, appetite, BoyMachine, boy } from './boy.ts'
import { ErrandSystem } from './errands.ts'
import { MotherMachine, mother } from './mother.ts'
import { BOY, createComponents, type Household, MOTHER, TICK_RATE } from './world.ts'

export function createHousehold(seed: string, beforeSpawn?: BeforeSpawn): Household {
  const components = createComponents()
  const world: Household = createWorld({ ...components })
  const { Needs, Errand, Speech, Meal } = world
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, components)

  addBody(world, 2.2, 0, Errand, Speech, Needs)
  addBody(world, 4.5, 0, Errand, Speech, Meal)
  // Nearly hungry, so that the first meal is not long in coming.
  Needs.hunger[BOY] = between(world, BOY, 70, 76)
  Needs.tiredness[BOY] = between(world, BOY, 15, 35)
  Needs.bladder[BOY] = between(world, BOY, 10, 60)
  addMachine(world, BOY, BoyMachine)
  addMachine(world, BOY, AppetiteMachine)
  addMachine(world, MOTHER, MotherMachine)
  return world
}

export function tickHousehold(world: Household): void {
  step(world)
  ErrandSystem(world)
  WalkSystem(world)
}

export const headless: Headless<Household> = {
  create: createHousehold,
  tick: tickHousehold,
  nameOf: (_world, eid) => (eid === BOY ? 'Boy' : 'Mother'),
  machines: [BoyMachine, AppetiteMachine, MotherMachine],
  implementations: { boy, appetite, mother },
}
