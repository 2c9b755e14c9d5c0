import { getTick } from 'bitstate'
import * as sim from 'bitstate/match'
import { expect, test } from 'vitest'
import { stage } from './stage.ts'

const TICKS = 40 * 60 * sim.TICK_RATE

/** Over a spell in which each side has one tactic at an extreme: the mean of `read` while that side defends. */
function whileDefending(tactic: string, read: (match: sim.Match, defenders: number[]) => number | undefined) {
  const team = (value: number) => sim.defineTeam({ name: 'A', tactics: { [tactic]: value } })
  const match = sim.createMatch({ home: team(1), away: team(0) })
  const samples: number[][] = [[], []]
  for (let tick = 0; tick < TICKS; tick++) {
    sim.tickMatch(match)
    const carrier = sim.getCarrier(match)
    if (tick % 5 !== 0 || !carrier || !sim.isLive(match)) continue
    const side = 1 - sim.sideOf(carrier)
    const value = read(
      match,
      sim.PLAYERS.filter((eid) => sim.sideOf(eid) === side && !sim.isKeeper(eid)),
    )
    if (value !== undefined) samples[side].push(value)
  }
  const [high, low] = samples.map((values) => values.reduce((sum, value) => sum + value, 0) / values.length)
  return { high, low }
}

const upfield = (match: sim.Match, eid: number, of: number) =>
  match.Position.x[eid] * sim.getDirection(match, sim.sideOf(of))

test('a high line stands further from its goal', () => {
  const { high, low } = whileDefending('lineHeight', (match, defenders) => {
    if (Math.abs(match.Position.x[sim.BALL]) > 15) return undefined
    return Math.min(...defenders.map((eid) => upfield(match, eid, eid)))
  })
  // With the ball in midfield the two settings ask for lines 16 m apart. The last man lags behind the ball and
  // drops off with runners, but a tactic that loses more than half of its effect to that is broken.
  expect(high - low).toBeGreaterThan(16 / 2)
})

test('a pressing team gives the carrier less room in his own half', () => {
  const { high, low } = whileDefending('pressing', (match, defenders) => {
    const { x, y } = match.Position
    const metres = upfield(match, sim.BALL, defenders[0])
    const seconds = (getTick(match) - match.Ball.touchedAt[sim.BALL]) / sim.TICK_RATE
    const presser = defenders.find((eid) => sim.getJob(match, eid) === 'pressing')
    // The presser needs a second to arrive, and after four any team closes down a man who dawdles.
    if (!presser || metres < 0 || metres > 11 || seconds < 1 || seconds > 4) return undefined
    return Math.hypot(x[presser] - x[sim.BALL], y[presser] - y[sim.BALL])
  })
  // Pressing must change what the carrier can do. He feels none at 5 m and all of it at 1 m, and each metre
  // between adds about a sixth to the error of his pass.
  expect(low - high).toBeGreaterThan(1)
})

test('a man who is through on goal thinks of nothing behind him', () => {
  const { match, give } = stage({ 10: [30, 2], 8: [18, 10], 14: [28.5, 2] })
  give(10)
  const options = sim.getOptions(match)
  expect(options.map(({ play }) => play)).toContain('shot')
  expect(Math.min(...options.map(({ x }) => x))).toBeGreaterThan(30)
})
