import { BitstateError } from 'bitstate'
import * as v from 'valibot'
import { between, explain, fields } from './checks.ts'
import { FORMATIONS, type Formation } from './formations.ts'

const ABILITIES = ['pace', 'passing', 'shooting', 'dribbling', 'tackling', 'heading', 'keeping'] as const
export type Ability = (typeof ABILITIES)[number]

/** Abilities run from 0 to 100. The match is calibrated between teams of this level. */
const USUAL_ABILITY = 70

export type PlayerSheet = { readonly name: string; readonly number: number } & Readonly<
  Record<Ability, number>
>

/** A team with every default filled in. It is plain JSON, and a valid team file itself. */
export interface TeamSheet {
  readonly version: 1
  readonly name: string
  /** CSS hex colours, `#rrggbb`. */
  readonly colours: { readonly shirt: string; readonly number: string; readonly keeper: string }
  readonly formation: Formation
  /** Each from 0 to 1, with 0.5 the usual. */
  readonly tactics: { readonly lineHeight: number; readonly pressing: number; readonly directness: number }
  /** Eleven, in the order of the formation's places. */
  readonly players: readonly PlayerSheet[]
}

const COLOUR = 'must be a colour such as "#d7263d" (in YAML, put it in quotes)'
const colour = v.pipe(
  v.string(COLOUR),
  v.regex(/^#([0-9a-f]{3}){1,2}$/i, COLOUR),
  v.transform((hex) => (hex.length === 4 ? hex.replace(/\w/g, '$&$&') : hex).toLowerCase()),
)
const NAME = 'must be text of 1 to 40 characters on one line'
const name = v.pipe(
  v.string(NAME),
  v.trim(),
  v.regex(/^\P{Cc}{1,40}$/u, NAME),
  v.excludes('\ufffd', 'must be readable text (save the file as UTF-8)'),
)
const ability = v.optional(between(0, 100))
const tactic = v.optional(between(0, 1), 0.5)
const formations = Object.keys(FORMATIONS) as Formation[]

const TeamFile = fields({
  version: v.optional(v.literal(1, 'must be 1, the only version that this program reads'), 1),
  name,
  colours: v.optional(
    fields({
      shirt: v.optional(colour, '#8a94a6'),
      number: v.optional(colour),
      keeper: v.optional(colour, '#f2c230'),
    }),
    {},
  ),
  formation: v.optional(v.picklist(formations, `must be one of ${formations.join(', ')}`), '4-4-2'),
  tactics: v.optional(fields({ lineHeight: tactic, pressing: tactic, directness: tactic }), {}),
  ability,
  players: v.optional(
    v.pipe(
      v.array(
        fields({
          name: v.optional(name),
          number: v.optional(v.pipe(between(1, 99), v.integer('must be a whole number'))),
          ability,
          pace: ability,
          passing: ability,
          shooting: ability,
          dribbling: ability,
          tackling: ability,
          heading: ability,
          keeping: ability,
        }),
        'must be a list of 11 players',
      ),
      v.length(11, 'must list exactly 11 players, the keeper first'),
    ),
  ),
})

/** What a team file may hold. Only `name` is required. */
export type TeamInput = { readonly name: string } & Readonly<Record<string, unknown>>

function readableOn(shirt: string): string {
  const rgb = Number.parseInt(shirt.slice(1), 16)
  const brightness = 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255)
  return brightness > 150 ? '#14181f' : '#ffffff'
}

/** Checks a team and fills in its defaults. An error names each faulty field, and starts with `source`. */
export function defineTeam(input: unknown, source = 'team'): TeamSheet {
  const result = v.safeParse(TeamFile, input, { abortPipeEarly: true })
  if (!result.success) throw new BitstateError(`${source}: ${explain(result.issues, 'the team')}`)
  const { version, name, colours, formation, tactics, players = [], ability = USUAL_ABILITY } = result.output
  const taken = new Set<number>()
  players.forEach(({ number }, i) => {
    if (number === undefined) return
    if (taken.has(number))
      throw new BitstateError(`${source}: players[${i}].number ${number} is already taken`)
    taken.add(number)
  })
  const freeNumber = (wanted: number): number => {
    if (taken.has(wanted)) return freeNumber(Math.max(wanted + 1, 12))
    taken.add(wanted)
    return wanted
  }
  return {
    version,
    name,
    colours: {
      shirt: colours.shirt,
      number: colours.number ?? readableOn(colours.shirt),
      keeper: colours.keeper,
    },
    formation,
    tactics,
    players: FORMATIONS[formation].map((slot, i) => {
      const player = players[i] ?? {}
      const number = player.number ?? freeNumber(slot.number)
      const levels = ABILITIES.map((key) => [key, player[key] ?? player.ability ?? ability])
      return { name: player.name ?? `No. ${number}`, number, ...Object.fromEntries(levels) }
    }),
  }
}
