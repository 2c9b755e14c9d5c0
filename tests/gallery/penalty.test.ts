import { getStates, isIn, publish, sendNow } from 'bitstate'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { headless } from '../../scenes/penalty/sim/index.ts'
import { KeeperMachine } from '../../scenes/penalty/sim/keeper.ts'
import { OnlookerMachine } from '../../scenes/penalty/sim/onlooker.ts'
import { TakerMachine } from '../../scenes/penalty/sim/taker.ts'
import {
  Aim,
  AimFreely,
  BALL,
  FailedShot,
  Goal,
  KEEPER,
  KeeperOff,
  KeeperOn,
  Kick,
  TAKER,
} from '../../scenes/penalty/sim/world.ts'
import { arrowsOf, SEEDS, shareOf, watch } from './watch.ts'

describe.each(SEEDS)('seed %s', (seed) => {
  const { entries, moves, play, world } = watch(headless, seed)
  const headings = new Map<number, string>()
  let tick = 0
  play(400, () => headings.set(++tick, `${world.Body.faceX[TAKER]} ${world.Body.faceY[TAKER]}`))
  const published = (...events: string[]) =>
    entries.filter(({ kind, event }) => kind === 'published' && events.includes(event))

  test('the taker goes round and round, whatever the result', () => {
    expect(arrowsOf(moves('taker'))).toEqual([
      'awaitingResult > celebrating',
      'awaitingResult > dejected',
      'celebrating > celebrating',
      'celebrating > walkingBack',
      'dejected > walkingBack',
      'ready > runningUp',
      'runningUp > awaitingResult',
      'walkingBack > ready',
    ])
  })

  test('he kicks as he leaves his run, and the ball is always there to be kicked', () => {
    const runs = moves('taker').filter(({ from }) => from === 'runningUp')
    const flights = moves('ball').filter(({ to }) => to === 'flying')
    expect(runs.length).toBeGreaterThan(40)
    expect(flights.map(({ tick }) => tick)).toEqual(runs.map(({ tick }) => tick))
  })

  test('the ball publishes one result a kick, and all 22 players take it', () => {
    const results = published('goal', 'failedShot')
    expect([0, 1]).toContain(published('kick').length - results.length)
    for (const { tick, event, message } of results) {
      expect(message?.sender).toBe(BALL)
      const takers = entries.filter(
        (entry) => entry.kind === 'transition' && entry.tick === tick && entry.event === event,
      )
      expect(new Set(takers.map(({ entity }) => entity)).size).toBe(22)
    }
    const { goals, saved, wide } = world.Score
    expect(goals[BALL] + saved[BALL] + wide[BALL]).toBe(results.length)
    expect(Math.min(goals[BALL], saved[BALL], wide[BALL])).toBeGreaterThan(0)
  })

  test('a celebration is six directions of half a second each', () => {
    const all = moves('taker')
    const starts = all.flatMap(({ event }, i) => (event === 'goal' && i + 6 < all.length ? [i] : []))
    expect(starts.length).toBeGreaterThan(20)
    for (const start of starts) {
      const steps = all.slice(start, start + 7)
      expect(steps.map(({ tick }) => tick - steps[0].tick)).toEqual([0, 30, 60, 90, 120, 150, 180])
      expect(steps.map(({ to }) => to)).toEqual([...Array(6).fill('celebrating'), 'walkingBack'])
      expect(new Set(steps.slice(0, 6).map(({ tick }) => headings.get(tick))).size).toBe(6)
    }
  })
})

test('a player who is not waiting does not hear a result', () => {
  const { world, entries, play, playUntil } = watch(headless, '1')
  playUntil(() => !isIn(world, 3, OnlookerMachine, 'waiting'))
  entries.length = 0
  publish(world, Goal)
  play(0.1)
  expect(entries.filter(({ event }) => event === 'goal').map(({ kind }) => kind)).toEqual(['published'])
})

