import { addEntity } from 'bitecs'
import { type ColliderOptions, isTouching, removeCollider } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createArena, type Point } from './arena.ts'

// The reference shares nothing with the engine: it tries every pair, and finds times by searching on the gap.

interface Body {
  at: Required<Point>
  move: Required<Point>
  collider: ColliderOptions
}

const TOLERANCE = 1e-6
const real = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: 0, max: 1e9 })).map((n) => min + ((max - min) * n) / 1e9)
const often = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: usual, weight: 6 }, { arbitrary: rare, weight: 1 })
const size = often(real(0.2, 3), real(3, 60))
const body = (sensor: fc.Arbitrary<boolean>): fc.Arbitrary<Body> =>
  fc.record({
    at: fc.tuple(real(-30, 30), real(-30, 30), real(0, 3)),
    move: fc.oneof(
      fc.constant<Required<Point>>([0, 0, 0]),
      often(
        fc.tuple(real(-4, 4), real(-4, 4), real(-3, 3)),
        fc.tuple(real(-90, 90), real(-90, 90), real(0, 0)),
      ),
    ),
    collider: fc
      .tuple(
        fc.oneof(fc.record({ radius: size }), fc.record({ width: size, depth: size })),
        fc.record({
          height: fc.option(real(0.2, 3), { nil: undefined, freq: 2 }),
          layer: fc.constantFrom(1, 2, 3, 2 ** 31),
          sensor,
        }),
        fc.oneof(
          fc.constant({}),
          fc.record({ probe: fc.constant(true), mask: fc.constantFrom(1, 2, 2 ** 32 - 1) }),
        ),
      )
      .map(([shape, traits, role]) => ({ ...shape, ...traits, ...role })),
  })
const crowd = (sensor: fc.Arbitrary<boolean>) => fc.array(body(sensor), { maxLength: 70, size: 'max' })

const looksFor = (a: Body, b: Body) =>
  a.collider.probe && ((a.collider.mask ?? -1) & (b.collider.layer ?? 1)) !== 0
const place = ({ at, move }: Body, time: number) => at.map((start, axis) => start + move[axis] * time)

/** Negative when the two overlap. Convex in the positions. */
function gap(
  { collider: a }: Body,
  [ax, ay, az]: number[],
  { collider: b }: Body,
  [bx, by, bz]: number[],
): number {
  const x = Math.abs(ax - bx) - ((a.width ?? 0) + (b.width ?? 0)) / 2
  const y = Math.abs(ay - by) - ((a.depth ?? 0) + (b.depth ?? 0)) / 2
  const flat = (x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y)) - (a.radius ?? 0) - (b.radius ?? 0)
  return a.height && b.height ? Math.max(flat, az - bz - b.height, bz - az - a.height) : flat
}

function search(a: Body, b: Body, until = 1) {
  const gapAt = (time: number) => gap(a, place(a, time), b, place(b, time))
  let [low, high] = [0, until]
  for (let i = 0; i < 60; i++) {
    const third = (high - low) / 3
    if (gapAt(low + third) <= gapAt(high - third)) high -= third
    else low += third
  }
  const least = gapAt(low)
  let [before, first] = [0, low]
  for (let i = 0; i < 40 && least < 0; i++) {
    const middle = (before + first) / 2
    if (gapAt(middle) <= 0) first = middle
    else before = middle
  }
  return { least, first }
}

function play(bodies: Body[]) {
  const arena = createArena()
  for (const { at, move, collider } of bodies) arena.add(at, collider, move)
  return { ...arena, heard: arena.tick() }
}

test('sensors report the pairs and times that trying every pair finds, in order of time', () => {
  let begins = 0
  const property = fc.property(crowd(fc.constant(true)), (bodies) => {
    const { world, heard } = play(bodies)
    const times = heard.map(({ time }) => time)
    expect(times).toEqual(times.toSorted((a, b) => a - b))
    for (const [i, a] of bodies.entries()) {
      for (const [j, b] of bodies.entries()) {
        if (j <= i) continue
        const found = heard.filter(
          (e) => Math.min(e.probe, e.other) === i + 1 && Math.max(e.probe, e.other) === j + 1,
        )
        const { least, first } = looksFor(a, b) || looksFor(b, a) ? search(a, b) : { least: 1, first: 0 }
        if (Math.abs(least) < TOLERANCE) continue
        if (least > 0) {
          if (found.length > 0) throw new Error(`${i + 1} and ${j + 1} never touch`)
          continue
        }
        begins++
        const touching = isTouching(world, i + 1, j + 1)
        expect(found.map(({ kind }) => kind)).toEqual(touching ? ['begin'] : ['begin', 'end'])
        expect(found[0].probe).toBe(looksFor(a, b) ? i + 1 : j + 1)
        expect(found[0].time).toBeCloseTo(first, 6)
        const lastGap = gap(a, place(a, 1), b, place(b, 1))
        if (touching) expect(lastGap).toBeLessThan(0.7)
        else expect(lastGap).toBeGreaterThan(0)

        const { x, y, z, nx, ny, nz, time, probe } = found[0]
        const dot: Body = { ...a, collider: { radius: 0, height: Number.MIN_VALUE } }
        for (const party of [a, b])
          expect(gap(party, place(party, time), dot, [x, y, z])).toBeLessThan(TOLERANCE)
        const [mine, theirs] = probe === i + 1 ? [a, b] : [b, a]
        const gapAfter = (push: number) => {
          const pushed = place(mine, time).map((at, axis) => at + push * [nx, ny, nz][axis])
          return gap(mine, pushed, theirs, place(theirs, time))
        }
        expect(gapAfter(0.01) - gapAfter(0)).toBeCloseTo(0.01, 6)
      }
    }
  })
  fc.assert(property, { seed: 2, numRuns: 120, endOnFailure: true })
  expect(begins).toBeGreaterThan(2000)
})

