import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addCollider,
  addCollision,
  addMachine,
  addMovement,
  addSimulation,
  BitstateError,
  type ColliderOptions,
  CollisionSystem,
  ContactBegin,
  defineMachine,
  despawn,
  EventQueueSystem,
  isTouching,
  removeCollider,
  teleport,
} from 'bitstate'
import { expect, test } from 'vitest'
import { createArena, type Heard } from './arena.ts'

const BALL = { radius: 1, probe: true }
const brief = (heard: Heard[]) => heard.map(({ kind, other }) => `${kind} ${other}`)

test('a fast ball stops at a thin post, bounces, and reports nothing behind it', () => {
  const { add, tick, positionOf, velocityOf } = createArena()
  add([60, 0], { radius: 5, sensor: true })
  const post = add([51.125, 0], { radius: 0.125, bounce: 0.5, layer: 4 })
  const line = add([25, 0], { width: 0.5, depth: 9, sensor: true })
  const ball = add([0, 0], BALL, [128, 0])
  const heard = tick()
  expect(brief(heard)).toEqual([`begin ${line}`, `end ${line}`, `begin ${post}`])
  expect(heard[2]).toEqual({
    ...{ kind: 'begin', probe: ball, other: post, layer: 4, time: 50 / 128 },
    ...{ x: 51, y: 0, z: 0, nx: -1, ny: 0, nz: 0, probeX: 50, probeY: 0, probeZ: 0 },
  })
  expect([positionOf(ball), velocityOf(ball)]).toEqual([
    [50, 0, 0],
    [-64, 0, 0],
  ])
  expect(brief(tick())).toEqual([`end ${post}`, `begin ${line}`, `end ${line}`])
})

test('a keeper who dives through the path within one tick is hit', () => {
  const { add, tick } = createArena()
  const keeper = add([50, -50], { radius: 1, sensor: true }, [0, 100])
  add([0, 0], BALL, [100, 0])
  expect(brief(tick())).toEqual([`begin ${keeper}`, `end ${keeper}`])
})

test('a ball passes under and over a crossbar, and bounces up when it drops on it', () => {
  const { add, tick, velocityOf } = createArena()
  add([10, 0, 2.5], { width: 0.25, depth: 8, height: 0.25, bounce: 1 })
  const ball = { radius: 0.125, height: 0.25, probe: true, layer: 2, mask: 1 }
  add([0, 0, 2.2], ball, [20, 0])
  add([0, 0, 2.8], ball, [20, 0])
  const dropped = add([10, 1, 4.75], ball, [0, 0, -4])
  expect(tick()).toMatchObject([{ probe: dropped, time: 0.5, x: 10, y: 1, z: 2.75, nx: 0, ny: 0, nz: 1 }])
  expect(velocityOf(dropped)).toEqual([0, 0, 4])
})

test('only probes test, and only against the layers in their mask', () => {
  const { add, tick } = createArena()
  add([0, 0], { radius: 1, layer: 1 })
  const wanted = add([0, 0], { radius: 1, layer: 6 })
  add([0, 0], { ...BALL, mask: 2 })
  expect(brief(tick())).toEqual([`begin ${wanted}`])
})

test('nothing stops a probe that is a sensor, and probes do not stop each other', () => {
  const { add, tick, positionOf } = createArena()
  add([5, 0], { radius: 1 })
  const ghost = add([0, 0], { ...BALL, sensor: true }, [10, 0])
  const left = add([0, 20], BALL, [10, 0])
  const right = add([10, 20], BALL, [-10, 0])
  expect(brief(tick().filter(({ probe }) => probe === left))).toEqual([`begin ${right}`, `end ${right}`])
  expect([ghost, left].map((eid) => positionOf(eid)[0])).toEqual([10, 10])
})

