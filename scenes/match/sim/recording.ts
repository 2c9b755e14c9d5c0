import {
  BitstateError,
  getTick,
  openRecording,
  type Recording,
  readRecording,
  startRecording,
} from 'bitstate'
import { defineTeam } from '../teams/team.ts'
import { consultCoaches, getCoach } from './coaching/consult.ts'
import type { Coach } from './coaching/types.ts'
import { createMatch, playTick } from './match.ts'
import type { Match } from './world.ts'

/** Coaches are asked only when a new tick is recorded. Their orders are inputs, which a replay makes again. */
function coached(match: Match, recording: Recording): Recording {
  const { step, send } = recording
  return Object.assign(recording, {
    step() {
      if (getTick(match) === recording.end) consultCoaches(match, send)
      step()
    },
  })
}

/** Starts recording a match. From then on, advance it with `recording.step()` and give it inputs with `.send`. */
export function recordMatch(match: Match): Recording {
  const coaches = { homeCoach: getCoach(match, 0)?.name, awayCoach: getCoach(match, 1)?.name }
  const meta = { scene: 'match', ...match.setup, ...coaches }
  return coached(match, startRecording(match, { tick: playTick, meta }))
}

/**
 * Builds the match that a saved recording was made of, at the recording's first tick. It replays without its
 * coaches. Past its end, a side is coached by the one of `coaches` that has the recorded name, if any has.
 */
export function openMatch(
  bytes: Uint8Array,
  coaches: readonly Coach[] = [],
): { match: Match; recording: Recording } {
  const meta = Object(readRecording(bytes).meta) as Record<string, unknown>
  if (meta.scene !== 'match' || typeof meta.seed !== 'string') {
    throw new BitstateError(
      'This is a recording of something other than a match. Open it in the game that made it.',
    )
  }
  const find = (name: unknown): Coach | undefined =>
    typeof name === 'string'
      ? (coaches.find((coach) => coach.name === name) ?? { name, think: () => [] })
      : undefined
  const match = createMatch({
    seed: meta.seed,
    home: defineTeam(meta.home, "the recording's home team"),
    away: defineTeam(meta.away, "the recording's away team"),
    shootout: meta.shootout === true,
    homeCoach: find(meta.homeCoach),
    awayCoach: find(meta.awayCoach),
  })
  return { match, recording: coached(match, openRecording(match, bytes, { tick: playTick })) }
}