test('a probe that stops gets no deeper into a still solid, and stops short only at one', () => {
  let stopped = 0
  const property = fc.property(crowd(fc.constant(false)), (all) => {
    const bodies = all.map(
      (one): Body =>
        one.collider.probe
          ? { ...one, collider: { ...one.collider, response: 'stop' } }
          : { ...one, move: [0, 0, 0] },
    )
    const { world, positionOf } = play(bodies)
    for (const [i, probe] of bodies.entries()) {
      if (!probe.collider.probe) continue
      const [x, y, z] = positionOf(i + 1).map((end, axis) => end - probe.at[axis])
      const travelled: Body = { ...probe, move: [x, y, z] }
      const solids = [...bodies.entries()].filter(
        ([, other]) => !other.collider.probe && looksFor(probe, other),
      )
      for (const [, solid] of solids) {
        const skin =
          Math.min(...[probe, solid].map(({ collider }) => collider.radius ?? collider.width ?? 0)) / 128
        const allowed = Math.min(gap(probe, probe.at, solid, solid.at), -skin * Math.SQRT2)
        expect(search(travelled, solid).least).toBeGreaterThan(allowed - TOLERANCE)
      }
      if (Math.hypot(x, y, z) > Math.hypot(...probe.move) - TOLERANCE) continue
      stopped++
      expect(solids.some(([j]) => isTouching(world, i + 1, j + 1))).toBe(true)
    }
  })
  fc.assert(property, { seed: 3, numRuns: 150, endOnFailure: true })
  expect(stopped).toBeGreaterThan(200)
})

test('results do not depend on the order in which colliders were added, or on ones that came and went', () => {
  const property = fc.property(crowd(fc.boolean()), fc.func(fc.integer()), (bodies, rank) => {
    const plain = createArena()
    const shuffled = createArena()
    for (const { at, move, collider } of bodies) plain.add(at, collider, move)
    const eids = bodies.map(() => addEntity(shuffled.world)).sort((a, b) => rank(a) - rank(b))
    for (const eid of eids) shuffled.add([0, 0], { radius: 9, probe: rank(eid) % 2 === 0 }, [0, 0], eid)
    for (const eid of eids.toReversed()) {
      removeCollider(shuffled.world, eid)
      shuffled.add(bodies[eid - 1].at, bodies[eid - 1].collider, bodies[eid - 1].move, eid)
    }
    const open = new Set<string>()
    for (let tick = 0; tick < 4; tick++) {
      const heard = plain.tick()
      expect(JSON.stringify(shuffled.tick())).toBe(JSON.stringify(heard))
      for (const { kind, probe, other } of heard) {
        expect(open.delete(`${probe} ${other}`)).toBe(kind !== 'begin')
        if (kind !== 'end') open.add(`${probe} ${other}`)
      }
    }
    expect(eids.map(shuffled.positionOf)).toEqual(eids.map(plain.positionOf))
  })
  fc.assert(property, { seed: 4, numRuns: 60, endOnFailure: true })
})

test('1,000 bullets among 100,000 colliders hit what brute force says they hit', () => {
  const SIDE = 3000
  const [bullets, targets] = [1000, 100_000]
  const arena = createArena({ size: bullets + targets + 1 })
  const draws = fc.sample(real(0, 1), { seed: 6, numRuns: 4 * (bullets + targets) })
  const next = () => draws.pop() ?? 0
  const somewhere = (): Point => [next() * SIDE, next() * SIDE]
  for (let i = 0; i < targets; i++) arena.add(somewhere(), { radius: 1, sensor: true })
  for (let i = 0; i < bullets; i++) {
    arena.add(somewhere(), { radius: 0.25, probe: true, layer: 2, mask: 1 }, [
      next() * 40 - 20,
      next() * 40 - 20,
    ])
  }

  const expected: string[] = []
  const { x: xs, y: ys } = arena.position
  for (let bullet = targets + 1; bullet <= targets + bullets; bullet++) {
    const [dx, dy] = arena.velocityOf(bullet)
    for (let target = 1; target <= targets; target++) {
      const x = xs[target] - xs[bullet]
      const y = ys[target] - ys[bullet]
      if (x * x + y * y > 1000) continue
      const along = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy)))
      if (Math.hypot(x - along * dx, y - along * dy) <= 1.25) expected.push(`${bullet} ${target}`)
    }
  }
  const begins = arena.tick().filter(({ kind }) => kind === 'begin')
  expect(expected.length).toBeGreaterThan(300)
  expect(begins.map(({ probe, other }) => `${probe} ${other}`).sort()).toEqual(expected.sort())
})
