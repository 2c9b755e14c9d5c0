// Math.sin, cos and atan2 are left to each engine and differ in their last bits. These use only operations
// that IEEE 754 defines exactly, so they agree everywhere. Changing a term changes users' checksums.

const HALF_PI = Math.PI / 2
// π/2 in three parts. The first two have 33 bits, so their products with a 20-bit count are exact.
const HALF_PI_HIGH = 1.5707963267341256
const HALF_PI_MIDDLE = 6.077100506303966e-11
const HALF_PI_LOW = 2.0222662487959506e-21
const LARGEST_EXACT_RADIANS = 1.6e6
const TAN_SIXTEENTH_TURN = 0.41421356237309503

/** Taylor series, for |r| ≤ π/4. */
function sinNearZero(r: number): number {
  const s = r * r
  const tail =
    1 / 362880 +
    s * (-1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368000 + s * (1 / 355687428096000))))
  return r + r * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)))
}

/** Taylor series, for |r| ≤ π/4. */
function cosNearZero(r: number): number {
  const s = r * r
  const tail = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s * (1 / 20922789888000)))
  return 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * tail))))
}

function shiftedSin(radians: number, quarterTurns: number): number {
  // % is exact. Its divisor is not quite 2π, which moves the angle by less than the spacing of doubles there.
  const x = Math.abs(radians) > LARGEST_EXACT_RADIANS ? radians % (2 * Math.PI) : radians
  const count = Math.floor(x / HALF_PI + 0.5)
  const r = x - count * HALF_PI_HIGH - count * HALF_PI_MIDDLE - count * HALF_PI_LOW
  const quadrant = count + quarterTurns
  const value = quadrant & 1 ? cosNearZero(r) : sinNearZero(r)
  return quadrant & 2 ? -value : value
}

/** The sine of an angle in radians, with the same bits in every JavaScript engine. */
export function sin(radians: number): number {
  return radians === 0 ? radians : shiftedSin(radians, 0)
}

/** The cosine of an angle in radians, with the same bits in every JavaScript engine. */
export function cos(radians: number): number {
  return shiftedSin(radians, 1)
}

/** For |t| ≤ tan(π/8). Halving the angle first lets eleven terms of the series reach full precision. */
function atanNearZero(t: number): number {
  const doubled = t / (0.5 + 0.5 * Math.sqrt(1 + t * t))
  const s = doubled * doubled * 0.25
  const tail = -1 / 11 + s * (1 / 13 + s * (-1 / 15 + s * (1 / 17 + s * (-1 / 19 + s * (1 / 21)))))
  return doubled + doubled * s * (-1 / 3 + s * (1 / 5 + s * (-1 / 7 + s * (1 / 9 + s * tail))))
}

/** For t in [0, 1]. */
function atanOfFraction(t: number): number {
  return t > TAN_SIXTEENTH_TURN ? Math.PI / 4 + atanNearZero((t - 1) / (t + 1)) : atanNearZero(t)
}

const hasMinusSign = (value: number) => value < 0 || Object.is(value, -0)

/**
 * The angle of (x, y) from the positive x axis, in radians from -π to π, with the same bits in every
 * JavaScript engine. Zeros and infinities give what Math.atan2 gives.
 */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x)
  const up = Math.abs(y)
  let angle: number
  if (up === across) angle = up === 0 ? 0 : Math.PI / 4
  else angle = up < across ? atanOfFraction(up / across) : HALF_PI - atanOfFraction(across / up)
  if (hasMinusSign(x)) angle = Math.PI - angle
  return hasMinusSign(y) ? -angle : angle
}
