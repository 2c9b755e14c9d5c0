import { existsSync } from 'node:fs'
import { parseTeam, TEAMS, type TeamSheet } from 'bitstate/match'
import { readBytes } from '../files.ts'
import { loadCoach } from './coaches.ts'
import type { BatchFlags } from './flags.ts'
import { nameSide } from './table.ts'

const MAX_BYTES = 400_000

function loadTeam(name: string | undefined, fallback: TeamSheet): TeamSheet {
  if (name === undefined) return fallback
  if (existsSync(name)) return parseTeam(readBytes(name, MAX_BYTES), name)
  if (Object.hasOwn(TEAMS, name)) return TEAMS[name as keyof typeof TEAMS]
  throw new Error(`'${name}' is neither a file nor a built-in team (${Object.keys(TEAMS).join(', ')})`)
}

/** The two teams, and what a table calls them. The coaches are loaded too, so that a bad one fails at once. */
export async function loadTeams(flags: BatchFlags) {
  const teams = { home: loadTeam(flags.home, TEAMS.reds), away: loadTeam(flags.away, TEAMS.blues) }
  const names = {
    home: nameSide(teams.home, await loadCoach(flags.homeCoach)),
    away: nameSide(teams.away, await loadCoach(flags.awayCoach)),
  }
  return { teams, names }
}
