import { readFileSync } from 'node:fs'
import { checksum, getTick, goTo, restore, snapshot } from 'bitstate'
import * as sim from 'bitstate/match'
import { COACHES } from 'bitstate/match/coaches'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { RefereeMachine } from '../../scenes/match/sim/officials/referee.ts'
import { award } from '../../scenes/match/sim/officials/restarts.ts'
import { TimekeeperMachine } from '../../scenes/match/sim/officials/timekeeper.ts'
import { OutfielderMachine } from '../../scenes/match/sim/players/outfielder.ts'
import { Restart } from '../../scenes/match/sim/world.ts'
import { stage, watch } from './stage.ts'

const { patient } = COACHES
const coach = (think): sim.Coach => ({ name: 'test', think })
const telling = (...orders) => coach(() => orders)
const apart = ({ Position: { x, y } }, a, b) => Math.hypot(x[a] - x[b], y[a] - y[b])

function run(step: () => void, ticks: number): void {
  for (let i = 0; i < ticks; i++) step()
}

test('a coach who gives no orders changes nothing, whatever he looks at', () => {
  const looking = coach((view) => void view.us.map(({ id }) => view.optionsOf(id)))
  const [plain, coached] = [{}, { homeCoach: looking, awayCoach: looking }].map((options) =>
    sim.createMatch(options),
  )
  for (const match of [plain, coached]) run(() => sim.tickMatch(match), 1500)
  expect(checksum(coached)).toBe(checksum(plain))
})

test('each coach sees his own goal at -x, in both halves, five times a second', () => {
  const views = []
  const keeping = coach((view) => void views.push(view))
  const scene = watch(sim.createMatch({ homeCoach: keeping, awayCoach: keeping }))
  scene.run(4)
  expect(views).toHaveLength(2 * 20)
  const firstHalf = views.slice(-2)
  goTo(scene.match, sim.REFEREE, TimekeeperMachine, 'firstHalf.over')
  scene.next('playOn')
  for (const { side, us, them } of [...firstHalf, ...views.slice(-2)]) {
    expect([us[0].id, us[0].x < -35, them[0].x > 35]).toEqual([side === 0 ? 1 : 12, true, true])
  }
  expect(() => views[0].optionsOf(2)).toThrow('this view is of tick 2, which is over')
})

describe('off the ball', () => {
  /** The middle value of `read` over two minutes, while play is live and the order applies. */
  function medianOf(awayCoach, read: (match: sim.Match) => number | false) {
    const match = sim.createMatch({ seed: 2, awayCoach })
    const values = []
    run(() => {
      sim.tickMatch(match)
      if (sim.isLive(match)) values.push(read(match))
    }, 3000)
    const sorted = values.filter((value) => value !== false).sort((a, b) => a - b)
    return sorted[sorted.length >> 1]
  }

  test.each([21, 12])('player %i goes where he is sent, in his own frame', (player) => {
    const away = ({ Position }) => Math.hypot(Position.x[player] - 35, Position.y[player] + 10)
    expect(medianOf(telling({ type: 'move', player, x: -35, y: 10 }), away)).toBeLessThan(0.5)
    expect(medianOf(undefined, away)).toBeGreaterThan(10)
  })

  test('a marker follows his man anywhere', () => {
    const gap = (match) => apart(match, 14, 3)
    expect(medianOf(telling({ type: 'mark', player: 14, opponent: 3 }), gap)).toBeLessThan(3)
    expect(medianOf(undefined, gap)).toBeGreaterThan(20)
  })

  test('a presser goes after the carrier', () => {
    const gap = (match) =>
      sim.getCarrier(match) > 0 && sim.getCarrier(match) < 12 && apart(match, 14, sim.BALL)
    expect(medianOf(telling({ type: 'press', player: 14 }), gap)).toBeLessThan(medianOf(undefined, gap) / 2)
  })
})

