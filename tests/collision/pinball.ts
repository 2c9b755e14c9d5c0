// The game that made tests/fixtures/pinball-recording-v1.bin, when every probe stopped. It must not change.
import { addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMovement,
  addSimulation,
  CollisionSystem,
  getTick,
  MovementSystem,
  random,
  step,
  trackComponents,
} from 'bitstate'

export function prepare() {
  const vectors = () => ({ x: new Float32Array(32), y: new Float32Array(32) })
  const world = createWorld({ position: vectors(), velocity: vectors() })
  const { position, velocity } = world
  addSimulation(world, { seed: 'pinball', tickRate: 10 })
  trackComponents(world, { position, velocity })
  addMovement(world, { position, velocity })
  addCollision(world, { position, velocity })
  return world
}

function spawn(world, [x, y, dx, dy], collider) {
  const { position, velocity } = world
  const eid = addEntity(world, position, velocity)
  ;[position.x[eid], position.y[eid], velocity.x[eid], velocity.y[eid]] = [x, y, dx, dy]
  addCollider(world, eid, collider)
}

/** Entities 1 to 3 are a floor, a pin and a paddle. A ball drops every ten ticks. */
export function tick(world) {
  if (getTick(world) === 0) {
    spawn(world, [0, 0, 0, 0], { width: 100, depth: 1 })
    spawn(world, [1, 3, 0, 0], { radius: 1, bounce: 0.8 })
    spawn(world, [9, 1, -2, 0], { width: 1, depth: 2, bounce: 0.5 })
  }
  if (getTick(world) % 10 === 0) spawn(world, [0, 6, 4 * random(world), 0], { radius: 0.4, probe: true })
  step(world)
  for (let eid = 4; eid <= 4 + (getTick(world) - 1) / 10; eid++) world.velocity.y[eid] -= 1
  MovementSystem(world)
  CollisionSystem(world)
}
