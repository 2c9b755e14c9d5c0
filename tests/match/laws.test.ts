import { EventQueueSystem, getStates, goTo, send } from 'bitstate'
import * as sim from 'bitstate/match'
import { describe, expect, test } from 'vitest'
import { Challenge } from '../../scenes/match/sim/events.ts'
import { RefereeMachine } from '../../scenes/match/sim/officials/referee.ts'
import { award } from '../../scenes/match/sim/officials/restarts.ts'
import { OutfielderMachine } from '../../scenes/match/sim/players/outfielder.ts'
import { JOBS, Restart } from '../../scenes/match/sim/world.ts'
import { stage } from './stage.ts'

const { BALL, REFEREE } = sim
const { inBox, length } = sim.pitch
type Scene = ReturnType<typeof stage>

const HOME_KEEPER = 1
const AWAY_KEEPER = 12
/** Puts the away keeper where he can save nothing. */
const OPEN_GOAL = { [AWAY_KEEPER]: [52, 30] } as const

function challenge({ match }: Scene, from: number, victim: number, force: number, down = true): void {
  send(match, REFEREE, Challenge, { from, data: { victim, force, down } })
  EventQueueSystem(match)
}

/** Awards the home team a restart, and runs to the moment at which it is taken. */
function restartFor(scene: Scene, restart: number, x: number, y: number): void {
  award(scene.match, restart, sim.HOME, x, y)
  goTo(scene.match, REFEREE, RefereeMachine, 'stopped')
  scene.next('playOn')
}

const distanceTo = ({ Position }: sim.Match, eid: number, x: number, y: number) =>
  length(Position.x[eid] - x, Position.y[eid] - y)
const awayOutfield = sim.PLAYERS.filter((eid) => eid > AWAY_KEEPER)

describe('the ball out of play', () => {
  test.each([
    [
      'over a touchline is a throw-in to the other side',
      7,
      [10, 30],
      [0, 10],
      { restart: 'throwIn', side: 1, x: 10, y: 34 },
    ],
    [
      'over the goal line off an attacker is a goal kick',
      7,
      [45, 15],
      [12, 0],
      { restart: 'goalKick', side: 1, x: 47 },
    ],
    [
      'over the goal line off a defender is a corner',
      14,
      [45, -15],
      [12, 0],
      { restart: 'corner', side: 0, y: -33.6 },
    ],
    ['over the bar is a goal kick', 7, [44, 2], [20, 0, 10], { restart: 'goalKick', side: 1 }],
  ] as const)('%s', (_, player, place, velocity, whistle) => {
    const scene = stage({ ...OPEN_GOAL, [player]: place })
    scene.kick(player, velocity)
    expect(scene.next('whistle')).toMatchObject(whistle)
  })

  test('a ball rolling along the line is in play', () => {
    const scene = stage({ 7: [0, 34.05] })
    scene.kick(7, [6, 0])
    scene.run(4)
    expect(scene.all('out')).toEqual([])
  })
})

describe('goals', () => {
  test('a goal is celebrated by its side, and the other side kicks off', () => {
    const scene = stage({ ...OPEN_GOAL, 10: [44, 0] })
    scene.kick(10, [30, 0, 2])
    expect(scene.next('goal')).toMatchObject({ player: 10, side: 0, own: false })
    expect(getStates(scene.match, 10, OutfielderMachine)).toEqual(['stopped.celebrating'])
    expect(getStates(scene.match, 20, OutfielderMachine)).toEqual(['stopped.dejected'])
    expect(scene.next('whistle')).toMatchObject({ restart: 'kickOff', side: 1, x: 0, y: 0 })
    scene.next('playOn')
    for (const eid of sim.PLAYERS.filter((player) => sim.sideOf(player) === 0)) {
      expect(scene.match.Position.x[eid]).toBeLessThan(0)
      expect(distanceTo(scene.match, eid, 0, 0)).toBeGreaterThan(9.15)
    }
  })

  test('an own goal counts for the other side, and is nobody’s shot', () => {
    const scene = stage({ ...OPEN_GOAL, 14: [46, 1] })
    scene.kick(14, [14, 0])
    expect(scene.next('goal')).toMatchObject({ player: 14, side: 0, own: true })
    expect(sim.getStats(scene.match, 0)).toMatchObject({ goals: 1, shots: 0 })
  })

  test.each([
    ['post', [44, 3.72], [30, 0, 2]],
    ['bar', [50, 0], [25, 0, 26]],
  ] as const)('a fast ball comes back off the %s', (_, place, velocity) => {
    const scene = stage({ ...OPEN_GOAL, 10: place })
    scene.kick(10, velocity)
    scene.next('woodwork', 1)
    scene.run(0.3)
    expect(scene.all('goal')).toEqual([])
  })

  test.each([
    ['a throw-in', Restart.throwIn, 10, 'goalKick'],
    ['an indirect free kick', Restart.indirectFreeKick, 10, 'goalKick'],
    ['the other side’s own free kick', Restart.freeKick, 14, 'corner'],
    ['a direct free kick', Restart.freeKick, 10, 'kickOff'],
  ])('straight into the net from %s', (_, restart, player, outcome) => {
    const scene = stage({ ...OPEN_GOAL, [player]: [44, 0] })
    scene.kick(player, [20, 0])
    scene.match.Ball.restart[BALL] = restart
    expect(scene.next('whistle').restart).toBe(outcome)
  })
})

