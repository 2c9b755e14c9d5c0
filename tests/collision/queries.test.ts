import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addMachine,
  addSimulation,
  defineEvent,
  defineMachine,
  publish,
  queryCone,
  queryNearest,
  queryRadius,
  random,
  raycast,
  removeCollider,
  restore,
  snapshot,
  teleport,
} from 'bitstate'
import { expect, test } from 'vitest'
import { createArena } from './arena.ts'

const DOT = { radius: 0.5, sensor: true }

/** A seeded world of mixed sizes that keeps changing, beside a list that a brute-force search can read. */
function createCrowd(count: number) {
  const arena = createArena({ size: 2 * count + 200 })
  const { world, position } = arena
  const shapes = new Map()
  const spread = (reach) => (random(world) * 2 - 1) * reach
  const pick = (list) => list[Math.floor(random(world) * list.length)]
  const size = () => pick([0.01, 1, 1, 1, 1, 3, 40]) * (0.2 + random(world))
  function spawn() {
    const shape = {
      ...(random(world) < 0.5 ? { radius: size() / 4 } : { width: size(), depth: size() / 4 }),
      ...(random(world) < 0.1 && { probe: true, mask: 0 }),
      layer: pick([0, 1, 2, 3, 2 ** 31]),
    }
    shapes.set(arena.add([spread(50), spread(50)], shape, [spread(2), spread(2)]), shape)
  }
  function change() {
    const [eid, roll] = [pick([...shapes.keys()]), random(world)]
    if (roll < 0.4 || eid === undefined) spawn()
    else if (roll < 0.7) shapes.delete(eid) && pick([removeEntity, removeCollider])(world, eid)
    else if (roll < 0.9) teleport(world, eid, spread(50), spread(50))
    else arena.tick()
  }
  function gap(eid, x, y) {
    const { width = 0, depth = 0, radius = 0 } = shapes.get(eid)
    const [dx, dy] = [Math.abs(x - position.x[eid]) - width / 2, Math.abs(y - position.y[eid]) - depth / 2]
    return Math.max(Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) - radius, 0)
  }
  /** When a line first touches a collider, by stepping as far as the gap allows. */
  function timeOf(eid, x, y, dx, dy) {
    for (let time = 0, step = 0; time <= 1; time += step / Math.hypot(dx, dy)) {
      step = gap(eid, x + time * dx, y + time * dy)
      if (step < 1e-10) return time
    }
    return Infinity
  }
  const wanted = (mask) =>
    [...shapes.keys()]
      .filter((eid) => mask === undefined || shapes.get(eid).layer & mask)
      .sort((a, b) => a - b)
  for (let i = 0; i < count; i++) spawn()
  return { world, spread, pick, change, gap, timeOf, wanted }
}

test.each([3, 70, 700])(
  'among %d changing colliders, each query finds what trying them all does',
  (count) => {
    const { world, spread, pick, change, gap, timeOf, wanted } = createCrowd(count)
    let found = 0
    for (let round = 0; round < 150; round++) {
      change()
      const [x, y, dx, dy] = [spread(50), spread(50), pick([0, spread(60), spread(60)]), spread(60)]
      const [radius, mask] = [pick([0, 3, 15, Infinity]), pick([undefined, 1, 2, 2 ** 31])]
      const eids = wanted(mask)
      const inReach = eids.filter((eid) => gap(eid, x, y) <= radius)
      found += inReach.length
      expect(queryRadius(world, x, y, radius, { mask })).toEqual(inReach)

      const nearest = inReach.toSorted((a, b) => gap(a, x, y) - gap(b, x, y))[0]
      const hit = queryNearest(world, x, y, radius, { mask })
      expect(hit?.eid).toBe(nearest)
      if (hit) {
        const distances = [hit.distance, Math.hypot(hit.x - x, hit.y - y), gap(nearest, hit.x, hit.y)]
        expect(distances).toEqual([gap(nearest, x, y), hit.distance, 0].map((n) => expect.closeTo(n, 9)))
      }

      const times = eids.map((eid) => timeOf(eid, x, y, dx, dy))
      const first = Math.min(...times)
      expect(raycast(world, x, y, x + dx, y + dy, { mask })).toEqual(
        first > 1
          ? null
          : expect.objectContaining({ eid: eids[times.indexOf(first)], time: expect.closeTo(first, 6) }),
      )
    }
    expect(found).toBeGreaterThan(count)
  },
)

