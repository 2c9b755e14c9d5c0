import { getTick } from 'bitstate'
import {
  BALL,
  getClock,
  getDirection,
  getPhase,
  isKeeper,
  isLive,
  type Match,
  PLAYERS,
  pitch,
  sideOf,
  TICK_RATE,
} from 'bitstate/match'

const NEAR_BALL = 10
/** A live ball that stays within this many metres of one spot, for this many seconds, has stalled. */
const STALL_RADIUS = 3
const STALL_SECONDS = 15
/** So has a match that goes this long without a live ball. */
const LONGEST_STOPPAGE_SECONDS = 300

/** What positions show, as opposed to events. Widths and counts are means over live play. */
export interface Movement {
  kmPerPlayer: number
  widthWithBall: number
  widthWithoutBall: number
  playersNearBall: number
  /** The defending team's deepest outfield player, in metres from his own goal line; home, then away. */
  lineHeight: [number, number]
  /** m/s, from the distance between one tick's position and the next. */
  topSpeed: number
  stalls: number
  notANumber: number
}

/** Call `sample` after every tick, and `summarise` at the end. */
export function watchMovement(match: Match): { sample(): void; summarise(): Movement } {
  const { x, y, z } = match.Position
  const lastX = x.slice()
  const lastY = y.slice()
  const metres = new Float64Array(x.length)
  const sum = { samples: 0, withBall: 0, without: 0, near: 0, line: [0, 0], defending: [0, 0] }
  const faults = { longestStep: 0, stalls: 0, notANumber: 0 }
  const stay = { x: 0, y: 0, since: 0, live: false }
  let clockRuns = false

  function checkBall(tick: number): void {
    const live = isLive(match)
    const moved = live && pitch.length(x[BALL] - stay.x, y[BALL] - stay.y) > STALL_RADIUS
    const stalled = tick - stay.since >= (live ? STALL_SECONDS : LONGEST_STOPPAGE_SECONDS) * TICK_RATE
    if (Number.isNaN(x[BALL] + y[BALL] + z[BALL])) faults.notANumber++
    if (stalled && !moved && live === stay.live) faults.stalls++
    if (!moved && !stalled && live === stay.live) return
    stay.x = x[BALL]
    stay.y = y[BALL]
    stay.since = tick
    stay.live = live
  }

  function sampleShape(): void {
    const attackers = getPhase(match).side
    sum.samples++
    for (const side of [0, 1]) {
      const team = PLAYERS.filter((eid) => sideOf(eid) === side && !match.Player.sentOff[eid])
      const outfield = team.filter((eid) => !isKeeper(eid))
      const across = outfield.map((eid) => y[eid])
      sum[side === attackers ? 'withBall' : 'without'] += Math.max(...across) - Math.min(...across)
      sum.near += team.filter((eid) => pitch.length(x[eid] - x[BALL], y[eid] - y[BALL]) <= NEAR_BALL).length
      if (side === attackers) continue
      const direction = getDirection(match, sideOf(team[0]))
      sum.line[side] += pitch.HALF_LENGTH + Math.min(...outfield.map((eid) => x[eid] * direction))
      sum.defending[side]++
    }
  }

  return {
    sample() {
      const tick = getTick(match)
      for (let eid = 1; eid <= PLAYERS.length; eid++) {
        const step = pitch.length(x[eid] - lastX[eid], y[eid] - lastY[eid])
        if (Number.isNaN(step)) faults.notANumber++
        else if (step > faults.longestStep) faults.longestStep = step
        if (clockRuns) metres[eid] += step
        lastX[eid] = x[eid]
        lastY[eid] = y[eid]
      }
      checkBall(tick)
      if (tick % (2 * TICK_RATE) !== 0) return
      const { period, halfSeconds } = getClock(match)
      clockRuns = halfSeconds > 0 && period.endsWith('Half')
      if (clockRuns && isLive(match)) sampleShape()
    },
    summarise() {
      const finishers = PLAYERS.filter((eid) => !isKeeper(eid) && !match.Player.sentOff[eid])
      return {
        kmPerPlayer: finishers.reduce((total, eid) => total + metres[eid], 0) / finishers.length / 1000,
        widthWithBall: sum.withBall / sum.samples,
        widthWithoutBall: sum.without / sum.samples,
        playersNearBall: sum.near / sum.samples,
        lineHeight: [sum.line[0] / sum.defending[0], sum.line[1] / sum.defending[1]],
        topSpeed: faults.longestStep * TICK_RATE,
        stalls: faults.stalls,
        notANumber: faults.notANumber,
      }
    },
  }
}
