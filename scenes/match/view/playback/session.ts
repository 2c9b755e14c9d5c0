import { getTick, type Recording } from 'bitstate'
import { getPilot, isOver, type Match, TakeOver, VIEWER } from 'bitstate/match'
import { createJournal } from './journal.ts'

/** How long reading a recording may keep the page from answering. */
const SLICE_MS = 100

/** One match, its recording and its journal. Every new tick and input goes through here, to keep them in step. */
export function createSession(match: Match, recording: Recording) {
  const journal = createJournal(match)

  function beforeInput(): void {
    if (getTick(match) < recording.end) session.beforeBranch()
    session.hasUnsavedPlay = true
  }
  const send: Recording['send'] = (eid, event, ...options) => {
    beforeInput()
    return recording.send(eid, event, ...options)
  }
  const publish: Recording['publish'] = (event, ...options) => {
    beforeInput()
    return recording.publish(event, ...options)
  }

  const session = {
    match,
    recording,
    journal,
    /** Whether the viewer is at the controls now, as against in the recording. */
    isPlaying: false,
    /** Whether the recording holds inputs of the viewer's that no file has. A seed cannot bring those back. */
    hasUnsavedPlay: false,
    /** Runs before an input at an earlier tick, which drops the rest of the recording. */
    beforeBranch(): void {},
    send,
    publish,
    tick(): void {
      journal.dropAfter(recording.end)
      // A recording can end with a player in the hands of a viewer who has gone. He would stand there for ever.
      if (!session.isPlaying && getPilot(match) && getTick(match) === recording.end) {
        recording.send(VIEWER, TakeOver, { data: { player: 0, follow: false } })
      }
      recording.step()
      journal.closeTick()
      if (isOver(match)) session.isPlaying = false
    },
  }
  return session
}

export type Session = ReturnType<typeof createSession>

/** Plays an opened recording through once, which checks it and finds its goals. Yields the share done so far. */
export function* readThrough({ match, recording, tick }: Session): Generator<number> {
  while (getTick(match) < recording.end) {
    yield (getTick(match) - recording.start) / (recording.end - recording.start)
    const deadline = performance.now() + SLICE_MS
    while (getTick(match) < recording.end && performance.now() < deadline) tick()
  }
}
