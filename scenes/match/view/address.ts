import type { Kit } from '../../app/kit/kit.ts'
import { createMatch, defineTeam, type MatchSetup, TEAMS, type TeamSheet } from '../sim/index.ts'
import { openMatch, recordMatch } from '../sim/recording.ts'
import { createSession, readThrough, type Session } from './playback/session.ts'

// The address names the match: `seed`, `home`, `away`, `shootout` and `recording`. So Restart, Back and a new seed
// all keep the teams. What comes from a file is kept by the tab, under the name that the address gives.

const FILE_PREFIX = 'file:'
const STORAGE_PREFIX = 'bitstate.team.'
/** The last one opened. It can be too large for storage, so it does not outlive the page. */
let keptRecording: { readonly name: string; readonly bytes: Uint8Array } | undefined

/** The key of a built-in team that is the same as `team`, if there is one. */
export const builtInKey = (team: TeamSheet): string | undefined =>
  Object.entries(TEAMS).find(([, other]) => JSON.stringify(other) === JSON.stringify(team))?.[0]

/** Gives what stands for the team in an address. */
function keepTeam(team: TeamSheet, place: 'home' | 'away'): string {
  const key = builtInKey(team)
  if (key) return key
  const name = `${FILE_PREFIX}${place}:${team.name}`
  sessionStorage.setItem(STORAGE_PREFIX + name, JSON.stringify(team))
  return name
}

function findTeam(name: string | null): TeamSheet | undefined {
  if (!name) return undefined
  if (Object.hasOwn(TEAMS, name)) return TEAMS[name as keyof typeof TEAMS]
  const kept = sessionStorage.getItem(STORAGE_PREFIX + name)
  if (kept) return defineTeam(JSON.parse(kept), name)
  if (name.startsWith(FILE_PREFIX)) throw new Error('A team came from a file that this tab has not opened.')
  throw new Error(`There is no team “${name}”. Try ${Object.keys(TEAMS).join(', ')}.`)
}

/** Goes to a match as a link would. The one on screen stays until the new one is ready. */
export function goToMatch(
  kit: Kit,
  { seed, home, away, shootout }: MatchSetup,
  recording?: typeof keptRecording,
): void {
  const params = new URLSearchParams({ scene: 'match', seed: String(seed) })
  params.set('home', keepTeam(home, 'home'))
  params.set('away', keepTeam(away, 'away'))
  if (shootout) params.set('shootout', '1')
  if (recording) {
    keptRecording = recording
    params.set('recording', recording.name)
  }
  const link = kit.panel.appendChild(Object.assign(document.createElement('a'), { href: `?${params}` }))
  link.click()
  link.remove()
}

/** The match that the address names. */
export async function openSession(kit: Kit): Promise<Session> {
  const { params } = kit
  const recordingName = params.get('recording')
  // The app makes the address of another seed from these, and that is a new match.
  params.delete('recording')
  if (recordingName !== null && keptRecording?.name === recordingName) {
    const { match, recording } = openMatch(keptRecording.bytes)
    const session = createSession(match, recording)
    await readThrough(session)
    return session
  }
  if (recordingName !== null) {
    kit.showError(
      `“${recordingName}” is no longer open`,
      'This is a new match from its seed. Open the file again.',
    )
  }
  const match = createMatch({
    // The command line reads 007 as 7.
    seed: kit.seed.replace(/^0+(?=\d+$)/, ''),
    home: findTeam(params.get('home')),
    away: findTeam(params.get('away')),
    shootout: params.get('shootout') === '1',
  })
  return createSession(match, recordMatch(match))
}