describe('on the ball', () => {
  const PLACES = { 7: [5, 0], 8: [5, 15], 6: [-10, 15], 10: [38, 5], 14: [45, -25] } as const

  /** The orders are given from the moment at which 7 has the ball. */
  function afterTelling(...orders) {
    let given = []
    const scene = stage(
      PLACES,
      1,
      coach(() => given),
    )
    given = orders
    scene.give(7)
    goTo(scene.match, 7, OutfielderMachine, 'playing.onBall')
    return scene
  }

  test.each([
    [{ type: 'pass', to: 6 }, { kind: 'pass', to: 6 }, false],
    [{ type: 'pass', to: 6, lofted: true }, { kind: 'pass', to: 6 }, true],
    [{ type: 'cross', to: 10, x: 42, y: 0 }, { kind: 'cross', to: 10 }, true],
    [{ type: 'shoot' }, { kind: 'clearance' }, true],
  ])('%j', (order, pass, isInAir) => {
    const scene = afterTelling({ player: 7, ...order })
    expect(scene.next('pass', 1.2)).toMatchObject({ player: 7, ...pass })
    expect(scene.match.Velocity.z[sim.BALL] > 0).toBe(isInAir)
  })

  test('he carries it where he is told, and shoots when he is told', () => {
    const orders = [{ type: 'carry', player: 7, x: 30, y: -10 }]
    const scene = stage(
      PLACES,
      1,
      coach((view) => (view.ball.x > 25 ? [{ type: 'shoot', player: 7 }] : orders)),
    )
    scene.give(7)
    goTo(scene.match, 7, OutfielderMachine, 'playing.onBall')
    expect(scene.next('shot', 12)).toMatchObject({ player: 7, y: expect.closeTo(-8, -0.7) })
  })

  test.each([
    [true, ['pass', 'pass']],
    [false, ['pass', 'control', 'pass']],
  ])('with firstTime %s, the touches are %j', (firstTime, touches) => {
    const scene = afterTelling(
      { type: 'pass', player: 7, to: 8 },
      { type: 'pass', player: 8, to: 6, firstTime },
    )
    scene.runUntil(() => scene.all('pass').length === 2, 5)
    expect(scene.seen.slice(1).map(({ type }) => type)).toEqual(touches)
    expect(scene.all('pass')[1]).toMatchObject({ player: 8, to: 6 })
  })

  test('an ordered pass to a man who is offside is flagged', () => {
    const scene = stage(
      { 7: [20, 0], 10: [34, 5], 14: [30, -25] },
      1,
      telling({ type: 'pass', player: 7, to: 10 }),
    )
    scene.give(7)
    goTo(scene.match, 7, OutfielderMachine, 'playing.onBall')
    expect(scene.next('offside', 5).player).toBe(10)
  })
})

describe('at a restart', () => {
  function restart(type: keyof typeof Restart, x: number, y: number, options: sim.MatchOptions) {
    const scene = watch(sim.createMatch(options))
    scene.next('playOn')
    award(scene.match, Restart[type], sim.HOME, x, y)
    goTo(scene.match, sim.REFEREE, RefereeMachine, 'stopped')
    scene.next('playOn')
    return scene
  }
  const crowding = coach(
    ({ us, restart }) =>
      restart && us.map(({ id }) => ({ type: 'stand', player: id, x: restart.x, y: restart.y })),
  )

  test('a player stands where he is told', () => {
    const homeCoach = coach((view) =>
      view.restart?.type === 'corner' ? [{ type: 'stand', player: 3, x: 30, y: -20 }] : [],
    )
    const { x, y } = restart('corner', 52.1, 33.6, { homeCoach }).match.Position
    expect([x[3], y[3]]).toEqual([expect.closeTo(30, 0), expect.closeTo(-20, 0)])
  })

  test.each([
    ['corner', 52.1, 33.6, 9.15],
    ['freeKick', 34, 0, 9.15],
    ['penalty', 41.5, 0, 9.15],
    ['kickOff', 0, 0, 9.15],
    ['throwIn', 10, -34, 2],
    ['goalKick', -47, 4, 11],
  ] as const)(
    'opponents who are told to stand on the ball at a %s keep their distance',
    (type, x, y, metres) => {
      const { Position } = restart(type, x, y, { awayCoach: crowding }).match
      for (const eid of sim.PLAYERS.slice(11)) {
        expect(Math.hypot(Position.x[eid] - x, Position.y[eid] - y)).toBeGreaterThanOrEqual(metres)
      }
    },
  )

  test('a coach who keeps changing his mind does not hold it up', () => {
    const restless = coach(({ us, tick }) =>
      us.map(({ id }) => ({ type: 'stand', player: id, x: 0, y: tick % 100 < 50 ? 30 : -30 })),
    )
    expect(getTick(restart('corner', 52.1, 33.6, { homeCoach: restless }).match)).toBeLessThan(
      90 * sim.TICK_RATE,
    )
  })
})

