// Math.exp and Math.log are left to each engine and differ in their last bits. These use only operations
// that IEEE 754 defines exactly, so they agree everywhere. Changing a term changes users' checksums.

// ln 2 in two parts. The first has 40 bits, so its product with any binary exponent is exact.
const LN2_HIGH = 0.6931471805592082
const LN2_LOW = 7.371002565167799e-13
const OVERFLOWS_ABOVE = 710
const UNDERFLOWS_BELOW = -746
const TWO_TO_THE_30 = 1073741824

/** Exact, for an integer from -1022 to 1023. */
function powerOfTwo(exponent: number): number {
  let power = 1
  let square = exponent < 0 ? 0.5 : 2
  for (let bits = Math.abs(exponent); bits > 0; bits >>= 1) {
    if (bits & 1) power *= square
    square *= square
  }
  return power
}

/** e to the power of x, with the same bits in every JavaScript engine. */
export function exp(x: number): number {
  if (x > OVERFLOWS_ABOVE) return Number.POSITIVE_INFINITY
  if (x < UNDERFLOWS_BELOW) return 0
  const exponent = Math.floor(x / Math.LN2 + 0.5)
  const r = x - exponent * LN2_HIGH - exponent * LN2_LOW
  const tail =
    1 / 40320 +
    r * (1 / 362880 + r * (1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r * (1 / 6227020800)))))
  const series =
    1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * tail)))))
  // Scaled in two steps, since 2^exponent alone can be out of range when the result is not.
  const half = exponent >> 1
  return (1 + (r + r * r * series)) * powerOfTwo(half) * powerOfTwo(exponent - half)
}

/** The natural logarithm, with the same bits in every JavaScript engine. NaN below 0 and -Infinity at 0. */
export function log(x: number): number {
  if (x === 0) return Number.NEGATIVE_INFINITY
  if (!(x > 0)) return Number.NaN
  if (x === Number.POSITIVE_INFINITY) return x

  // x = mantissa × 2^exponent, with the mantissa between √½ and √2.
  let mantissa = x
  let exponent = 0
  for (; mantissa >= TWO_TO_THE_30; exponent += 30) mantissa /= TWO_TO_THE_30
  for (; mantissa < Math.SQRT1_2; exponent -= 30) mantissa *= TWO_TO_THE_30
  const bits = 32 - Math.clz32(mantissa * Math.SQRT1_2)
  mantissa /= 1 << bits
  exponent += bits

  // ln m = 2 atanh(t), with t = (m - 1) / (m + 1).
  const t = (mantissa - 1) / (mantissa + 1)
  const s = t * t
  const tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s * (1 / 21)))))
  const series = s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail))))
  return exponent * LN2_HIGH + (2 * t + (2 * t * series + exponent * LN2_LOW))
}
