import { addComponent, addEntity, addPrefab, createWorld, removeComponent, removeEntity } from 'bitecs'
import { addMovement, addSimulation, MovementSystem } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function setUp(size: number) {
  const world = createWorld()
  const position = { x: new Float64Array(size), y: new Float64Array(size) }
  const velocity = { x: new Float64Array(size).fill(25), y: new Float64Array(size).fill(-50) }
  addSimulation(world, { tickRate: 25 })
  return { world, position, velocity }
}

test('exactly the entities that have the velocity component move, by units a second', () => {
  const action = fc.tuple(fc.constantFrom('spawn', 'remove', 'stop', 'start', 'tick'), fc.nat())
  const property = fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
    const { world, position, velocity } = setUp(64)
    const moves = new Map([[addEntity(world, velocity), true]])
    addComponent(world, addPrefab(world), velocity)
    addMovement(world, { position, velocity })
    const expected = new Float64Array(64)
    for (const [kind, pick] of actions) {
      const eid = [...moves.keys()][pick % moves.size]
      if (kind === 'tick') {
        MovementSystem(world)
        for (const [mover, isMoving] of moves) if (isMoving) expected[mover]++
      } else if (kind === 'spawn' || eid === undefined) {
        moves.set(addEntity(world, velocity), true)
      } else if (kind === 'remove') {
        removeEntity(world, eid)
        moves.delete(eid)
      } else {
        if (kind === 'start') addComponent(world, eid, velocity)
        else removeComponent(world, eid, velocity)
        moves.set(eid, kind === 'start')
      }
    }
    expect(position).toEqual({ x: expected, y: expected.map((ticks) => 0 - 2 * ticks) })
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('an array that is too short is named, the others still move, and the host can swap in a longer one', () => {
  const { world, position, velocity } = setUp(8)
  position.x = new Float64Array(2)
  addMovement(world, { position, velocity })
  addEntity(world, velocity)
  addEntity(world, velocity)
  expect(() => MovementSystem(world)).toThrow('position.x has room for 2 values, too few for entity 2')
  position.x = Float64Array.of(...position.x, 0)
  MovementSystem(world)
  expect([...position.x]).toEqual([0, 2, 1])
})

test('a NaN velocity is named, and does not reach the position', () => {
  const { world, position, velocity } = setUp(8)
  addMovement(world, { position, velocity })
  const eid = addEntity(world, velocity)
  velocity.y[eid] = Number.NaN
  expect(() => MovementSystem(world)).toThrow('velocity.y[1] is NaN')
  expect([position.x[eid], position.y[eid]]).toEqual([0, 0])
})

test('the system asks for addMovement', () => {
  expect(() => MovementSystem(setUp(1).world)).toThrow('addMovement(world')
})
