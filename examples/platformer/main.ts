// A character walks over tiles, jumps onto a moving platform, rides it across a pit, and walks on to a wall.
import { addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  type ColliderOptions,
  CollisionSystem,
  defineEvent,
  defineMachine,
  getContext,
  getStates,
  isTouching,
  MovementSystem,
  raycast,
  send,
  step,
} from 'bitstate'

const Position = { x: new Float32Array(64), y: new Float32Array(64) }
const Velocity = { x: new Float32Array(64), y: new Float32Array(64) }
const [TILE, GRAVITY_A_TICK] = [{ width: 1, depth: 1 }, 20 / 60]

const Hero = defineMachine({
  id: 'hero',
  context: { pace: 0, ground: '$entity' },
  initial: 'airborne',
  update(world, eid, { context }) {
    const [x, soles] = [Position.x[eid], Position.y[eid] - 0.52]
    context.ground = raycast(world, x - 0.38, soles, x + 0.38, soles)?.eid ?? 0
    // Nothing has friction, so he takes on the speed of what he stands on. Collision does the rest.
    Velocity.x[eid] = context.pace + Velocity.x[context.ground]
    Velocity.y[eid] -= GRAVITY_A_TICK
  },
  states: {
    airborne: { always: { target: 'grounded', guard: (_, __, { context }) => context.ground !== 0 } },
    grounded: {
      always: { target: 'airborne', guard: (_, __, { context }) => context.ground === 0 },
      on: { jump: { actions: (_, eid) => (Velocity.y[eid] = 9) } },
    },
  },
})

const world = createWorld()
addSimulation(world, { tickRate: 60 })
addMovement(world, { position: Position, velocity: Velocity })
addCollision(world, { position: Position, velocity: Velocity })

function spawn(x: number, y: number, collider: ColliderOptions) {
  const eid = addEntity(world, Velocity)
  Position.x[eid] = x
  Position.y[eid] = y
  addCollider(world, eid, collider)
  return eid
}
for (const x of [0, 1, 2, 3, 4, 5, 14, 15, 16, 17]) spawn(x, 0, TILE)
spawn(17, 1, TILE)
const platform = spawn(7, 1, { width: 3, depth: 0.5 })
const hero = spawn(0, 1, { width: 0.8, depth: 1, probe: true })
addMachine(world, hero, Hero)

// Second by second: the hero's pace, and the platform's speed.
send(world, hero, defineEvent('jump'), { delay: 1200 })
for (const [pace, speed] of [
  [3.5, 0],
  [3.5, 0],
  [0, 2.5],
  [0, 2.5],
  [3.5, 0],
  [3.5, 0],
]) {
  getContext(world, hero, Hero).pace = pace
  Velocity.x[platform] = speed
  for (let tick = 0; tick < 60; tick++) {
    step(world)
    MovementSystem(world)
    CollisionSystem(world)
  }
  const riding = isTouching(world, hero, platform) ? ' on the platform' : ''
  console.log(
    `(${Position.x[hero].toFixed(1)}, ${Position.y[hero].toFixed(2)}) ${getStates(world, hero, Hero)}${riding}`,
  )
}
