import { BitstateError, openRecording, type Recording, readRecording, startRecording } from 'bitstate'
import { defineTeam } from '../teams/team.ts'
import { createMatch, tickMatch } from './match.ts'
import type { Match } from './world.ts'

/** Starts recording a match. From then on, advance it with `recording.step()` and give it inputs with `.send`. */
export function recordMatch(match: Match): Recording {
  return startRecording(match, { tick: tickMatch, meta: { scene: 'match', ...match.setup } })
}

/** Builds the match that a saved recording was made of, at the recording's first tick. */
export function openMatch(bytes: Uint8Array): { match: Match; recording: Recording } {
  const { scene, seed, home, away, shootout } = Object(readRecording(bytes).meta) as Record<string, unknown>
  if (scene !== 'match' || typeof seed !== 'string') {
    throw new BitstateError(
      'This is a recording of something other than a match. Open it in the game that made it.',
    )
  }
  const match = createMatch({
    seed,
    home: defineTeam(home, "the recording's home team"),
    away: defineTeam(away, "the recording's away team"),
    shootout: shootout === true,
  })
  return { match, recording: openRecording(match, bytes, { tick: tickMatch }) }
}
