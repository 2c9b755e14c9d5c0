import { removeEntity } from 'bitecs'
import { checksum, isTouching, restore, snapshot, teleport } from 'bitstate'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createArena } from './arena.ts'

const TILE = { width: 1, depth: 1 }
const BALL = { radius: 0.5, probe: true }
const SHAPES = [{ width: 0.8, depth: 0.8 }, TILE, { radius: 0.4 }, { radius: 0.5 }]
const CASES = SHAPES.flatMap((shape) => [Float32Array, Float64Array].map((Column) => ({ shape, Column })))
const halfOf = (shape) => shape.radius ?? shape.width / 2
const near = (values) => values.map((value) => expect.closeTo(value, 3))

function run(arena, ticks, each = () => {}) {
  return Array.from({ length: ticks }, () => {
    each()
    return arena.tick()
  }).flat()
}

describe.each(CASES)('$shape in a $Column.name', ({ shape, Column }) => {
  // `across` is the axis of the surface's normal.
  test.each([
    { across: 'y', speed: 5, gravity: 10, side: 1 },
    { across: 'y', speed: -0.7, gravity: 300, side: 1 },
    { across: 'y', speed: 9, gravity: 0.01, side: -1 },
    { across: 'y', speed: 5, gravity: 0, side: 1 },
    { across: 'x', speed: -5, gravity: 30, side: 1 },
    { across: 'x', speed: 130, gravity: 30, side: -1 },
  ])('runs along tiles as along one slab: %o', ({ across, speed, gravity, side }) => {
    const arena = createArena({ Column, tickRate: 60 })
    const along = across === 'y' ? 'x' : 'y'
    const at = (a, b) => (across === 'y' ? [a, b] : [b, a])
    const tiles = Array.from({ length: 281 }, (_, i) => arena.add(at(i - 140, 3.3), TILE))
    const hero = arena.add(at(0, 3.3 + 2 * side), { ...shape, probe: true }, at(0, -7 * side))
    const heard = run(arena, 15)
    for (let i = 0; i < 60; i++) {
      arena.velocity[along][hero] = speed
      arena.velocity[across][hero] -= (side * gravity) / 60
      heard.push(...arena.tick())
      expect(tiles.some((tile) => isTouching(arena.world, hero, tile))).toBe(true)
    }
    expect(arena.positionOf(hero)).toEqual(near([...at(speed, 3.3 + side * (0.5 + halfOf(shape))), 0]))
    expect(new Set(heard.map(({ nx, ny }) => `${nx},${ny}`))).toEqual(new Set([at(0, side).join()]))
    const begun = heard.filter(({ kind }) => kind === 'begin').map(({ other }) => other)
    expect(begun).toEqual([...new Set(begun)])
  })

  test('comes to rest in a corner of tiles, and jumps up along its wall', () => {
    const arena = createArena({ Column, tickRate: 60 })
    for (let i = 0; i < 9; i++)
      for (const at of [
        [i, 0],
        [8, i + 1],
      ])
        arena.add(at, TILE)
    const hero = arena.add([5, 2], { ...shape, probe: true })
    const press = () => arena.setVelocity(hero, [5, arena.velocity.y[hero] - 0.2])
    run(arena, 90, press)
    expect(arena.positionOf(hero)).toEqual(near([7.5 - halfOf(shape), 0.5 + halfOf(shape), 0]))
    arena.velocity.y[hero] = 10
    run(arena, 40, press)
    expect(arena.velocity.y[hero]).toBeCloseTo(2, 3)
  })

  test('rides a lift for minutes without sinking, even in a cage that fits it exactly', () => {
    const arena = createArena({ Column, tickRate: 60 })
    const half = halfOf(shape)
    const floor = arena.add([0, 0], { width: 4, depth: 1 }, [0, 0.37])
    arena.add([0, 1 + 2 * half], { width: 4, depth: 1 }, [0, 0.37])
    const hero = arena.add([0, 0.5 + half], { ...shape, probe: true })
    const heard = run(arena, 4000, () => (arena.velocity.y[hero] -= 0.2))
    expect(arena.position.y[hero] - arena.position.y[floor]).toBeCloseTo(0.5 + half, 2)
    expect(heard.filter(({ kind }) => kind !== 'begin')).toEqual([])
  })
})

