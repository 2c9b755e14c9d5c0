// Characters that walk, face where they go and hold a pose. Lengths are in metres, and y grows down the screen.
import { addEntity, type World } from 'bitecs'
import { getTickRate, random } from 'bitstate'

/** Views draw a pose and never ask for a state by name, so they survive any edit of a machine. */
export const Pose = {
  upright: 0,
  cheering: 1,
  dejected: 2,
  guarding: 3,
  divingLeft: 4,
  divingRight: 5,
  working: 6,
  sitting: 7,
  lying: 8,
  aiming: 9,
  frozen: 10,
  calling: 11,
} as const

export function createBodies(capacity: number) {
  const column = () => new Float64Array(capacity)
  return {
    Position: { x: column(), y: column(), z: column() },
    /** `faceX` and `faceY` make a unit vector. `metres` is the distance walked, which swings the legs. */
    Body: { faceX: column(), faceY: column(), metres: column(), pose: new Uint8Array(capacity) },
    /** `speed` is in metres a second, and falls to 0 on arrival. */
    Walk: { toX: column(), toY: column(), speed: column() },
  }
}

export type BodyWorld = World<ReturnType<typeof createBodies>>

export const lengthOf = (x: number, y: number) => Math.sqrt(x * x + y * y)

export const distanceBetween = ({ Position }: BodyWorld, a: number, b: number) =>
  lengthOf(Position.x[a] - Position.x[b], Position.y[a] - Position.y[b])

/** A draw from the entity's own stream. */
export const between = (world: World, eid: number, least: number, most: number) =>
  least + (most - least) * random(world, eid)

/** NaN gives `least`, so that an event sent by hand cannot poison a column. */
export const clamp = (value: number, least: number, most: number) =>
  value > least ? Math.min(most, value) : least

export function addBody(world: BodyWorld, x: number, y: number, ...components: object[]): number {
  const eid = addEntity(world, world.Position, world.Body, world.Walk, ...components)
  world.Position.x[eid] = x
  world.Position.y[eid] = y
  world.Body.faceY[eid] = 1
  return eid
}

export function face({ Position, Body }: BodyWorld, eid: number, x: number, y: number): void {
  const distance = lengthOf(x - Position.x[eid], y - Position.y[eid])
  if (distance === 0) return
  Body.faceX[eid] = (x - Position.x[eid]) / distance
  Body.faceY[eid] = (y - Position.y[eid]) / distance
}

export function walkTo(world: BodyWorld, eid: number, x: number, y: number, speed: number): void {
  world.Walk.toX[eid] = x
  world.Walk.toY[eid] = y
  world.Walk.speed[eid] = speed
  world.Body.pose[eid] = Pose.upright
  face(world, eid, x, y)
}

export function stand(world: BodyWorld, eid: number, pose: number): void {
  world.Walk.speed[eid] = 0
  world.Body.pose[eid] = pose
}

export const hasArrived = (world: BodyWorld, eid: number) => world.Walk.speed[eid] === 0

export function WalkSystem(world: BodyWorld): void {
  const { Position, Body, Walk } = world
  const tickRate = getTickRate(world)
  for (let eid = 1; eid < Walk.speed.length; eid++) {
    if (Walk.speed[eid] === 0) continue
    const stride = Walk.speed[eid] / tickRate
    const dx = Walk.toX[eid] - Position.x[eid]
    const dy = Walk.toY[eid] - Position.y[eid]
    const distance = lengthOf(dx, dy)
    const arrives = distance <= stride
    Position.x[eid] = arrives ? Walk.toX[eid] : Position.x[eid] + (dx * stride) / distance
    Position.y[eid] = arrives ? Walk.toY[eid] : Position.y[eid] + (dy * stride) / distance
    Body.metres[eid] += Math.min(stride, distance)
    if (arrives) Walk.speed[eid] = 0
  }
}
