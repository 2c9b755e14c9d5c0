import { checksum, explain, getTick, goTo, restore, snapshot, startTrace } from 'bitstate'
import * as sim from 'bitstate/match'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { OutfielderMachine } from '../../scenes/match/sim/players/outfielder.ts'
import { stage } from './stage.ts'

const { BALL, VIEWER } = sim

function run(match: sim.Match, ticks: number): void {
  for (let i = 0; i < ticks; i++) sim.tickMatch(match)
}

test('a match that rolls back, or moves to a fresh world, stays in step with an unbroken one', () => {
  const unbroken = sim.createMatch({ seed: 5 })
  let rolled = sim.createMatch({ seed: 5 })
  const hops = fc.sample(fc.tuple(fc.integer({ min: 1, max: 90 }), fc.integer({ min: 1, max: 30 })), {
    seed: 1,
    numRuns: 120,
  })
  const restoredIn = new Set<string>()
  hops.forEach(([ticks, ahead], i) => {
    const saved = snapshot(rolled)
    run(rolled, ahead)
    if (i % 4 === 0) rolled = sim.createMatch({ seed: 5 })
    restore(rolled, saved)
    const { name } = sim.getPhase(rolled)
    const moment = name === 'live' ? (sim.getCarrier(rolled) ? 'carried' : 'loose') : 'stopped'
    restoredIn.add(`${moment} ${i % 4 === 0 ? 'fresh' : 'same'}`)
    run(rolled, ticks)
    run(unbroken, ticks)
    expect(checksum(rolled)).toBe(checksum(unbroken))
  })
  // A loose ball, a carried one and a stoppage each keep different state, so the hops are enough only if each
  // was restored both ways. The rarest, a stoppage in a fresh world, is about one hop in ten.
  expect(restoredIn.size).toBe(6)
})

test('a save in the middle of a celebration resumes it', () => {
  const scene = stage({ 10: [44, 0], 11: [40, 5], 12: [52, 30] })
  scene.kick(10, [30, 0])
  scene.run(3)
  const copy = sim.createMatch()
  restore(copy, snapshot(scene.match))
  for (const match of [scene.match, copy]) run(match, 200)
  expect(checksum(copy)).toBe(checksum(scene.match))
  const { x, y } = copy.Position
  expect(y[10]).toBeGreaterThan(28)
  expect(sim.pitch.length(x[11] - x[10], y[11] - y[10])).toBeLessThan(3)
})

test('a seed is the same match as a number or as text, and looking changes nothing', () => {
  const [plain, watched, other] = [7, '7', 8].map((seed) => sim.createMatch({ seed }))
  sim.logActions(watched)
  startTrace(watched)
  for (let i = 0; i < 1000; i++) {
    for (const match of [plain, watched, other]) sim.tickMatch(match)
    sim.getOptions(watched)
    sim.getOffsideLine(watched, 0)
  }
  expect(checksum(watched)).toBe(checksum(plain))
  expect(other.Position.x).not.toEqual(plain.Position.x)
})

test('a celebration is traced back through the goal and the net to the shot', () => {
  const scene = stage({ 10: [47, 0], 12: [52, 30] })
  startTrace(scene.match)
  scene.give(10)
  goTo(scene.match, 10, OutfielderMachine, 'playing.onBall.deciding')
  scene.next('goal', 3)
  const events = explain(scene.match, 9).steps.map(({ entry }) => entry.event)
  expect(events.filter((event, i) => event !== events[i - 1]).slice(0, 4)).toEqual([
    'goal',
    'netted',
    'contactBegin',
    'shot',
  ])
})

test('the viewer dribbles, passes the way he steers, follows the ball, shoots and hands back', () => {
  const scene = stage({ 7: [10, 0], 8: [20, 15], 6: [0, -10], 14: [40, -25] })
  const { match } = scene
  match.Team.seenLine[sim.HOME] = 40
  scene.give(7)
  goTo(match, 7, OutfielderMachine, 'playing.onBall')
  const recording = sim.recordMatch(match)
  const step = (ticks: number) => {
    for (let i = 0; i < ticks; i++) recording.step()
  }
  const steer = (x: number, y: number) => recording.send(VIEWER, sim.Steer, { data: { x, y, sprint: true } })
  recording.send(VIEWER, sim.TakeOver, { data: { player: 7, follow: true } })
  steer(1, 0)
  step(45)
  expect(sim.getCarrier(match)).toBe(7)
  expect(match.Position.x[BALL]).toBeGreaterThan(16)

  steer(0, 1)
  recording.send(VIEWER, sim.Act, { data: { action: 'pass' } })
  step(1)
  steer(0, 0)
  step(75)
  expect(scene.all('pass')).toMatchObject([{ player: 7, to: 8 }])
  expect([sim.getCarrier(match), sim.getPilot(match)]).toEqual([8, 8])

  recording.send(VIEWER, sim.Act, { data: { action: 'shoot' } })
  step(15)
  expect(scene.all('shot')).toMatchObject([{ player: 8 }])
  recording.send(VIEWER, sim.TakeOver, { data: { player: 0, follow: false } })
  step(100)
  expect(sim.getPilot(match)).toBe(0)

  const opened = sim.openMatch(recording.save())
  opened.recording.seek(getTick(match))
  expect(checksum(opened.match)).toBe(checksum(match))
})

test('whatever the viewer presses, the match goes on and its replay agrees', () => {
  const match = sim.createMatch({ seed: 4, home: sim.TEAMS.pressers, away: sim.TEAMS.counters })
  const recording = sim.recordMatch(match)
  const axis = fc.constantFrom(-1, 0, 1, 1e300)
  const input = fc.record({
    kind: fc.nat(3),
    player: fc.nat(27),
    x: axis,
    y: axis,
    flag: fc.boolean(),
    wait: fc.nat(20),
  })
  for (const { kind, player, x, y, flag, wait } of fc.sample(input, { seed: 1, numRuns: 500 })) {
    if (kind === 0)
      recording.send(VIEWER, sim.TakeOver, {
        data: { player: flag ? sim.getCarrier(match) : player, follow: flag },
      })
    else if (kind === 1) recording.send(VIEWER, sim.Steer, { data: { x, y, sprint: flag } })
    else recording.send(VIEWER, sim.Act, { data: { action: ['pass', 'lob', 'shoot', 'dance'][player % 4] } })
    for (let i = 0; i < wait; i++) recording.step()
  }
  expect([...match.Position.x, ...match.Position.y].every(Number.isFinite)).toBe(true)
  expect(sim.getResult(match).liveSeconds).toBeGreaterThan(20)
  const opened = sim.openMatch(recording.save())
  opened.recording.seek(getTick(match))
  expect(checksum(opened.match)).toBe(checksum(match))
})
