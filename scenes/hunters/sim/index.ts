import { createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addSimulation,
  CollisionSystem,
  step,
  trackComponents,
} from 'bitstate'
import { addBody, between, WalkSystem } from '../../common/sim/body.ts'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { ChiefMachine, chief, LeaderMachine, leader } from './command.ts'
import { HunterMachine, hunter } from './hunter.ts'
import { PreyMachine, prey, respawn } from './prey.ts'
import {
  BOARS,
  BODY_RADIUS,
  CAMP,
  CHIEF,
  CLEARING,
  createComponents,
  HUNTERS,
  type Hunt,
  Layer,
  LEADERS,
  TICK_RATE,
} from './world.ts'

export function createHunt(seed: string, beforeSpawn?: BeforeSpawn): Hunt {
  const components = createComponents()
  const world: Hunt = createWorld({ ...components })
  const { Health, Rank, Shot, Call, Tally } = world
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, components)
  addCollision(world, { position: world.Position })

  // In the order of the ids in world.ts.
  addMachine(world, addBody(world, CAMP.x, CAMP.y, Rank, Tally), ChiefMachine)
  for (const [i, eid] of LEADERS.entries()) {
    addBody(world, CLEARING.width * (0.3 + 0.4 * i), 6, Rank, Tally)
    Rank.boss[eid] = CHIEF
    addMachine(world, eid, LeaderMachine)
  }
  for (const [i, eid] of HUNTERS.entries()) {
    addBody(world, (CLEARING.width * (i + 0.5)) / HUNTERS.length, 8, Rank, Tally, Health, Shot, Call)
    Rank.boss[eid] = LEADERS[Math.floor((i * LEADERS.length) / HUNTERS.length)]
    addCollider(world, eid, { radius: BODY_RADIUS, layer: Layer.hunter })
    // The hunt is well under way: the first of them is fresh and the last is badly hurt.
    Health.value[eid] = between(world, eid, 92, 100) - 12.5 * i
  }
  for (const eid of BOARS) {
    addBody(world, 0, 0, Tally, Health)
    addCollider(world, eid, { radius: BODY_RADIUS, layer: Layer.boar })
    respawn(world, eid)
    addMachine(world, eid, PreyMachine)
  }
  for (const eid of HUNTERS) addMachine(world, eid, HunterMachine)
  return world
}

export function tickHunt(world: Hunt): void {
  step(world)
  WalkSystem(world)
  // Nobody is a probe, so this only notes where everyone is, for the next tick's queries.
  CollisionSystem(world)
}

function nameOf(_world: Hunt, eid: number): string {
  if (eid === CHIEF) return 'Chief'
  return `${LEADERS.includes(eid) ? 'Leader' : HUNTERS.includes(eid) ? 'Hunter' : 'Boar'} ${eid}`
}

export const headless: Headless<Hunt> = {
  create: createHunt,
  tick: tickHunt,
  nameOf,
  machines: [HunterMachine, PreyMachine, LeaderMachine, ChiefMachine],
  implementations: { hunter, prey, leader, chief },
}
