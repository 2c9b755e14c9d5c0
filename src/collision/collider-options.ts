import { shown } from '../world/error.ts'

type Shape =
  | { radius: number; width?: undefined; depth?: undefined }
  | { width: number; depth: number; radius?: undefined }

/** A circle (`radius`) or an axis-aligned box (`width` along x, `depth` along y), centred on the position. */
export type ColliderOptions = Shape & {
  /** It spans z to z + height. Endless by default. */
  height?: number
  /** Up to 32 bits that say what it is. 1 by default. */
  layer?: number
  /** Only probes run tests. */
  probe?: boolean
  /** A probe tests the colliders whose layer shares a bit with this. All bits by default. */
  mask?: number
  /** A sensor stops nothing, and nothing stops it. */
  sensor?: boolean
  /** The share of its approach speed that a probe gets back from this solid. 0 by default. */
  bounce?: number
  /**
   * What this probe does at a solid. `slide`, the default, goes on along it or bounces, and is pushed by one that
   * moves. `stick` stays fixed to it. `stop` ends its move where it touches, and takes every solid to be still.
   */
  response?: 'slide' | 'stick' | 'stop'
}

const SIZE = { rule: 'a finite number above 0', holds: (n: unknown) => Number.isFinite(n) && Number(n) > 0 }
export const BITS = {
  rule: 'an integer of up to 32 bits',
  holds: (n: unknown) => typeof n === 'number' && (n === n >>> 0 || n === (n | 0)),
}
const FLAG = { rule: 'true or false', holds: (flag: unknown) => typeof flag === 'boolean' }
const RULES: Record<keyof ColliderOptions, typeof SIZE> = {
  radius: SIZE,
  width: SIZE,
  depth: SIZE,
  height: { rule: 'a number above 0', holds: (n) => typeof n === 'number' && n > 0 },
  layer: BITS,
  probe: FLAG,
  mask: BITS,
  sensor: FLAG,
  bounce: { rule: 'a finite number, 0 or more', holds: (n) => Number.isFinite(n) && Number(n) >= 0 },
  response: {
    rule: '"slide", "stick" or "stop"',
    holds: (name) => name === 'slide' || name === 'stick' || name === 'stop',
  },
}

export const COLLIDER_OPTIONS = /* @__PURE__ */ Object.keys(RULES)

/** Says what is wrong with the values of known options, or gives '' if nothing is. */
export function faultOfOptions(options: ColliderOptions): string {
  for (const key in options) {
    const value = options[key as keyof ColliderOptions]
    const { rule, holds } = RULES[key as keyof ColliderOptions]
    if (value !== undefined && !holds(value)) return `${key} is ${shown(value)}, but must be ${rule}.`
  }
  const isCircle = options.radius !== undefined
  if (isCircle === (options.width !== undefined) || isCircle === (options.depth !== undefined)) {
    return 'give either `radius`, or `width` and `depth` (along x and y; `height` is along z).'
  }
  if (options.response !== undefined && (!options.probe || options.sensor)) {
    return 'only a probe that is not a sensor has a `response`.'
  }
  return options.mask !== undefined && !options.probe ? 'only a probe uses `mask`. Add probe: true.' : ''
}