test('the keeper dives 40, 40, 20', () => {
  const { moves, play } = watch(headless, 'dives')
  play(4000)
  const dives = moves('keeper').filter(({ event }) => event === 'kick')
  for (const [state, share] of Object.entries({ divingLeft: 0.4, divingRight: 0.4, standing: 0.2 })) {
    expect(shareOf(dives, ({ to }) => to === `waiting.${state}`)).toBeCloseTo(share, 1)
  }
})

function firstResult(seed: string, x: number, z: number) {
  const { world, moves, playUntil } = watch(headless, seed)
  sendNow(world, KEEPER, KeeperOff)
  sendNow(world, TAKER, Aim, { data: { x, z } })
  playUntil(() => world.Score.latest[BALL] !== 0)
  return moves('ball').at(-1)?.to
}

test('with the keeper off, a shot aimed inside the frame scores and any other is wide', () => {
  const metres = (min: number, max: number) => fc.double({ min, max, noNaN: true })
  const inside = fc.property(metres(-3.4, 3.4), metres(0, 2.25), (x, z) => firstResult('1', x, z) === 'inNet')
  const beside = fc.property(metres(3.7, 50), metres(-1, 9), (x, z) => firstResult('1', -x, z) === 'wide')
  const above = fc.property(metres(-6, 6), metres(2.6, 9), (x, z) => firstResult('1', x, z) === 'wide')
  for (const property of [inside, beside, above]) fc.assert(property, { seed: 5, numRuns: 40 })
})

test('a shot down the middle is saved just when the keeper stands, until the viewer stops aiming', () => {
  const { world, moves, play } = watch(headless, '2')
  sendNow(world, TAKER, Aim, { data: { x: 0, z: 1.6 } })
  play(200)
  const results = moves('keeper').filter(({ to }) => to === 'beaten' || to === 'relieved')
  expect(arrowsOf(results)).toEqual([
    'waiting.divingLeft > beaten',
    'waiting.divingRight > beaten',
    'waiting.standing > relieved',
  ])
  expect(world.Score.wide[BALL]).toBe(0)
  sendNow(world, TAKER, AimFreely)
  play(300)
  expect(world.Score.wide[BALL]).toBeGreaterThan(0)
})

test('the keeper can be switched off in mid-dive, and comes back to his mark', () => {
  const { world, play, playUntil } = watch(headless, '1')
  playUntil(() => world.Position.z[KEEPER] > 0.2)
  sendNow(world, KEEPER, KeeperOff)
  play(60)
  expect(getStates(world, KEEPER, KeeperMachine)).toEqual(['off'])
  expect(world.Score.saved[BALL]).toBe(0)
  sendNow(world, KEEPER, KeeperOn)
  playUntil(
    () => isIn(world, KEEPER, KeeperMachine, 'waiting.ready') && isIn(world, TAKER, TakerMachine, 'ready'),
  )
  expect(world.Position.x[KEEPER]).toBe(0)
  expect(world.Position.z[KEEPER]).toBeCloseTo(0, 9)
  playUntil(() => world.Score.saved[BALL] > 0, 400)
})

test('whatever is published by hand, and whenever, the taker goes on taking penalties', () => {
  const byHand = fc.oneof(
    fc.record({ x: fc.double(), z: fc.double() }).map((data) => (world) => publish(world, Kick, { data })),
    fc.constant((world) => publish(world, Goal)),
    fc.constant((world) => publish(world, FailedShot, { data: { saved: true } })),
  )
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(300), byHand), { minLength: 1, maxLength: 4 }),
    (plan) => {
      const world = headless.create('1')
      const play = (ticks: number) => {
        for (let i = 0; i < ticks; i++) headless.tick(world)
        return world.Score.goals[BALL] + world.Score.saved[BALL] + world.Score.wide[BALL]
      }
      for (const [ticks, act] of plan) {
        play(ticks)
        act(world)
      }
      expect(play(300)).toBeLessThan(play(900))
    },
  )
  fc.assert(property, { seed: 3, numRuns: 40 })
})