describe('mistakes', () => {
  test.each([
    [[{ type: 'dance', player: 14 }], 'gave player 14 a bad order: type must be one of move, mark'],
    [[null], 'gave a bad order: type must be one of'],
    [[{ type: 'press', player: 3 }], 'gave player 3 a bad order: player must be an id from 12 to 22, not 3'],
    [
      [{ type: 'move', player: 14, x: Number.NaN, y: 0 }],
      'gave player 14 a bad order: x must be a number of metres, not NaN',
    ],
    [[{ type: 'pass', player: 14, to: 14 }], 'gave player 14 a bad order: he cannot pass to himself'],
    [
      [{ type: 'pass', player: 14, to: 15, first: true }],
      'gave player 14 a bad order: first is not a known field',
    ],
    [
      [{ type: 'mark', player: 14, opponent: 15 }],
      'gave player 14 a bad order: opponent must be an id from 1 to 11',
    ],
    [
      [
        { type: 'press', player: 14 },
        { type: 'mark', player: 14, opponent: 2 },
      ],
      'gave player 14 a bad order: he cannot both press and mark',
    ],
    [{ type: 'press', player: 14 }, 'returned something other than a list'],
    [Promise.resolve([]), 'returned a promise'],
  ])('%j is refused by side, player and tick', (orders, message) => {
    const match = sim.createMatch({ awayCoach: coach(() => orders) })
    expect(() => run(() => sim.tickMatch(match), 5)).toThrow(`The away coach "test", at tick 2, ${message}`)
  })

  test('a coach’s own error is kept as the cause, and the match is as it was', () => {
    const cause = new Error('oops')
    const awayCoach = coach(() => {
      throw cause
    })
    const match = sim.createMatch({ homeCoach: telling({ type: 'press', player: 3 }), awayCoach })
    run(() => sim.tickMatch(match), 2)
    const before = checksum(match)
    expect(() => sim.tickMatch(match)).toThrow(
      expect.objectContaining({ cause, message: 'The away coach "test", at tick 2, threw: oops' }),
    )
    expect(checksum(match)).toBe(before)
  })

  test.each([
    [
      { coach: patient },
      'coach is not a known field (known: seed, home, away, shootout, homeCoach, awayCoach)',
    ],
    [{ homeCoach: 'patient' }, 'homeCoach must be a coach'],
    [{ home: 'reds' }, 'the home team: the team must be a mapping'],
  ])('createMatch refuses %j', (options, message) => expect(() => sim.createMatch(options)).toThrow(message))
})

