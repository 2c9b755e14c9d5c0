import { BitstateError } from 'bitstate'
import * as v from 'valibot'
import { TEAMS } from '../teams/built-in.ts'
import { explain, fields } from '../teams/checks.ts'
import { defineTeam, type TeamInput, type TeamSheet } from '../teams/team.ts'
import type { Coach } from './coaching/types.ts'
import type { MatchSetup } from './world.ts'

/** The settings of `createMatch`. */
export interface MatchOptions {
  /** 1 by default. A number and its text are the same seed. */
  readonly seed?: string | number
  /** `TEAMS.reds` and `TEAMS.blues` by default. */
  readonly home?: TeamSheet | TeamInput
  readonly away?: TeamSheet | TeamInput
  /** Whether a draw goes to penalties. */
  readonly shootout?: boolean
  readonly homeCoach?: Coach
  readonly awayCoach?: Coach
}

const coach = v.optional(
  v.custom<Coach>((input) => {
    const { name, think } = Object(input) as Coach
    return typeof name === 'string' && typeof think === 'function'
  }, 'must be a coach, such as { name: "mine", think: (view) => [] }'),
)
const SEED = 'must be a number or text'

const Options = fields({
  seed: v.optional(v.union([v.string(), v.pipe(v.number(), v.finite(SEED))], SEED), 1),
  home: v.optional(v.unknown()),
  away: v.optional(v.unknown()),
  shootout: v.optional(v.boolean('must be true or false'), false),
  homeCoach: coach,
  awayCoach: coach,
})

/** Checks the options, and fills in the defaults. */
export function readSetup(options: MatchOptions): MatchSetup {
  const result = v.safeParse(Options, options)
  if (!result.success) throw new BitstateError(`createMatch: ${explain(result.issues, 'the options')}.`)
  const { seed, home = TEAMS.reds, away = TEAMS.blues, shootout } = result.output
  return {
    // As text, so that seed 7 on the command line and ?seed=7 in the browser are the same match.
    seed: String(seed),
    home: defineTeam(home, 'the home team'),
    away: defineTeam(away, 'the away team'),
    shootout,
  }
}
