import { EventQueueSystem, goTo, send } from 'bitstate'
import * as sim from 'bitstate/match'
import { expect, test } from 'vitest'
import { Challenge } from '../../scenes/match/sim/events.ts'
import { shootoutDecided } from '../../scenes/match/sim/officials/shootout.ts'
import { TimekeeperMachine } from '../../scenes/match/sim/officials/timekeeper.ts'
import { stage, watch } from './stage.ts'

const { AWAY, HOME, REFEREE } = sim

test('the clock runs through a stoppage, and a goal and a card lengthen added time', () => {
  const scene = stage({ 10: [44, 0], 12: [52, 30] })
  const { match } = scene
  scene.kick(10, [30, 0])
  scene.next('playOn')
  expect(sim.getClock(match).seconds).toBeGreaterThan(45)
  expect(sim.getResult(match).liveSeconds).toBeLessThan(1)
  send(match, REFEREE, Challenge, { from: 14, data: { victim: 6, force: 0.9, down: true } })
  scene.next('whistle')
  goTo(match, REFEREE, TimekeeperMachine, 'firstHalf.addedTime')
  const before = sim.getClock(match).seconds
  expect(scene.next('addedTime').minutes).toBe(2)
  expect(scene.next('period', 300).period).toBe('halfTime')
  expect(sim.getClock(match).seconds - before).toBeGreaterThanOrEqual(120)
})

test('a penalty is taken even when time is up', () => {
  const scene = stage({ 10: [40, 12], 14: [41, 12], 15: [45, 0] })
  send(scene.match, REFEREE, Challenge, { from: 14, data: { victim: 10, force: 0.1, down: true } })
  EventQueueSystem(scene.match)
  goTo(scene.match, REFEREE, TimekeeperMachine, 'firstHalf.lastAttack')
  scene.next('period', 300)
  expect(scene.all('shot')[0].restart).toBe('penalty')
})

test('teams walk to the other end for the second half, and the other side kicks off', () => {
  const scene = watch(sim.createMatch())
  const { match } = scene
  const first = scene.next('whistle').side
  scene.next('playOn')
  goTo(match, REFEREE, TimekeeperMachine, 'firstHalf.lastAttack')
  expect(scene.next('whistle')).toMatchObject({ restart: 'kickOff', side: 1 - Number(first) })
  scene.next('playOn')
  expect(sim.getClock(match)).toMatchObject({ period: 'secondHalf', seconds: 2700 })
  expect(match.Position.x[1]).toBeGreaterThan(40)
  expect(match.Position.x[12]).toBeLessThan(-40)
})

function endLevel(shootout: boolean) {
  const scene = watch(sim.createMatch({ seed: 3, shootout }))
  goTo(scene.match, REFEREE, TimekeeperMachine, 'secondHalf.over')
  return scene
}

test('a draw stands unless a shoot-out was asked for', () => {
  const { match } = endLevel(false)
  expect(sim.isOver(match)).toBe(true)
  expect(sim.getShootout(match)).toBeUndefined()
})

test('in a shoot-out the sides alternate, everyone has a turn, and the match’s figures are left alone', () => {
  const scene = endLevel(true)
  const { match } = scene
  // Level after ten kicks each, so it is the keepers’ turn.
  for (const team of [HOME, AWAY]) match.Stats.shootoutKicks[team] = match.Stats.shootoutGoals[team] = 10
  scene.runUntil(() => sim.isOver(match), 900)
  const kicks = scene.all('shootoutKick')
  const takers = kicks.map(({ player }) => Number(player))
  expect(takers.slice(0, 2).sort((a, b) => a - b)).toEqual([1, 12])
  expect(new Set(takers).size).toBe(takers.length)
  for (let i = 1; i < takers.length; i++) expect(sim.sideOf(takers[i])).not.toBe(sim.sideOf(takers[i - 1]))
  const goals = (side: number) =>
    10 + kicks.filter(({ scored }, i) => scored && sim.sideOf(takers[i]) === side).length
  expect(sim.getShootout(match)).toEqual({ home: goals(0), away: goals(1) })
  expect(Math.abs(goals(0) - goals(1))).toBe(1)
  expect(sim.getStats(match, 0)).toMatchObject({ goals: 0, shots: 0, penalties: 0 })
})

test.each([
  [3, 3, 3, 0, true],
  [3, 2, 3, 0, false],
  [5, 4, 5, 4, false],
  [5, 4, 5, 3, true],
  [5, 5, 4, 4, false],
  [6, 5, 6, 5, false],
  [6, 6, 6, 5, true],
])(
  'after %i and %i kicks at %i-%i, a shoot-out is decided: %s',
  (homeKicks, awayKicks, home, away, decided) => {
    const match = sim.createMatch()
    match.Stats.shootoutKicks.set([homeKicks, awayKicks], HOME)
    match.Stats.shootoutGoals.set([home, away], HOME)
    expect(shootoutDecided(match)).toBe(decided)
  },
)
