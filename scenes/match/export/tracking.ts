import { clamp, HALF_LENGTH, HALF_WIDTH, TICK_RATE } from '../sim/pitch.ts'
import { getClock, getPlayer, PLAYERS } from '../sim/read.ts'
import { isLive } from '../sim/senses.ts'
import { BALL, type Match, type Side, sideOf } from '../sim/world.ts'

// Metrica Sports' tracking CSV: one file a team. Every cell is a number or a fixed word, so none needs quoting.

const squad = (side: Side) => PLAYERS.filter((eid) => sideOf(eid) === side)
const SQUADS = [squad(0), squad(1)]

/** The three lines that start a side's file. Players are named by shirt number. */
function trackingHeader(match: Match, side: Side): string {
  const numbers = SQUADS[side].map((eid) => getPlayer(match, eid).number)
  const pairs = (cell: (number: number) => string) => numbers.map((number) => `${cell(number)},,`).join('')
  return [
    `,,,${pairs(() => (side === 0 ? 'Home' : 'Away'))},`,
    `,,,${pairs(String)},`,
    `Period,Frame,Time [s],${pairs((number) => `Player${number}`)}Ball,\n`,
  ].join('\n')
}

const share = (value: number) => clamp(value, 0, 1).toFixed(5)

function cells({ Position }: Match, eid: number, present: boolean): string {
  if (!present) return 'NaN,NaN'
  const x = 0.5 + Position.x[eid] / (2 * HALF_LENGTH)
  return `${share(x)},${share(0.5 - Position.y[eid] / (2 * HALF_WIDTH))}`
}

/**
 * Hands `write` each side's heading, and returns a function to call after every tick. From each half's kick-off to
 * its last whistle, that hands `write` a line for each side.
 */
export function trackMatch(match: Match, write: (side: Side, line: string) => void): () => void {
  for (const side of [0, 1] as const) write(side, trackingHeader(match, side))
  let frame = 0
  return () => {
    const { period, halfSeconds } = getClock(match)
    if ((period !== 'firstHalf' && period !== 'secondHalf') || (halfSeconds === 0 && !isLive(match))) return
    frame++
    const start = `${period === 'firstHalf' ? 1 : 2},${frame},${(frame / TICK_RATE).toFixed(2)}`
    const ball = cells(match, BALL, isLive(match))
    for (const side of [0, 1] as const) {
      const players = SQUADS[side].map((eid) => cells(match, eid, !match.Player.sentOff[eid]))
      write(side, `${start},${players.join(',')},${ball}\n`)
    }
  }
}
