import {
  type Coach,
  createMatch,
  defineTeam,
  getCoach,
  type Match,
  type MatchSetup,
  openMatch,
  recordMatch,
  TEAMS,
  type TeamSheet,
} from 'bitstate/match'
import { COACHES } from 'bitstate/match/coaches'
import alea from 'seedrandom/lib/alea.js'
import type { Kit } from '../../app/kit/kit.ts'
import { createSession, readThrough, type Session } from './playback/session.ts'

// The address names the match: `seed`, `home`, `away`, `homeCoach`, `awayCoach`, `shootout` and `recording`. So
// Restart, Back and a new seed all keep the teams. What comes from a file is kept by the tab, under a name that
// ends in a tag of its own, since two files may be called the same.

const FILE_PREFIX = 'file:'
const STORAGE_PREFIX = 'bitstate.team.'

/** A match as its address names it. A coach is a built-in one's name, or '' for none. */
export interface Fixture extends MatchSetup {
  readonly homeCoach: string
  readonly awayCoach: string
}

export interface RecordingFile {
  readonly name: string
  readonly bytes: Uint8Array
  /** Where to open it; at its start by default. */
  readonly tick?: number
}

/** By their names in addresses. They can be too large for storage, so they do not outlive the page. */
const openedRecordings = new Map<string, RecordingFile>()

const tagOf = (text: string) => Math.floor(alea(text, { state: true })() * 2 ** 32).toString(36)

/** The key of a built-in team that is the same as `team`, if there is one. */
export const builtInKey = (team: TeamSheet): string | undefined =>
  Object.entries(TEAMS).find(([, other]) => JSON.stringify(other) === JSON.stringify(team))?.[0]

/** Gives what stands for the team in an address. */
function keepTeam(team: TeamSheet): string {
  const key = builtInKey(team)
  if (key) return key
  const json = JSON.stringify(team)
  const name = `${FILE_PREFIX}${team.name}:${tagOf(json)}`
  sessionStorage.setItem(STORAGE_PREFIX + name, json)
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

function findCoach(name: string | null): Coach | undefined {
  if (!name) return undefined
  if (Object.hasOwn(COACHES, name)) return COACHES[name]
  throw new Error(`There is no coach “${name}”. Try ${Object.keys(COACHES).join(', ')}.`)
}

/** A recording may name a coach of its maker's own, whom a new match cannot have. */
export function fixtureOf(match: Match): Fixture {
  const builtIn = (name = '') => (Object.hasOwn(COACHES, name) ? name : '')
  return {
    ...match.setup,
    homeCoach: builtIn(getCoach(match, 0)?.name),
    awayCoach: builtIn(getCoach(match, 1)?.name),
  }
}

function addressOf({ seed, home, away, homeCoach, awayCoach, shootout }: Fixture): URLSearchParams {
  const params = new URLSearchParams({
    scene: 'match',
    seed: String(seed),
    home: keepTeam(home),
    away: keepTeam(away),
  })
  if (homeCoach) params.set('homeCoach', homeCoach)
  if (awayCoach) params.set('awayCoach', awayCoach)
  if (shootout) params.set('shootout', '1')
  return params
}

/** The match on screen stays until the new one is ready. */
export const goToMatch = (kit: Kit, fixture: Fixture): void => kit.open(`?${addressOf(fixture)}`)

/** Throws if the bytes are not a match's recording. */
export function goToRecording(kit: Kit, file: RecordingFile): void {
  const params = addressOf(fixtureOf(openMatch(file.bytes).match))
  const key = `${file.name}:${tagOf(String(performance.timeOrigin + performance.now()))}`
  openedRecordings.set(key, file)
  params.set('recording', key)
  kit.open(`?${params}`)
}

async function openRecording(kit: Kit, { name, bytes, tick }: RecordingFile): Promise<Session> {
  const { match, recording } = openMatch(bytes, Object.values(COACHES))
  const session = createSession(match, recording)
  let isWanted = true
  kit.defer(() => {
    isWanted = false
  })
  for (const share of readThrough(session)) {
    kit.showProgress(`Opening “${name}”: checking it and finding its goals, ${Math.floor(100 * share)}%`)
    await new Promise((resume) => setTimeout(resume))
    if (!isWanted) throw new Error('Another scene was asked for.')
  }
  recording.seek(tick ?? recording.start)
  return session
}

/** The match that the address names. */
export async function openSession(kit: Kit): Promise<Session> {
  const { params } = kit
  const key = params.get('recording')
  // The app makes the address of another seed from these, and that is a new match.
  params.delete('recording')
  if (key !== null) {
    const file = openedRecordings.get(key)
    if (file) return openRecording(kit, file)
    const name = key.replace(/:\w+$/, '')
    kit.showError(`“${name}” is no longer open`, 'This is a new match from its seed. Open the file again.')
  }
  const match = createMatch({
    // The command line reads 007 as 7.
    seed: kit.seed.replace(/^0+(?=\d+$)/, ''),
    home: findTeam(params.get('home')),
    away: findTeam(params.get('away')),
    homeCoach: findCoach(params.get('homeCoach')),
    awayCoach: findCoach(params.get('awayCoach')),
    shootout: params.get('shootout') === '1',
  })
  return createSession(match, recordMatch(match))
}
