import { existsSync } from 'node:fs'
import { TEAMS, type TeamSheet } from '../../scenes/match/sim/index.ts'
import { readBytes } from './files.ts'
import type { BatchFlags } from './flags.ts'

const MAX_BYTES = 400_000

async function loadTeam(name: string | undefined, fallback: TeamSheet): Promise<TeamSheet> {
  if (name === undefined) return fallback
  if (!existsSync(name)) {
    if (Object.hasOwn(TEAMS, name)) return TEAMS[name as keyof typeof TEAMS]
    throw new Error(`'${name}' is neither a file nor a built-in team (${Object.keys(TEAMS).join(', ')})`)
  }
  // Loaded only when needed: start-up counts towards a match's time.
  const { parseTeam } = await import('../../scenes/match/teams/parse-team.ts')
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  return parseTeam(legacyHookDecode(readBytes(name, MAX_BYTES), 'utf-8'), name)
}

export async function loadTeams({ home, away }: BatchFlags): Promise<{ home: TeamSheet; away: TeamSheet }> {
  return { home: await loadTeam(home, TEAMS.reds), away: await loadTeam(away, TEAMS.blues) }
}
