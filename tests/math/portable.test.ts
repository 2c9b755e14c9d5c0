import { createHash } from 'node:crypto'
import { atan2, cos, exp, log, sin } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const MOST_RELATIVE_ERROR = 1e-15
const RUNS = { seed: 1, numRuns: 20_000 }
const SPECIAL = [0, -0, Infinity, -Infinity, Number.NaN]

/** fc.double favours extreme exponents; the other half of the draws are spread evenly over the range. */
const between = (min: number, max: number) =>
  fc.oneof(
    fc.double({ min, max, noNaN: true }),
    fc.noBias(fc.integer({ min: 0, max: 2 ** 31 - 1 })).map((n) => min + (max - min) * (n / 2 ** 31)),
  )

const agrees = (ours: number, native: number) =>
  ours === native || Math.abs(ours - native) <= MOST_RELATIVE_ERROR * Math.abs(native) + Number.MIN_VALUE

test.each([
  ['sin', sin, Math.sin, -7, 7],
  ['sin', sin, Math.sin, -1.6e6, 1.6e6],
  ['cos', cos, Math.cos, -7, 7],
  ['cos', cos, Math.cos, -1.6e6, 1.6e6],
  ['exp', exp, Math.exp, -2, 2],
  ['exp', exp, Math.exp, -800, 800],
  ['log', log, Math.log, 0, 4],
  ['log', log, Math.log, 0, 4e9],
  ['log', log, Math.log, 0, Number.MAX_VALUE],
])('%s is within 1e-15 of the native result (%#)', (_name, ours, native, min, max) => {
  fc.assert(
    fc.property(between(min, max), (x) => agrees(ours(x), native(x))),
    RUNS,
  )
})

test('atan2 is within 1e-15 of the native result', () => {
  const coordinate = fc.oneof(between(-100, 100), fc.double({ noNaN: true }))
  fc.assert(
    fc.property(coordinate, coordinate, (y, x) => agrees(atan2(y, x), Math.atan2(y, x))),
    RUNS,
  )
})

test('sin and cos keep their accuracy beside their zeros', () => {
  for (let quarter = -2000; quarter <= 2000; quarter++) {
    const x = (quarter * Math.PI) / 2
    expect(agrees(sin(x), Math.sin(x)) && agrees(cos(x), Math.cos(x))).toBe(true)
  }
})

test('a huge angle is off by less than its own rounding, and stays on the unit circle', () => {
  fc.assert(
    fc.property(between(1.6e6, 1e300), (x) => {
      const onCircle = Math.abs(sin(x) ** 2 + cos(x) ** 2 - 1) < 1e-15
      return onCircle && Math.abs(sin(x) - Math.sin(x)) <= (x * Number.EPSILON) / 2
    }),
    RUNS,
  )
})

test('zeros, infinities and NaN give what Math gives', () => {
  for (const x of SPECIAL) {
    expect([sin(x), cos(x), exp(x), log(x)]).toEqual([Math.sin(x), Math.cos(x), Math.exp(x), Math.log(x)])
  }
  for (const x of [...SPECIAL, 1, -1]) {
    for (const y of [...SPECIAL, 1, -1]) expect(atan2(y, x)).toBe(Math.atan2(y, x))
  }
  expect([log(1), log(-1)]).toEqual([0, Number.NaN])
})

test('the bits never change, since recordings depend on them', () => {
  const results: number[] = []
  for (let i = 1; i <= 5000; i++) {
    const x = (i - 2500) / 37
    results.push(sin(x), cos(x), atan2(x, 31 - i / 53), exp(x), log(i / 61))
  }
  expect(createHash('sha256').update(results.join()).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"c64a37a83012c266"`,
  )
})
