import { getTick, type Recording } from 'bitstate'
import { getPilot, type Match, TakeOver, VIEWER } from '../../sim/index.ts'
import { createJournal } from './journal.ts'

/** How long reading a recording may keep the page from answering. */
const SLICE_MS = 100

/** One match, its recording and its journal. Every new tick goes through here, to keep them in step. */
export function createSession(match: Match, recording: Recording) {
  const journal = createJournal(match)
  const session = {
    match,
    recording,
    journal,
    /** Whether the viewer is at the controls now, as against in the recording. */
    isPlaying: false,
    tick(): void {
      journal.dropAfter(recording.end)
      // A recording can end with a player in the hands of a viewer who has gone. He would stand there for ever.
      if (!session.isPlaying && getPilot(match) && getTick(match) === recording.end) {
        recording.send(VIEWER, TakeOver, { data: { player: 0, follow: false } })
      }
      recording.step()
      journal.closeTick()
    },
  }
  return session
}

export type Session = ReturnType<typeof createSession>

/** Plays an opened recording through once, which checks it and finds its goals, and goes back to its start. */
export async function readThrough({ match, recording, tick }: Session): Promise<void> {
  while (getTick(match) < recording.end) {
    const deadline = performance.now() + SLICE_MS
    while (getTick(match) < recording.end && performance.now() < deadline) tick()
    await new Promise((resume) => setTimeout(resume))
  }
  recording.seek(recording.start)
}