describe('offside', () => {
  /** 7 passes to 10. The last outfield defender stands at x = 30, well away from the ball. */
  function passTo(x: number, from = 15, defender = 30) {
    const scene = stage({ 7: [from, 5], 10: [x, 15], 14: [defender, -20] })
    const metres = length(x - from, 10)
    scene.kick(7, [(13 * (x - from)) / metres, 130 / metres], 10)
    scene.match.Player.job[10] = JOBS.indexOf('chasing')
    return scene
  }
  const outcome = (scene: Scene) => {
    scene.runUntil(() => scene.seen.length > 1, 5)
    return scene.seen[1].type
  }

  test('beyond the second-last opponent is an indirect free kick where he played it', () => {
    const scene = passTo(31)
    expect(scene.next('offside').player).toBe(10)
    expect(scene.all('whistle')).toMatchObject([
      { restart: 'indirectFreeKick', side: 1, x: expect.closeTo(31, -1) },
    ])
    expect(sim.getStats(scene.match, 0)).toMatchObject({ offsides: 1, passesCompleted: 0 })
  })

  test('level is onside', () => expect(outcome(passTo(30))).toBe('control'))
  test('behind the ball is onside', () => expect(outcome(passTo(33, 40))).toBe('control'))

  test('his own half is onside', () => {
    const deep = Object.fromEntries(awayOutfield.map((eid) => [eid, [-20, -30] as const]))
    const scene = stage({ ...deep, 7: [-15, 10], 10: [-1, 10] })
    scene.kick(7, [11, 0], 10)
    expect(outcome(scene)).toBe('control')
  })

  test('it is judged when the ball is played, not when it arrives', () => {
    const scene = passTo(29)
    scene.match.Position.x[14] = 20
    expect(outcome(scene)).toBe('control')
  })

  test('a man who does not play the ball is not penalised', () => {
    const scene = stage({ 7: [15, 5], 8: [15, 18], 10: [40, 0], 14: [30, -20] })
    scene.kick(7, [0, 11], 8)
    expect(outcome(scene)).toBe('control')
  })

  test.each(['throwIn', 'goalKick', 'corner'] as const)('nobody is offside from a %s', (restart) => {
    const scene = stage({ 7: [20, 15], 10: [34, 15], 14: [30, -20] })
    scene.match.Game.live[REFEREE] = 0
    scene.match.Game.restart[REFEREE] = Restart[restart]
    scene.kick(7, [11, 0], 10)
    scene.match.Game.live[REFEREE] = 1
    expect(outcome(scene)).toBe('control')
  })
})