test.each([
  { response: 'stop', solid: { radius: 0.06 } },
  { response: 'slide', solid: { width: 0.12, depth: 40 } },
] as const)(
  'a probe pressed against a solid has one contact in single precision: $response',
  ({ response, solid }) => {
    const { add, tick, setVelocity } = createArena({ Column: Float32Array })
    const post = add([103.3, 71.7], solid)
    const ball = add([102.1, 70.5], { radius: 0.11, probe: true, response })
    const heard = Array.from({ length: 40 }, () => {
      setVelocity(ball, [0.3, 0.3])
      return tick()
    })
    expect(brief(heard.flat())).toEqual([`begin ${post}`])
  },
)

test('a box slides along a wall of tiles without catching on the seams', () => {
  const { add, tick, positionOf } = createArena({ Column: Float32Array })
  for (let i = 0; i < 30; i++) add([i * 1.1, 7.3], { width: 1.1, depth: 1.1 })
  const box = add([0, 6], { width: 0.7, depth: 0.7, probe: true }, [0.5, 0.8])
  for (let i = 0; i < 41; i++) tick()
  expect(positionOf(box)[0]).toBeCloseTo(41 * 0.5, 3)
})

test.each([0, 0.5])('a probe that starts inside a solid can leave it (%s from its centre)', (x) => {
  const { add, tick, positionOf } = createArena()
  const keeper = add([0, 0], { radius: 1 })
  const ball = add([-x, 0], BALL, [-10, 0])
  expect(brief(tick())).toEqual([`begin ${keeper}`, `end ${keeper}`])
  expect(positionOf(ball)[0]).toBe(-10 - x)
})

test('a teleport ends contacts and sweeps through nothing', () => {
  const { world, add, tick, positionOf } = createArena()
  const zone = add([0, 0], { radius: 3, sensor: true })
  add([10, 0], { radius: 3 })
  const ball = add([0, 0], BALL)
  tick()
  teleport(world, ball, 20, 0)
  expect(brief(tick())).toEqual([`end ${zone}`])
  expect(positionOf(ball)).toEqual([20, 0, 0])
})

test('a new shape keeps the contact, and a removed collider ends it', () => {
  const { world, add, tick } = createArena()
  const zone = add([0, 0], { radius: 3, sensor: true })
  const ball = add([1, 0], BALL)
  tick()
  addCollider(world, zone, { width: 4, depth: 4, sensor: true })
  expect([tick(), isTouching(world, zone, ball)]).toEqual([[], true])
  removeCollider(world, zone)
  expect(isTouching(world, zone, ball)).toBe(false)
  expect(brief(tick())).toEqual([`end ${zone}`])
})

test("an entity that takes a removed one's id does not inherit its contact or collider", () => {
  const { world, add, tick } = createArena()
  const first = add([0, 0], { radius: 3, sensor: true, layer: 8 })
  const ball = add([0, 0], BALL)
  tick()
  removeEntity(world, first)
  expect(add([0, 0], { radius: 3, sensor: true })).toBe(first)
  expect(isTouching(world, ball, first)).toBe(false)
  expect(tick()).toMatchObject([
    { kind: 'end', other: 0, layer: 8 },
    { kind: 'begin', other: first, layer: 1 },
  ])
  removeEntity(world, first)
  addEntity(world)
  expect(brief([...tick(), ...tick()])).toEqual(['end 0'])
})

test('by default both machines get the event, probe first, and a spent bullet hits nothing more', () => {
  const world = createWorld()
  const position = { x: [] as number[], y: [] as number[] }
  addSimulation(world)
  addCollision(world, { position })
  const heard: number[][] = []
  const Body = defineMachine(
    {
      id: 'body',
      initial: 'whole',
      states: {
        whole: {
          on: {
            contactBegin: {
              actions(_, eid, { from, data }) {
                heard.push([eid, from, data.other, data.nx])
                if (eid === bullet) despawn(world, eid)
              },
            },
          },
        },
      },
    },
    { events: [ContactBegin] },
  )
  const [far, near, bullet] = [20, 10, 0].map((x) => {
    const eid = addEntity(world)
    position.x[eid] = x
    position.y[eid] = 0
    addCollider(world, eid, { radius: 1, probe: x === 0 })
    addMachine(world, eid, Body)
    return eid
  })
  position.x[bullet] = position.x[far]
  CollisionSystem(world)
  expect(heard).toEqual([])
  EventQueueSystem(world)
  expect(heard).toEqual([
    [bullet, near, near, -1],
    [near, 0, 0, 1],
  ])
})

