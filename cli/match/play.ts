import { join } from 'node:path'
import { type Movement, watchMovement } from '../../scenes/match/export/movement.ts'
import { getResult, type MatchResult } from '../../scenes/match/export/result.ts'
import { type Action, logActions } from '../../scenes/match/export/spadl.ts'
import { trackMatch } from '../../scenes/match/export/tracking.ts'
import {
  createMatch,
  isOver,
  type Match,
  type MatchSetup,
  TICK_RATE,
  tickMatch,
} from '../../scenes/match/sim/index.ts'
import { recordMatch } from '../../scenes/match/sim/recording.ts'
import { createFile } from './files.ts'

/** No match lasts four hours. One that does has stalled, and must not hang its batch. */
const MAX_TICKS = 4 * 3600 * TICK_RATE

/** One match to play, and what to keep of it. It crosses to a worker, so it is plain data. */
export interface Fixture {
  readonly setup: MatchSetup
  readonly actions?: boolean
  readonly movement?: boolean
  readonly tracking?: string
  readonly record?: string
}

export interface Report {
  readonly result: MatchResult
  readonly actions: readonly Action[]
  readonly movement?: Movement
}

function writeTracking(match: Match, folder: string) {
  const files = [createFile(join(folder, 'home.csv')), createFile(join(folder, 'away.csv'))]
  return {
    sample: trackMatch(match, (side, line) => files[side].append(line)),
    close() {
      for (const file of files) file.close()
    },
  }
}

/** Plays a match to its end. This is also the entry point of a worker. */
export default function play(fixture: Fixture): Report {
  const match = createMatch(fixture.setup)
  const actions = fixture.actions ? logActions(match) : []
  const movement = fixture.movement ? watchMovement(match) : undefined
  const tracking = fixture.tracking === undefined ? undefined : writeTracking(match, fixture.tracking)
  const recorded =
    fixture.record === undefined ? undefined : { file: createFile(fixture.record), tape: recordMatch(match) }
  for (let ticks = 0; !isOver(match); ticks++) {
    if (ticks === MAX_TICKS) throw new Error(`the match with seed ${fixture.setup.seed} did not finish`)
    if (recorded) recorded.tape.step()
    else tickMatch(match)
    movement?.sample()
    tracking?.sample()
  }
  tracking?.close()
  recorded?.file.write(recorded.tape.save())
  recorded?.file.close()
  return { result: getResult(match), actions, movement: movement?.summarise() }
}
