import { getTeam, type Match } from 'bitstate/match'

/** Colours nearer than this in RGB are hard to tell apart on a small figure. */
const CLASH = 110
const CHANGE_STRIPS = [
  { shirt: '#f4f4f0', number: '#14181f' },
  { shirt: '#1b1f2a', number: '#ffffff' },
]
const KEEPER_SHIRTS = ['#f2c230', '#f28cc8', '#3ddad7', '#9b5de5', '#ff7f2a']

export const CARD_COLOURS = { yellow: 0xfacc15, red: 0xef4444 } as const

/** What a side wears, as `#rrggbb`. */
export interface Strip {
  readonly shirt: string
  readonly number: string
  readonly keeper: string
}

const channels = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16))

function clashes(one: string, other: string): boolean {
  const theirs = channels(other)
  return Math.hypot(...channels(one).map((value, i) => value - theirs[i])) < CLASH
}

/** From 0 to 255. */
function brightness(hex: string): number {
  const [red, green, blue] = channels(hex)
  return 0.3 * red + 0.59 * green + 0.11 * blue
}

export const isLight = (hex: string): boolean => brightness(hex) > 150

/** The CSS colour of a side's bars and marks on the dark page, where a black shirt's would not show. */
export const inkOf = (shirt: string): string =>
  brightness(shirt) < 60 ? `color-mix(in srgb, ${shirt} 50%, white)` : shirt

/** By side. As in a real match, the visitors and then the keepers change if their colours clash. */
export function chooseStrips(match: Match): readonly [Strip, Strip] {
  const home = getTeam(match, 0).colours
  const usual = getTeam(match, 1).colours
  const away = { ...usual, ...[usual, ...CHANGE_STRIPS].find(({ shirt }) => !clashes(shirt, home.shirt)) }
  const standOut = (wanted: string) =>
    [wanted, ...KEEPER_SHIRTS].find((hex) => !clashes(hex, home.shirt) && !clashes(hex, away.shirt)) ?? wanted
  return [
    { ...home, keeper: standOut(home.keeper) },
    { ...away, keeper: standOut(away.keeper) },
  ]
}