test('a character with a height walks over a floor of blocks', () => {
  const arena = createArena({ tickRate: 60 })
  for (let i = 0; i < 64; i++) arena.add([i % 8, i >> 3, 0], { ...TILE, height: 1 })
  const hero = arena.add([0, 0, 1], { radius: 0.4, height: 2, probe: true })
  const heard = run(arena, 60, () => arena.setVelocity(hero, [5, 5, arena.velocity.z[hero] - 0.2]))
  expect(arena.positionOf(hero)).toEqual(near([5, 5, 1]))
  expect(heard.filter(({ kind, nz }) => kind === 'begin' && nz !== 1)).toEqual([])
})

test('one move slides along a floor to a wall, and reports what lies on that path only', () => {
  const { add, tick, positionOf, velocityOf } = createArena()
  const floor = add([0, -1], { width: 100, depth: 1 })
  const wall = add([9, 0], { width: 1, depth: 100 })
  const coin = add([6, 0], { radius: 0.25, sensor: true })
  add([6, -4], { radius: 0.25, sensor: true })
  const ball = add([0, 2], BALL, [10, -10])
  const begun = tick().filter(({ kind }) => kind === 'begin')
  expect(begun.map(({ other, time }) => [other, time])).toEqual([
    [floor, expect.closeTo(0.2)],
    [coin, expect.closeTo(0.525)],
    [wall, expect.closeTo(0.8)],
  ])
  expect([...positionOf(ball), ...velocityOf(ball)]).toEqual(near([8, 0, 0, 0, 0, 0]))
})

test('a fast thin wall pushes a still probe, through a sensor and past another probe', () => {
  const { add, tick, positionOf, velocityOf } = createArena()
  add([5, 0], { width: 0.1, depth: 4 }, [-50, 0])
  const zone = add([-20, 0], { radius: 1, sensor: true })
  const ball = add([0, 0], { ...BALL, layer: 2 })
  const watcher = add([-30, 0], { ...BALL, sensor: true, layer: 0, mask: 2 })
  expect(tick().slice(1)).toMatchObject([
    { kind: 'begin', other: zone },
    { kind: 'end', other: zone },
    { kind: 'begin', probe: watcher, other: ball },
    { kind: 'end', probe: watcher, other: ball },
  ])
  expect([positionOf(ball)[0], velocityOf(ball)[0]]).toEqual(near([-45.55, -50]))
})

test.each([
  { ball: -3, paddle: 2, after: 7 },
  { ball: 0, paddle: 2, after: 4 },
  { ball: -3, paddle: -1, after: 1 },
])('a bounce is relative to the paddle: %o', ({ ball: speed, paddle, after }) => {
  const arena = createArena({ tickRate: 60 })
  arena.add([0, 0], { width: 1, depth: 4, bounce: 1 }, [paddle, 0])
  const ball = arena.add([2, 0], BALL, [speed, 0.5])
  run(arena, 60)
  expect(arena.velocityOf(ball)).toEqual(near([after, 0.5, 0]))
})

test('a ball rolls on a floor that bounces', () => {
  const arena = createArena({ tickRate: 60 })
  for (let i = 0; i < 9; i++) arena.add([i, 0], { ...TILE, bounce: 0.5 })
  const ball = arena.add([0, 1], BALL, [5, 0])
  run(arena, 60, () => (arena.velocity.y[ball] -= 10 / 60))
  expect(arena.positionOf(ball)).toEqual(near([5, 1, 0]))
})

test.each([true, false])('a crushed probe stays against the still solid (made first: %s)', (isFirst) => {
  const arena = createArena({ tickRate: 10 })
  const addWall = () => arena.add([-1, 0], { width: 1, depth: 9 })
  if (isFirst) addWall()
  const press = arena.add([3, 0], { width: 1, depth: 9 }, [-1, 0])
  if (!isFirst) addWall()
  const box = arena.add([1, 0], { ...TILE, probe: true }, [0, 0.1])
  const crushes = (ticks) => run(arena, ticks).filter(({ kind }) => kind === 'crushed')
  expect(crushes(20)).toEqual([])
  expect(crushes(3)).toMatchObject(Array(3).fill({ probe: box, other: press, nx: -1 }))
  expect(arena.positionOf(box)).toEqual(near([0, 0.23, 0]))
})

test('a round solid squeezes a probe out along a wall', () => {
  const arena = createArena({ tickRate: 10 })
  arena.add([-1, 0], { width: 1, depth: 20 })
  arena.add([3, -0.5], { radius: 1 }, [-1, 0])
  const ball = arena.add([0, 0], BALL)
  expect(run(arena, 25).filter(({ kind }) => kind === 'crushed')).toEqual([])
  expect(arena.position.x[ball]).toBeCloseTo(0, 6)
  expect(arena.position.y[ball]).toBeGreaterThan(0.9)
})