test.each([
  { name: 'circles', odd: DOT },
  { name: 'circles and boxes', odd: { width: 1, depth: 0.2, layer: 2 } },
  { name: 'circles and walls', odd: { width: 90, depth: 1, layer: 2 } },
  { name: 'circles, some on no layer', odd: { ...DOT, layer: 0 } },
  { name: 'circles, some very far off', odd: { ...DOT, layer: 2 }, offset: 1e15 },
])(
  'a whole crowd of $name that asks at once is told the same as one that asks alone',
  ({ odd, offset = 0 }) => {
    const { world, add, tick, position } = createArena({ size: 3000 })
    const spread = (reach) => (random(world) * 2 - 1) * reach
    const crowd = Array.from({ length: 1500 }, (_, i) => {
      const [shape, x] = i % 9 === 0 ? [odd, offset + spread(90)] : [DOT, spread(90)]
      const { width = 0, depth = 0, radius = 0, layer = 1 } = shape
      return { width, depth, radius, layer, eid: add([x, spread(40)], shape, [spread(1), spread(1)]) }
    })
    const touches = (x, y, reach, { eid, width, depth, radius }) => {
      const dx = Math.max(Math.abs(x - position.x[eid]) - width / 2, 0)
      const dy = Math.max(Math.abs(y - position.y[eid]) - depth / 2, 0)
      return dx * dx + dy * dy <= (reach + radius) * (reach + radius)
    }
    for (const radii of [[4], [0, 3, 9], [25, 1]]) {
      tick()
      for (let i = 0; i < 300; i++) {
        if (i === 150) teleport(world, crowd[1].eid, position.x[151], position.y[151])
        const [ignore, radius, mask] = [i + 1, radii[i % radii.length], i % 5 < 3 ? 1 : undefined]
        const [x, y] = [position.x[ignore], position.y[ignore]]
        const expected = crowd.filter(
          (one) => one.eid !== ignore && (!mask || one.layer & mask) && touches(x, y, radius, one),
        )
        expect(queryRadius(world, x, y, radius, { mask, ignore }).join()).toBe(
          expected.map(({ eid }) => eid).join(),
        )
      }
    }
  },
)

test('a ray gives the point and the normal, and meets at once a collider that it starts in', () => {
  const { world, add } = createArena()
  const [archer, wall] = [add([0, 0], DOT), add([5, 0], { width: 2, depth: 9 })]
  const hit = { eid: wall, time: 0.5, x: 4, y: 1, nx: -1, ny: 0 }
  expect(raycast(world, 0, 0, 8, 2, { ignore: archer })).toEqual(hit)
  expect(raycast(world, 0, 0, 8, 2)).toMatchObject({ eid: archer, time: 0, x: 0, y: 0 })
  expect(raycast(world, 5, 0, 5, 0)).toMatchObject({ eid: wall, time: 0 })
  expect(raycast(world, 1, 0, 3.9, 0)).toBeNull()
})

test('a cone sees what touches it, unless a wall is in the way', () => {
  const { world, add } = createArena()
  const guard = add([0, 0], { ...DOT, layer: 3 })
  const [ahead, onEdge, hidden] = [add([3, 2], DOT), add([4, 4.6], DOT), add([8, 0], DOT)]
  const wall = add([5, 0], { width: 1, depth: 2, layer: 2 })
  const [aside, behind] = [add([4, 4.8], DOT), add([-3, 0], DOT)]
  add([11, 3], DOT)
  const view = { facing: 0, angle: Math.PI / 2, ignore: guard }
  expect(queryCone(world, 0, 0, 10, view)).toEqual([ahead, onEdge, hidden, wall])
  expect(queryCone(world, 0, 0, 10, { ...view, blockedBy: 2 })).toEqual([ahead, onEdge, wall])
  expect(queryCone(world, 0, 0, 10, { ...view, blockedBy: 2, mask: 1 })).toEqual([ahead, onEdge])
  expect(queryCone(world, 0, 0, 10, { ...view, facing: Math.PI })).toEqual([behind])
  const allButAhead = { ...view, facing: Math.PI, angle: 1.5 * Math.PI }
  expect(queryCone(world, 0, 0, 10, allButAhead)).toEqual([onEdge, aside, behind])
  expect(queryCone(world, 0, 0, 10, { ...view, angle: 7 })).toHaveLength(6)
})

