import { checksum, getTick } from 'bitstate'
import { getLiveSeconds, getShootout, getStats, type SideStats } from '../sim/read.ts'
import type { Match } from '../sim/world.ts'

/** One line of `bitstate match --json`. */
export interface MatchResult {
  readonly seed: number | string
  readonly ticks: number
  readonly liveSeconds: number
  readonly home: SideStats
  readonly away: SideStats
  /** Present only if there was one. */
  readonly shootout?: { readonly home: number; readonly away: number }
  readonly checksum: string
}

/** Both sides' figures so far, with the checksum. */
export function getResult(match: Match): MatchResult {
  const { seed } = match.setup
  return {
    seed: Number.isSafeInteger(Number(seed)) && String(Number(seed)) === seed ? Number(seed) : seed,
    ticks: getTick(match),
    liveSeconds: getLiveSeconds(match),
    home: getStats(match, 0),
    away: getStats(match, 1),
    shootout: getShootout(match),
    checksum: checksum(match),
  }
}