test('whatever two coaches order, play goes on within the physics, and replays without them', () => {
  const metres = fc.constantFrom(-1e9, -52.5, -20, 0, 9, 34, 52.5)
  const draw = fc.record({
    type: fc.nat(7),
    player: fc.nat(99),
    other: fc.nat(99),
    x: metres,
    y: metres,
    firstTime: fc.boolean(),
  })
  const draws = fc.sample(draw, { seed: 1, numRuns: 997 })
  const wild = coach(({ us, them, tick, side }) =>
    us.map(({ id: player }, i) => {
      const { type, other, x, y, firstTime } = draws[(31 * (tick >> 6) + 11 * side + i) % draws.length]
      const to = us[(i + 1 + (other % (us.length - 1))) % us.length].id
      return [
        { type: 'move', player, x, y },
        { type: 'mark', player, opponent: them[other % them.length].id },
        { type: 'press', player },
        { type: 'stand', player, x, y },
        { type: 'pass', player, to, x, y, firstTime },
        { type: 'cross', player, to, firstTime },
        { type: 'shoot', player, firstTime },
        { type: 'carry', player, x, y },
      ][type]
    }),
  )
  const { match, all } = watch(sim.createMatch({ seed: 3, homeCoach: wild, awayCoach: wild }))
  const recording = sim.recordMatch(match)
  let [fastestPlayer, fastestBall, deadTicks, longestStoppage] = [0, 0, 0, 0]
  run(() => {
    recording.step()
    const { x, y, z } = match.Velocity
    fastestPlayer = Math.max(fastestPlayer, ...sim.PLAYERS.map((eid) => Math.hypot(x[eid], y[eid])))
    fastestBall = Math.max(fastestBall, Math.hypot(x[sim.BALL], y[sim.BALL], z[sim.BALL]))
    deadTicks = sim.isLive(match) ? 0 : deadTicks + 1
    longestStoppage = Math.max(longestStoppage, deadTicks)
  }, 12_000)
  expect(fastestPlayer).toBeLessThan(10)
  // The longest kick, of 70 m, leaves the foot at about 40 m/s.
  expect(fastestBall).toBeLessThan(45)
  // The longest wait is 75 s, for a penalty, and the longest walk to a place takes 28 s more.
  expect(longestStoppage / sim.TICK_RATE).toBeLessThan(75 + 28)
  expect(all('playOn').length).toBeGreaterThan(3)
  const opened = sim.openMatch(recording.save())
  opened.recording.seek(getTick(match))
  expect(checksum(opened.match)).toBe(checksum(match))
})

describe('the patient coach', () => {
  const create = () => sim.createMatch({ seed: 4, homeCoach: patient, awayCoach: patient })

  test('plays the same when recorded, rolled back, rewound, or carried on from a file', () => {
    const unbroken = create()
    run(() => sim.tickMatch(unbroken), 1500)

    let rolled = create()
    for (let hop = 0; hop < 20; hop++) {
      const saved = snapshot(rolled)
      run(() => sim.tickMatch(rolled), 13)
      if (hop % 2) rolled = create()
      restore(rolled, saved)
      run(() => sim.tickMatch(rolled), 75)
    }
    const recording = sim.recordMatch(create())
    run(recording.step, 900)
    recording.seek(502)
    recording.truncate()
    run(recording.step, 200)
    const opened = sim.openMatch(recording.save(), [patient])
    run(opened.recording.step, 1500)
    expect([checksum(rolled), checksum(opened.match)]).toEqual([checksum(unbroken), checksum(unbroken)])
  })

  test('a recording of his orders, version 1, replays with no coach', () => {
    const { match, recording } = sim.openMatch(
      readFileSync(new URL('../fixtures/match-coached-v1.bin', import.meta.url)),
    )
    run(recording.step, recording.end)
    expect([getTick(match), sim.getCoach(match, 0)?.name]).toEqual([4000, 'patient'])
  })

  test('is written on the public entries alone', () => {
    const sources = import.meta.glob('../../scenes/match/coaches/**/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    })
    const imports = Object.values(sources).flatMap((code) =>
      [...code.matchAll(/from '(?!\.\/)(.*)'/g)].map(([, name]) => name),
    )
    expect(new Set(imports)).toEqual(new Set(['bitecs', 'bitstate', 'bitstate/match']))
  })
})
