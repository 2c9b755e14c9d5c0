/** A number from 0 up with no rounding, in lowest terms. */
export class Fraction {
  readonly top: bigint
  readonly bottom: bigint

  constructor(top: bigint, bottom = 1n) {
    let [a, b] = [top, bottom]
    while (b !== 0n) [a, b] = [b, a % b]
    this.top = top / a
    this.bottom = bottom / a
  }

  /** The decimal as it is written, so 0.1 is one tenth. */
  static of(value: number): Fraction {
    const [digits, exponent] = value.toExponential().split('e')
    const [whole, decimals = ''] = digits.split('.')
    const shift = Number(exponent) - decimals.length
    const zeros = '0'.repeat(Math.abs(shift))
    return new Fraction(
      BigInt(whole + decimals + (shift > 0 ? zeros : '')),
      BigInt(`1${shift < 0 ? zeros : ''}`),
    )
  }

  plus({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom)
  }

  times({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * top, this.bottom * bottom)
  }

  over({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * bottom, this.bottom * top)
  }

  /** Either part may be too large for a double, so it goes by way of enough decimal digits. */
  toNumber(): number {
    const places = 30 + Math.max(0, String(this.bottom).length - String(this.top).length)
    return Number(`${(this.top * BigInt(`1${'0'.repeat(places)}`)) / this.bottom}e-${places}`)
  }

  toString(): string {
    return this.bottom === 1n ? String(this.top) : `${this.top}/${this.bottom}`
  }
}

export const ZERO = new Fraction(0n)
export const ONE = new Fraction(1n)

export const sum = (fractions: Iterable<Fraction>): Fraction =>
  [...fractions].reduce((a, b) => a.plus(b), ZERO)

export function addTo<Key>(shares: Map<Key, Fraction>, key: Key, share: Fraction): void {
  shares.set(key, shares.get(key)?.plus(share) ?? share)
}