test.each<[unknown, string]>([
  [{}, 'either `radius`, or `width` and `depth`'],
  [{ width: 1, height: 1 }, 'either `radius`, or `width` and `depth`'],
  [{ radius: 1, width: 1, depth: 1 }, 'either `radius`, or `width` and `depth`'],
  [{ radius: 0 }, 'radius is 0'],
  [{ radius: '1' }, 'radius is "1"'],
  [{ radius: 1, height: Number.NaN }, 'height is NaN'],
  [{ radius: 1, layer: 0.5 }, 'layer is 0.5'],
  [{ radius: 1, bounce: -1 }, 'bounce is -1'],
  [{ radius: 1, mask: 2 }, 'probe: true'],
  [{ radius: 1, probe: true, response: 'glue' }, 'response is "glue"'],
  [{ radius: 1, response: 'stick' }, 'only a probe that is not a sensor'],
  [{ radius: 1, isSensor: true }, 'isSensor'],
])('the collider %j is refused, and the old one stays', (options, message) => {
  const { world, add, tick } = createArena()
  const zone = add([0, 0], { radius: 3 })
  add([0, 0], BALL)
  expect(() => addCollider(world, zone, options as ColliderOptions)).toThrow(message)
  expect(brief(tick())).toEqual([`begin ${zone}`])
})

test('mistakes in setting up say how to mend them', () => {
  const world = createWorld()
  const position = { x: new Float32Array(2), y: new Float32Array(2) }
  addSimulation(world)
  const [first, second] = [addEntity(world), addEntity(world)]
  expect(() => CollisionSystem(world)).toThrow('addCollision(world')
  expect(() => addCollision(world, { position: { x: [] } as never })).toThrow('`position` must be')
  addCollision(world, { position })
  expect(() => addCollision(world, { position })).toThrow('already')
  expect(() => addCollider(world, second, BALL)).toThrow('too few for entity 2')
  expect(() => teleport(world, second, 0, 0)).toThrow('too few for entity 2')
  expect(() => teleport(world, first, 0, Number.NaN)).toThrow('NaN')
  expect(() => teleport(world, first, 0, 0, 1)).toThrow('no z')
  expect(() => addCollider(world, 99, BALL)).toThrow(BitstateError)
})

test('a NaN position is named, after the other contacts have been found', () => {
  const { world, add, tick, position } = createArena()
  const lost = add([50, 0], { radius: 1 })
  const zone = add([0, 0], { radius: 1 })
  add([0, 0], BALL)
  position.y[lost] = Number.NaN
  expect(() => CollisionSystem(world)).toThrow(`position.y[${lost}] is NaN`)
  position.y[lost] = 0
  expect(brief(tick())).toEqual([`begin ${zone}`])
})

test('the index copes with colliders that are absurdly far or large', () => {
  const { add, tick } = createArena()
  const everywhere = add([0, 0], { width: 1e30, depth: 1e30, sensor: true })
  for (let i = 0; i < 40; i++) add([i * 10 - (i % 2) * 1e20, 0], { ...BALL, layer: 2, mask: 1 })
  expect(brief(tick())).toEqual(Array(40).fill(`begin ${everywhere}`))
})

test('each call refuses an unknown option, and suggests the nearest', () => {
  const world = createWorld()
  const position = { x: [0, 0], y: [0, 0] }
  addSimulation(world)
  expect(() => addMovement(world, { position, velocty: position })).toThrow('Did you mean "velocity"?')
  expect(() => addCollision(world, { position, publishes: true })).toThrow('Did you mean "publish"?')
  expect(() => addCollision(world, { position, publish: 'no' })).toThrow('publish is "no"')
  addCollision(world, { position })
  expect(() => addCollider(world, addEntity(world), { raduis: 1 })).toThrow('Did you mean "radius"?')
})