test("queries see the last run's positions, whatever the arrays hold, and again after a restore", () => {
  const [{ world, add, tick, position }, fresh] = [createArena(), createArena()]
  const eid = add([0, 0], DOT)
  position.x[eid] = 9
  const saved = snapshot(world)
  const look = (at) => [queryRadius(at, 0, 0, 1), queryRadius(at, 9, 0, 1)]
  expect(look(world)).toEqual([[eid], []])
  tick()
  expect(look(world)).toEqual([[], [eid]])
  for (const each of [world, fresh.world]) {
    restore(each, saved)
    expect(look(each)).toEqual([[eid], []])
  }
})

test('`into` is filled in place, and one too short is refused', () => {
  const { world, add } = createArena()
  const eids = [add([2, 0], DOT), add([1, 0], DOT)]
  const into = new Uint32Array(2)
  expect([queryRadius(world, 0, 0, 5, { into }), ...into]).toEqual([2, ...eids])
  expect(queryCone(world, 0, 0, 1, { facing: 0, angle: 1, into })).toBe(1)
  expect(() => queryRadius(world, 0, 0, 5, { into: new Uint32Array(1) })).toThrow('found 2 colliders')
  const hit = { eid: 0, time: 0, distance: 0, x: 0, y: 0, nx: 0, ny: 0 }
  expect(raycast(world, 0, 0, 5, 0, { into: hit })).toBe(hit)
  expect(queryNearest(world, 0, 0, 5, { into: hit })).toBe(hit)
  expect(hit).toMatchObject({ eid: eids[1], time: 0.1, distance: 0.5 })
})

test('an event published near a point reaches the listeners who are there when it falls due', () => {
  const { world, add, tick } = createArena()
  const Blast = defineEvent('blast')
  const heard: number[][] = []
  const look = (_, eid) => heard.push([eid, ...queryRadius(world, 0, 0, 2, { ignore: eid })])
  const Listener = defineMachine({ id: 'listener', on: { blast: { actions: look } } })
  const [leaver, comer] = [add([0, 0], DOT, [3, 0]), add([8, 0], DOT, [-3, 0])]
  const [unlayered, deaf] = [add([0, 1], { ...DOT, layer: 0 }), add([0, 0], DOT)]
  for (const eid of [leaver, comer, unlayered, addEntity(world)]) addMachine(world, eid, Listener)
  publish(world, Blast, { near: { x: 0, y: 0, radius: 2 }, delay: 3000 })
  for (let i = 0; i < 4; i++) tick()
  expect(heard).toEqual([
    [comer, unlayered, deaf],
    [unlayered, comer, deaf],
  ])
})

test.each([
  [(world) => queryRadius(world, Number.NaN, 0, 1), '(NaN, 0) is not a place'],
  [(world) => queryRadius(world, 0, 0, -1), 'radius is -1'],
  [(world) => queryNearest(world, 0, 0, Number.NaN), 'radius is NaN'],
  [(world) => queryNearest(world, 0, 0), 'radius is undefined'],
  [(world) => raycast(world, 0, 0, Infinity, 0), '(Infinity, 0) is not a place'],
  [(world) => raycast(world, 0, 0, 1, 0, { masks: 1 }), 'Did you mean "mask"?'],
  [(world) => raycast(world, 0, 0, 1, 0, { into: [] }), 'into is an array'],
  [(world) => queryRadius(world, 0, 0, 1, { into: [] }), 'must be a Uint32Array'],
  [(world) => queryRadius(world, 0, 0, 1, { mask: Number.NaN }), 'mask is NaN'],
  [(world) => queryRadius(world, 0, 0, 1, 2), 'options must be an object'],
  [(world) => queryCone(world, 0, 0, 1), 'facing is undefined'],
  [(world) => queryCone(world, 0, 0, 1, { facing: 0, angle: -1 }), 'angle is -1'],
  [(world) => publish(world, defineEvent('blast'), { near: { x: 0, y: 0, radius: -1 } }), '-1'],
])('a bad query is refused: %#', (query, message) => {
  expect(() => query(createArena().world)).toThrow(message)
})

test('a world with no collision is told what to call', () => {
  const world = createWorld()
  addSimulation(world)
  expect(() => queryRadius(world, 0, 0, 1)).toThrow('Call addCollision')
})
