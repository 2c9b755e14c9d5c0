// Who tests for a goal, and how the broad phase grows.
import { addEntity, createWorld, type World } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  CollisionSystem,
  ContactBegin,
  defineEvent,
  defineMachine,
  EventQueueSystem,
  type Machine,
  MovementSystem,
  publish,
  step,
  subscribe,
} from 'bitstate'
import { type Suite, seeded, type Trial } from '../suite.ts'

const TICK_RATE = 25
const BALL_RADIUS = 0.11
/** Metres. Each goal is a box centred on (±x, 0). */
const GOAL = { x: 53.5, width: 2, depth: 7.32 }
const GOAL_XS = [-GOAL.x, GOAL.x]
const CELEBRATION_MS = 1000

const vectors = (entities: number) => ({
  x: new Float64Array(entities + 1),
  y: new Float64Array(entities + 1),
})

/** A ball that flies from end to end at a metre a tick, each time along a new line, and the players who watch. */
function createPitch() {
  const world = createWorld()
  addSimulation(world, { tickRate: TICK_RATE })
  const position = vectors(3)
  const ball = addEntity(world)
  let heading = 1
  let flights = 0
  let celebrations = 0
  return {
    world,
    position,
    ball,
    celebrating: { entry: () => void celebrations++, after: { [CELEBRATION_MS]: 'watching' } } as const,
    work: () => celebrations,
    addPlayers(players: number, machine: Machine) {
      for (let i = 0; i < players; i++) addMachine(world, addEntity(world), machine)
    },
    fly() {
      position.x[ball] += heading
      if (Math.abs(position.x[ball]) > GOAL.x) heading = -heading
      if (position.x[ball] === 0) position.y[ball] = seeded(ball, flights++, -10, 10)
    },
  }
}

function ballTests(players: number): Trial {
  const { world, position, ball, celebrating, work, addPlayers, fly } = createPitch()
  const Goal = defineEvent('goal')
  addCollision(world, { position })
  addCollider(world, ball, { radius: BALL_RADIUS, probe: true })
  for (const x of GOAL_XS) {
    const goal = addEntity(world)
    position.x[goal] = x
    addCollider(world, goal, { width: GOAL.width, depth: GOAL.depth, sensor: true })
  }
  const flying = { on: { contactBegin: { actions: (scored: World) => void publish(scored, Goal) } } }
  addMachine(world, ball, defineMachine({ id: 'ball', initial: 'flying', states: { flying } }))
  const watching = { on: { goal: 'celebrating' } } as const
  addPlayers(players, defineMachine({ id: 'player', initial: 'watching', states: { watching, celebrating } }))
  return {
    tick() {
      fly()
      CollisionSystem(world)
      step(world)
    },
    work,
  }
}

/** The poll is the cheapest that works here: the ball against each goal where it is now, with no sweep. */
function playersPoll(players: number): Trial {
  const { world, position, ball, celebrating, work, addPlayers, fly } = createPitch()
  function isGoal(): boolean {
    const y = Math.max(0, Math.abs(position.y[ball]) - GOAL.depth / 2)
    for (let i = 0; i < GOAL_XS.length; i++) {
      const x = Math.max(0, Math.abs(position.x[ball] - GOAL_XS[i]) - GOAL.width / 2)
      if (x * x + y * y <= BALL_RADIUS * BALL_RADIUS) return true
    }
    return false
  }
  const watching = { always: { guard: isGoal, target: 'celebrating' } } as const
  addPlayers(players, defineMachine({ id: 'player', initial: 'watching', states: { watching, celebrating } }))
  return {
    tick() {
      fly()
      step(world)
    },
    work,
  }
}

const COLLIDERS_A_BULLET = 100
const SQUARE_METRES_A_COLLIDER = 100

/** Walking targets and bullets at one density, whatever their number. Bullets turn back at the edge. */
function oneField(colliders: number): Trial {
  const entities = colliders + colliders / COLLIDERS_A_BULLET
  const side = Math.round(Math.sqrt(colliders * SQUARE_METRES_A_COLLIDER))
  const [position, velocity] = [vectors(entities), vectors(entities)]
  const world = createWorld()
  addSimulation(world, { tickRate: TICK_RATE })
  addMovement(world, { position, velocity })
  addCollision(world, { position, publish: true })
  for (let i = 0; i < entities; i++) {
    const eid = addEntity(world, velocity)
    const topSpeed = i < colliders ? 2 : 50
    position.x[eid] = seeded(eid, 0, 0, side)
    position.y[eid] = seeded(eid, 1, 0, side)
    velocity.x[eid] = seeded(eid, 2, -topSpeed, topSpeed)
    velocity.y[eid] = seeded(eid, 3, -topSpeed, topSpeed)
    if (i < colliders) addCollider(world, eid, { radius: 0.5, sensor: true })
    else addCollider(world, eid, { radius: 0.05, probe: true, layer: 2, mask: 1 })
  }
  let hits = 0
  subscribe(world, ContactBegin, () => hits++)
  return {
    tick() {
      for (let eid = colliders + 1; eid <= entities; eid++) {
        if (position.x[eid] < 0 || position.x[eid] > side) velocity.x[eid] *= -1
        if (position.y[eid] < 0 || position.y[eid] > side) velocity.y[eid] *= -1
      }
      MovementSystem(world)
      CollisionSystem(world)
      EventQueueSystem(world)
    },
    work: () => hits,
  }
}

/** The same totals in ten worlds. Linear cost makes the ratio 1, and trying every pair would make it 0.1. */
function tenFields(colliders: number): Trial {
  const fields = Array.from({ length: 10 }, () => oneField(colliders / 10))
  return {
    tick() {
      for (const field of fields) field.tick()
    },
    work: () => fields.reduce((total, field) => total + field.work(), 0),
  }
}

export const suite: Suite = {
  contenders: { ballTests, playersPoll, oneField, tenFields },
  comparisons: [
    {
      title: 'collision: only the ball tests, against every player polls',
      ours: 'ballTests',
      theirs: 'playersPoll',
      agents: 22,
      ticks: 1_000_000,
    },
    {
      title: 'collision: 1,000 probes among 100,000 colliders, against ten worlds of a tenth',
      ours: 'oneField',
      theirs: 'tenFields',
      agents: 100_000,
      ticks: 200,
      unlike: true,
    },
  ],
}
