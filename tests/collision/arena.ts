import { addComponent, addEntity, createWorld } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMovement,
  addSimulation,
  type ColliderOptions,
  CollisionSystem,
  ContactBegin,
  ContactEnd,
  Crushed,
  EventQueueSystem,
  MovementSystem,
  step,
  subscribe,
} from 'bitstate'

export type Point = readonly [x: number, y: number, z?: number]
type Field =
  'other' | 'layer' | 'time' | 'x' | 'y' | 'z' | 'nx' | 'ny' | 'nz' | 'probeX' | 'probeY' | 'probeZ'
export type Heard = Record<Field, number> & { kind: 'begin' | 'end' | 'crushed'; probe: number }

/** A world at one tick a second by default, so that a velocity is the move of one tick. Contacts are published. */
export function createArena({
  Column = Float64Array as typeof Float64Array | typeof Float32Array,
  size = 1024,
  tickRate = 1,
} = {}) {
  const vectors = () => ({ x: new Column(size), y: new Column(size), z: new Column(size) })
  const position = vectors()
  const velocity = vectors()
  const world = createWorld()
  addSimulation(world, { tickRate })
  addMovement(world, { position, velocity })
  addCollision(world, { position, velocity, publish: true })
  const heard: Heard[] = []
  subscribe(world, ContactBegin, (_, { from, data }) => heard.push({ kind: 'begin', probe: from, ...data }))
  subscribe(world, ContactEnd, (_, { from, data }) => heard.push({ kind: 'end', probe: from, ...data }))
  subscribe(world, Crushed, (_, { from, data }) => heard.push({ kind: 'crushed', probe: from, ...data }))

  function set(target: typeof position, eid: number, [x, y, z = 0]: Point): void {
    target.x[eid] = x
    target.y[eid] = y
    target.z[eid] = z
  }

  return {
    world,
    position,
    velocity,
    add(at: Point, collider: ColliderOptions, move: Point = [0, 0], eid = addEntity(world)): number {
      set(position, eid, at)
      set(velocity, eid, move)
      addComponent(world, eid, velocity)
      addCollider(world, eid, collider)
      return eid
    },
    setVelocity: (eid: number, move: Point) => set(velocity, eid, move),
    positionOf: (eid: number) => [position.x[eid], position.y[eid], position.z[eid]],
    velocityOf: (eid: number) => [velocity.x[eid], velocity.y[eid], velocity.z[eid]],
    tick(): Heard[] {
      step(world)
      MovementSystem(world)
      CollisionSystem(world)
      EventQueueSystem(world)
      return heard.splice(0)
    },
  }
}