describe('a probe that sticks', () => {
  function shoot() {
    const arena = createArena()
    const cart = arena.add([5, 0], { width: 1, depth: 10 }, [0, 1])
    const arrow = arena.add([0, 0], { ...BALL, response: 'stick' }, [8, 4])
    const fall = (ticks) => run(arena, ticks, () => (arena.velocity.y[arrow] -= 1))
    arena.tick()
    return { ...arena, cart, arrow, fall }
  }

  test('goes with its solid whatever pulls at it, after a restore too', () => {
    const [game, copy] = [shoot(), shoot()]
    game.fall(2)
    teleport(copy.world, copy.arrow, 0, 0)
    restore(copy.world, snapshot(game.world))
    for (const { fall, positionOf, velocityOf, arrow } of [game, copy]) {
      expect(fall(3)).toEqual([])
      expect([...positionOf(arrow), ...velocityOf(arrow)]).toEqual([4, 7.5, 0, 0, 1, 0])
    }
    expect(checksum(copy.world)).toBe(checksum(game.world))
  })

  test('falls once the solid is gone, even if another takes its id', () => {
    const { world, add, cart, arrow, fall, position } = shoot()
    removeEntity(world, cart)
    expect(add([50, 0], TILE, [0, 1])).toBe(cart)
    fall(2)
    expect(position.y[arrow]).toBe(1.5)
  })
})

test('a probe that stops loses the rest of its move, and is not pushed', () => {
  const { add, tick, positionOf, velocityOf } = createArena()
  add([5, 0], { width: 1, depth: 10 })
  const ball = add([0, 0], { ...BALL, response: 'stop' }, [8, 4])
  add([3, 20], TILE, [-6, 0])
  const bystander = add([0, 20], { ...BALL, response: 'stop' })
  tick()
  expect([positionOf(ball), velocityOf(ball), positionOf(bystander)]).toEqual([
    [4, 2, 0],
    [0, 4, 0],
    [0, 20, 0],
  ])
})

test('among moving solids, a probe stays in its room and ends inside a solid only if that crushed it', () => {
  const real = (reach) => fc.noBias(fc.integer({ min: -1e6, max: 1e6 })).map((n) => (n * reach) / 1e6)
  const size = real(1).map((n) => 1.3 + n)
  const shape = fc.oneof(fc.record({ radius: size }), fc.record({ width: size, depth: size }))
  const solid = fc.tuple(
    fc.tuple(real(9), real(9)),
    shape,
    fc.tuple(real(1), real(1)),
    fc.constantFrom(0, 0, 1),
  )
  const moves = fc.array(fc.tuple(real(6), real(6)), { minLength: 20, maxLength: 20 })
  const seen = { touches: 0, crushes: 0 }
  const property = fc.property(fc.array(solid, { minLength: 6 }), shape, moves, (solids, own, moves) => {
    const { add, tick, position, setVelocity } = createArena({ size: 32 })
    for (const side of [-10, 10]) add([side, 0], { width: 0.1, depth: 30 })
    for (const side of [-10, 10]) add([0, side], { width: 30, depth: 0.1 })
    const eids = solids.map(([at, shape, move, bounce]) => add(at, { ...shape, bounce }, move))
    const probe = add([0, 0], { ...own, probe: true })
    const gapTo = (eid) => {
      const other = solids[eids.indexOf(eid)][1]
      const x = Math.abs(position.x[eid] - position.x[probe]) - ((own.width ?? 0) + (other.width ?? 0)) / 2
      const y = Math.abs(position.y[eid] - position.y[probe]) - ((own.depth ?? 0) + (other.depth ?? 0)) / 2
      return (x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y)) - (own.radius ?? 0) - (other.radius ?? 0)
    }
    for (const move of moves) {
      const wasClear = eids.filter((eid) => gapTo(eid) > -1e-9)
      setVelocity(probe, move)
      const heard = tick()
      const crushers = heard.filter(({ kind }) => kind === 'crushed').map(({ other }) => other)
      seen.touches += heard.length
      seen.crushes += crushers.length
      const sunk = wasClear.filter((eid) => gapTo(eid) < -0.03 && !crushers.includes(eid))
      if (sunk.length > 0) throw new Error(`sunk into ${sunk}`)
      if (Math.max(Math.abs(position.x[probe]), Math.abs(position.y[probe])) > 9.9) throw new Error('escaped')
    }
  })
  fc.assert(property, { seed: 11, numRuns: 300, endOnFailure: true })
  expect(seen.touches).toBeGreaterThan(3000)
  expect(seen.crushes).toBeGreaterThan(10)
})
