import { getTick, stopTrace } from 'bitstate'
import { getPhase, isOver, type Phase, TICK_RATE } from 'bitstate/match'
import { traceScene } from '../../../app/kit/trace.ts'
import { MESSAGE_TICKS } from '../picture/messages.ts'
import type { Session } from './session.ts'

/** How long each kind of dead time is shown at its own pace before it is hurried through, in ticks. */
const LINGER: Partial<Record<Phase['name'], number>> = {
  waiting: 1.4 * TICK_RATE,
  celebration: 5 * TICK_RATE,
}
/** Multiples of the chosen speed. The hurry grows by one with each beat. */
const MOST_HURRY = 40
const SLOW_MOTION = 0.4
/** Beats for which a set piece is held still before its run-up, so that its shape can be seen. */
const SET_PIECE_BEATS = 20
const SET_PIECES: readonly string[] = ['corner', 'freeKick', 'indirectFreeKick', 'penalty']
/** In ticks from the goal. */
export const REPLAY = {
  due: 3 * TICK_RATE,
  from: -6 * TICK_RATE,
  slowFrom: -1.6 * TICK_RATE,
  to: 0.8 * TICK_RATE,
}
/** The time that a frame may spend on playing ahead to a tick that nobody has seen yet. */
const SEEK_BUDGET_MS = 100
/** How much of the play before a jump is traced while the inspector is open, for "why" to answer from. */
const INSPECTED_TICKS = 30 * TICK_RATE

interface Switches {
  readonly skipsDeadTime: { readonly value: boolean }
  /** Whether a goal that has just been scored is shown again. */
  replaysGoals(): boolean
  isInspected(): boolean
  /** Runs ticks that are not on screen, so that a breakpoint in them must not pause the match. */
  unseen(run: () => void): void
  /** After the match has jumped to another tick. */
  onCut(): void
}

/**
 * Chooses which ticks are on screen, and how fast. The app's loop gives it 25 beats a second at normal speed; it
 * runs less than a tick for a beat in slow motion and many in dead time. None of this changes the match.
 */
export function createPlayback(session: Session, switches: Switches) {
  const { match, recording, journal, tick } = session
  let rate = 1
  /** The part of a tick that beats have paid for and that has not run. */
  let owed = 0
  let phase = getPhase(match).name
  let phaseTicks = 0
  let heldBeats = 0
  let target: number | undefined
  let replay: { readonly goal: number; readonly resume: number } | undefined
  /** The trace has every tick from this one to the present. */
  let tracedFrom = getTick(match)

  /** Goes to a tick by way of the ticks before it, so that the trace holds them. */
  function traceUpTo(to: number, ticks: number): void {
    traceScene(match)
    tracedFrom = Math.max(recording.start, to - ticks)
    switches.unseen(() => {
      recording.seek(tracedFrom)
      while (getTick(match) < to) recording.step()
    })
  }

  function jump(to: number): void {
    if (target === undefined) traceUpTo(to, switches.isInspected() ? INSPECTED_TICKS : MESSAGE_TICKS)
    else {
      // Playing ahead is much quicker untraced.
      stopTrace(match)
      recording.seek(to)
    }
    phase = getPhase(match).name
    phaseTicks = heldBeats = owed = 0
    rate = 1
    switches.onCut()
  }

  function startReplay(goal: number): void {
    replay = { goal, resume: replay?.resume ?? getTick(match) }
    target = undefined
    jump(Math.max(recording.start, goal + REPLAY.from))
  }

  function endReplay(): void {
    if (!replay) return
    const resume = Math.min(replay.resume, recording.end)
    replay = undefined
    jump(resume)
    phaseTicks = REPLAY.due
  }

  /** Gives whether the pace may stay as it is. */
  function advance(): boolean {
    if (isOver(match)) return false
    tick()
    const next = getPhase(match)
    phaseTicks = next.name === phase ? phaseTicks + 1 : 0
    if (next.name === phase) return true
    // The walk back after a celebration is more of the same.
    if (phase === 'celebration' && rate > 1) phaseTicks = TICK_RATE * 2
    else rate = 1
    phase = next.name
    heldBeats = phase === 'ready' && SET_PIECES.includes(next.restart) ? SET_PIECE_BEATS : 0
    return false
  }

  function chooseRate(): number {
    if (replay) return getTick(match) < replay.goal + REPLAY.slowFrom ? 1 : SLOW_MOTION
    if (!switches.skipsDeadTime.value) return 1
    if (heldBeats-- > 0) return 0
    return phaseTicks > (LINGER[phase] ?? Infinity) ? Math.min(rate + 1, MOST_HURRY) : 1
  }

  /** The viewer goes back to watching with no input, so that the recording stays whole. */
  function seek(to: number): void {
    session.isPlaying = false
    replay = undefined
    const wanted = Math.max(recording.start, Math.round(to))
    target = wanted > recording.end ? wanted : undefined
    jump(Math.min(wanted, recording.end))
  }

  return {
    /** One beat of the loop. While paused it is a single step; a pause from inside a tick ends it there. */
    beat(isPaused: () => boolean): void {
      const isStep = isPaused()
      if (target !== undefined) return
      rate = isStep ? 1 : chooseRate()
      owed = isStep ? 1 : owed + rate
      while (owed >= 1) {
        owed--
        if (!advance() || isPaused()) owed %= 1
      }
      if (replay && (getTick(match) >= replay.goal + REPLAY.to || isOver(match))) endReplay()
      else if (!replay && !isStep && switches.replaysGoals() && phase === 'celebration') {
        const goal = journal.entries().findLast(({ kind }) => kind === 'goal')
        if (goal?.tick === getTick(match) - REPLAY.due) startReplay(goal.tick)
      }
    },
    /** Once a frame, paused or not: goes on with a seek into ticks that have not been played. */
    work(): void {
      journal.dropAfter(recording.end)
      if (target === undefined) return
      const deadline = performance.now() + SEEK_BUDGET_MS
      while (getTick(match) < target && !isOver(match) && performance.now() < deadline) tick()
      if (getTick(match) >= target || isOver(match)) target = undefined
      jump(getTick(match))
    },
    /** Turns the loop's fraction of a beat into the fraction of a tick to draw. */
    alpha(ofBeat: number): number {
      if (rate === 0 || target !== undefined || isOver(match)) return 1
      return Math.min(1, owed + ofBeat * Math.min(rate, 1))
    },
    seek,
    /** Call before the inspector opens: fills the trace, if a jump has left little in it. */
    fillTrace(): void {
      const now = getTick(match)
      const isShort = tracedFrom > Math.max(recording.start, now - INSPECTED_TICKS)
      if (isShort && target === undefined && !session.isPlaying) traceUpTo(now, INSPECTED_TICKS)
    },
    /** Shows the goal of that tick again, and then comes back. */
    startReplay,
    endReplay,
    /** The tick on screen, or the one that a seek is going to. */
    get position(): number {
      return target ?? getTick(match)
    },
    /** The tick on screen, or the one that a replay will come back to. */
    get resumeTick(): number {
      return replay?.resume ?? getTick(match)
    },
    get mode(): 'seeking' | 'replay' | 'hurrying' | 'playing' {
      return target !== undefined ? 'seeking' : replay ? 'replay' : rate > 1 ? 'hurrying' : 'playing'
    },
  }
}

export type Playback = ReturnType<typeof createPlayback>
