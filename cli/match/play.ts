import {
  type Action,
  createMatch,
  getResult,
  isOver,
  logActions,
  type MatchResult,
  type MatchSetup,
  recordMatch,
  TICK_RATE,
  tickMatch,
  trackMatch,
} from 'bitstate/match'
import { type Sample, watchMatch } from '../calibrate/sample.ts'
import { loadCoach } from './coaches.ts'

/** No match lasts four hours. One that does has stalled, and must not hang its batch. */
const MAX_TICKS = 4 * 3600 * TICK_RATE

/** One match to play, and what to keep of it. It crosses to a worker, so it is plain data. */
export interface Fixture {
  readonly setup: MatchSetup
  /** A built-in name or a module's path. */
  readonly homeCoach?: string
  readonly awayCoach?: string
  readonly keep: { readonly [Part in Exclude<keyof Report, 'result'>]?: boolean }
}

export interface Report {
  readonly result: MatchResult
  readonly actions: readonly Action[]
  /** The lines of the home side's file, and of the away side's. */
  readonly tracking: readonly string[][]
  readonly recording?: Uint8Array
  readonly sample?: Sample
}

/** Plays a match to its end. This is also the entry point of a worker. */
export default async function play({ setup, homeCoach, awayCoach, keep }: Fixture): Promise<Report> {
  const match = createMatch({
    ...setup,
    homeCoach: await loadCoach(homeCoach),
    awayCoach: await loadCoach(awayCoach),
  })
  const actions = keep.actions ? logActions(match) : []
  const tracking: string[][] = [[], []]
  const track = keep.tracking ? trackMatch(match, (side, line) => tracking[side].push(line)) : undefined
  const watcher = keep.sample ? watchMatch(match) : undefined
  const recording = keep.recording ? recordMatch(match) : undefined
  try {
    for (let ticks = 0; !isOver(match); ticks++) {
      if (ticks === MAX_TICKS) throw new Error('the match did not finish')
      if (recording) recording.step()
      else tickMatch(match)
      watcher?.afterTick()
      track?.()
    }
  } catch (cause) {
    throw new Error(`seed ${setup.seed}: ${(cause as Error).message}`, { cause })
  }
  return {
    result: getResult(match),
    actions,
    tracking,
    recording: recording?.save(),
    sample: watcher?.summarise(),
  }
}