describe('fouls', () => {
  test('a foul near goal is a direct free kick with a wall at the legal distance', () => {
    const scene = stage({ 10: [30, 4], 14: [31, 4] })
    challenge(scene, 14, 10, 0.3)
    expect(scene.all('whistle')).toMatchObject([{ restart: 'freeKick', side: 0, x: 30, y: 4 }])
    scene.next('playOn')
    const { match } = scene
    const metres = awayOutfield.map((eid) => distanceTo(match, eid, 30, 4))
    expect(Math.min(...metres)).toBeGreaterThanOrEqual(9.15)
    const wall = awayOutfield.filter(
      (eid, i) => metres[i] < 10.2 && Math.abs(match.Position.y[eid] - 3) < 1.6,
    )
    expect(wall).toHaveLength(4)
    expect(scene.all('booking')).toEqual([])
  })

  test('a foul in the box is a penalty, with everyone else outside the box and the arc', () => {
    const scene = stage({ 10: [40, 12], 14: [41, 12], 15: [45, 0] })
    challenge(scene, 14, 10, 0.3)
    const shot = scene.next('shot')
    expect(shot).toMatchObject({ restart: 'penalty', x: 41.5, y: 0, xg: 0.76 })
    const { match } = scene
    expect(match.Position.x[AWAY_KEEPER]).toBeCloseTo(52.5, 0)
    for (const eid of sim.PLAYERS.filter((player) => player !== shot.player && player !== AWAY_KEEPER)) {
      expect(inBox(match.Position.x[eid], match.Position.y[eid])).toBe(false)
      expect(distanceTo(match, eid, 41.5, 0)).toBeGreaterThanOrEqual(9.15)
    }
  })

  test('the referee plays advantage, and shows the card at the next stoppage', () => {
    const scene = stage({ 10: [10, 30], 14: [8, 28] })
    scene.kick(10, [0.5, 3.6])
    challenge(scene, 14, 10, 0.9, false)
    expect(scene.seen.map(({ type }) => type)).toEqual(['pass', 'advantage'])
    expect(scene.next('whistle').restart).toBe('throwIn')
    expect(scene.all('booking')).toMatchObject([{ player: 14, card: 'yellow', late: true }])
  })

  test('he calls play back if the advantage comes to nothing', () => {
    const scene = stage({ 10: [10, 10], 14: [8, 10], 15: [18, 10] })
    scene.kick(10, [7, 0])
    challenge(scene, 14, 10, 0.2, false)
    expect(scene.next('whistle')).toMatchObject({ restart: 'freeKick', side: 0, x: 10, y: 10 })
  })

  test('a second yellow is a red: he walks off and takes no more part', () => {
    const scene = stage({ 10: [0, 10], 14: [1, 10] })
    challenge(scene, 14, 10, 0.9)
    scene.next('playOn')
    challenge(scene, 14, 10, 0.9)
    expect(scene.all('booking').map(({ card }) => card)).toEqual(['yellow', 'secondYellow'])
    expect(sim.getStats(scene.match, 1)).toMatchObject({ fouls: 2, yellowCards: 2, redCards: 1 })
    scene.seen.length = 0
    // A pass names 2 of the 22 players. If he still took part, 60 passes would all miss him once in 300 matches.
    scene.runUntil(() => scene.all('pass').length >= 60, 900)
    expect(Math.abs(scene.match.Position.y[14])).toBeGreaterThan(36)
    expect(scene.seen.filter(({ player, to }) => player === 14 || to === 14)).toEqual([])
  })

  test.each([
    ['excessive force', [0, 0], 1.1, 'red'],
    ['stopping a man who is through on goal', [30, 0], 0.3, 'red'],
    ['the same in the box, where the penalty restores the chance', [40, 0], 0.3, 'yellow'],
  ] as const)('the card for %s', (_, place, force, card) => {
    const scene = stage({ 10: place, 14: [place[0] - 1, 0] })
    scene.give(10)
    scene.match.Velocity.x[10] = 6
    challenge(scene, 14, 10, force)
    expect(scene.all('booking')).toMatchObject([{ player: 14, card }])
  })
})

describe('restarts', () => {
  test.each([
    ['corner', 52.1, 33.6, 9.15],
    ['throwIn', 10, -34, 2],
    ['freeKick', 50, 28, 9.15],
    ['indirectFreeKick', -20, 33, 9.15],
  ] as const)('opponents keep their distance at a %s', (restart, x, y, metres) => {
    const scene = stage({})
    restartFor(scene, Restart[restart], x, y)
    for (const eid of awayOutfield) expect(distanceTo(scene.match, eid, x, y)).toBeGreaterThanOrEqual(metres)
  })

  test('the keeper takes a goal kick, with his opponents outside the box', () => {
    const scene = stage({})
    restartFor(scene, Restart.goalKick, -47, 4)
    expect(scene.all('pass')).toMatchObject([{ player: HOME_KEEPER, restart: 'goalKick', x: -47, y: 4 }])
    const { x, y } = scene.match.Position
    expect(awayOutfield.filter((eid) => inBox(-x[eid], y[eid]))).toEqual([])
  })

  test('the taker may not play the ball twice', () => {
    const scene = stage({ 7: [10, 10] })
    scene.kick(7, [0.5, 0])
    scene.match.Ball.restart[BALL] = Restart.freeKick
    goTo(scene.match, 7, OutfielderMachine, 'playing.free.chasing')
    scene.run(3)
    expect(scene.all('control')).toEqual([])
    scene.match.Ball.restart[BALL] = Restart.none
    expect(scene.next('control', 1).player).toBe(7)
  })
})

describe('hands and heads', () => {
  test.each([
    ['an opponent’s ball', 20, 'pickUp'],
    ['a teammate’s pass', 3, 'feet'],
  ])('a keeper and %s', (_, player, how) => {
    const scene = stage({ [player]: [-41, 0] })
    scene.kick(player, [-7, 0], HOME_KEEPER)
    expect(scene.next('control', 5)).toMatchObject({ player: HOME_KEEPER, how })
  })

  test('a high ball in front of goal is headed at it', () => {
    const scene = stage({ 7: [46, 14], 10: [45, 0], 14: [50, -20] })
    scene.kick(7, [-1.1, -15.4, 7], 10)
    expect(scene.next('shot', 3)).toMatchObject({ player: 10, body: 'head' })
  })
})
