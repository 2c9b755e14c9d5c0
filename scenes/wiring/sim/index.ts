import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, step, trackComponents } from 'bitstate'
import { addNode, addWiring, applyWiring, findNode, getWiring } from 'bitstate/authoring'
import { addBody, WalkSystem } from '../../common/sim/body.ts'
import type { Headless } from '../../common/sim/headless.ts'
import { FIRST_WIRING } from './first-wiring.ts'
import { DeviceMachine, device, FixtureSystem, KINDS } from './fixtures.ts'
import { GuestMachine, guest, KeeperMachine, keeper } from './people.ts'
import { type Courtyard, createComponents, FIXTURES, GUESTS, KEEPERS, TICK_RATE } from './world.ts'

const KEEPERS_START_X = [2.5, 16.4]
const KEEPERS_START_Y = 6

export function createCourtyard(seed: string): Courtyard {
  const components = createComponents()
  const world: Courtyard = createWorld({ ...components })
  addSimulation(world, { seed, tickRate: TICK_RATE })
  trackComponents(world, components)
  addWiring(world, Object.values(KINDS))
  for (const { name, kind, x, y } of FIXTURES) {
    const eid = addEntity(world, world.Position, kind === 'plate' ? world.Plate : world.Device)
    world.Position.x[eid] = x
    world.Position.y[eid] = y
    addNode(world, eid, KINDS[kind], name)
    if (Object.values(KINDS[kind].inputs).includes('boolean')) addMachine(world, eid, DeviceMachine)
  }
  for (const x of KEEPERS_START_X) addMachine(world, addBody(world, x, KEEPERS_START_Y), KeeperMachine)
  for (const _ of GUESTS) addMachine(world, addBody(world, 0, 0), GuestMachine)
  applyWiring(world, FIRST_WIRING)
  return world
}

export function tickCourtyard(world: Courtyard): void {
  step(world)
  WalkSystem(world)
  FixtureSystem(world)
}

function nameOf(world: Courtyard, eid: number): string {
  if (KEEPERS.includes(eid)) return eid === KEEPERS[0] ? 'Left keeper' : 'Right keeper'
  if (GUESTS.includes(eid)) return `Guest ${GUESTS.indexOf(eid) + 1}`
  const name =
    FIXTURES[eid - 1]?.name ??
    Object.keys(getWiring(world).nodes).find((each) => findNode(world, each) === eid)
  return name ? name[0].toUpperCase() + name.slice(1) : `Entity ${eid}`
}

export const headless: Headless<Courtyard> = {
  create: createCourtyard,
  tick: tickCourtyard,
  nameOf,
  machines: [KeeperMachine, GuestMachine, DeviceMachine],
  implementations: { keeper, guest, device },
}
