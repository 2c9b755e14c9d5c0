import { addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  type ColliderOptions,
  CollisionSystem,
  EventQueueSystem,
  MovementSystem,
  random,
  step,
  trackComponents,
} from 'bitstate'
import { addBody, WalkSystem } from '../../common/sim/body.ts'
import type { BeforeSpawn, Headless } from '../../common/sim/headless.ts'
import { BallMachine, ball } from './ball.ts'
import { KeeperMachine, keeper } from './keeper.ts'
import { OnlookerMachine, onlooker } from './onlooker.ts'
import { TakerMachine, taker } from './taker.ts'
import {
  BALL,
  BALL_RADIUS,
  createComponents,
  FENCE_Y,
  GOAL,
  isAttacker,
  KEEPER,
  Layer,
  type Penalty,
  SPOT_Y,
  TAKER,
  TICK_RATE,
} from './world.ts'

const POST_RADIUS = 0.06
const ONLOOKERS_A_ROW = 10

function addPlayer(world: Penalty, x: number, y: number, ...components: object[]): number {
  const eid = addBody(world, x, y, world.Mark, ...components)
  world.Mark.x[eid] = x
  world.Mark.y[eid] = y
  return eid
}

/** Two loose rows that curve round the penalty arc. */
function addOnlooker(world: Penalty, place: number): void {
  const row = Math.floor(place / ONLOOKERS_A_ROW)
  const across = 1.9 * ((place % ONLOOKERS_A_ROW) - 4.75 + 0.5 * row)
  const x = (row === 0 ? across : -across + 0.95) + 0.5 * (random(world) - 0.5)
  const y = 20.8 + 1.9 * row - 0.04 * x * x + 0.5 * random(world)
  addMachine(world, addPlayer(world, x, y), OnlookerMachine)
}

function buildGoal(world: Penalty): void {
  const part = (x: number, y: number, z: number, collider: ColliderOptions) => {
    const eid = addEntity(world, world.Position)
    world.Position.x[eid] = x
    world.Position.y[eid] = y
    world.Position.z[eid] = z
    addCollider(world, eid, collider)
  }
  const { halfWidth, height, depth } = GOAL
  const frame = { layer: Layer.frame, bounce: 0.4 }
  for (const x of [-halfWidth, halfWidth]) part(x, 0, 0, { ...frame, radius: POST_RADIUS, height })
  part(0, 0, height, { ...frame, width: 2 * halfWidth, depth: 2 * POST_RADIUS, height: 2 * POST_RADIUS })
  part(0, -depth, 0, { ...frame, bounce: 0.05, width: 2 * halfWidth, depth: 0.1, height })
  part(0, FENCE_Y, -1, { ...frame, bounce: 0.1, width: 100, depth: 0.1 })
  // A ball that enters the goal meets this sensor before the wider one behind it.
  const mouth = { width: 2 * (halfWidth - BALL_RADIUS), height: 1 + height - BALL_RADIUS }
  part(0, -0.3, -1, { ...mouth, depth: 0.1, layer: Layer.goal, sensor: true })
  part(0, -0.6, -1, { width: 100, depth: 0.1, layer: Layer.out, sensor: true })
}

export function createPenalty(seed: string, beforeSpawn?: BeforeSpawn): Penalty {
  const components = createComponents()
  const world: Penalty = createWorld({ ...components })
  const moving = { position: world.Position, velocity: world.Velocity }
  addSimulation(world, { seed, tickRate: TICK_RATE })
  beforeSpawn?.(world)
  trackComponents(world, components)
  addMovement(world, moving)
  addCollision(world, moving)

  addMachine(world, addPlayer(world, -2, SPOT_Y + 4.5, world.Taker), TakerMachine)
  addMachine(world, addPlayer(world, 0, 0.4, world.Keeper, world.Velocity), KeeperMachine)
  for (let place = 0; place < 2 * ONLOOKERS_A_ROW; place++) addOnlooker(world, place)
  addEntity(world, world.Position, world.Velocity, world.Score)
  addCollider(world, BALL, { radius: BALL_RADIUS, height: 2 * BALL_RADIUS, probe: true })
  addMachine(world, BALL, BallMachine)
  buildGoal(world)
  return world
}

export function tickPenalty(world: Penalty): void {
  step(world)
  WalkSystem(world)
  MovementSystem(world)
  CollisionSystem(world)
  EventQueueSystem(world)
}

const NAMES: Record<number, string> = { [TAKER]: 'Taker', [KEEPER]: 'Keeper', [BALL]: 'Ball' }

export const headless: Headless<Penalty> = {
  create: createPenalty,
  tick: tickPenalty,
  nameOf: (_world, eid) =>
    NAMES[eid] ?? `${eid > BALL ? 'Goal part' : isAttacker(eid) ? 'Red' : 'Blue'} ${eid}`,
  machines: [TakerMachine, KeeperMachine, OnlookerMachine, BallMachine],
  implementations: { taker, keeper, onlooker, ball },
}
