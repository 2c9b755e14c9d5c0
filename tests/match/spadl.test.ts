import { EventQueueSystem, publish } from 'bitstate'
import * as sim from 'bitstate/match'
import { expect, test } from 'vitest'
import { ACTION_TYPES } from './command.ts'

const at = { x: 0, y: 0 }
const control = (player, how = 'feet') => [sim.Control, { player, how, ...at }]
const poke = [sim.Deflection, { player: 14, how: 'tackle', ...at }]
const throwInTo = (side) => [sim.Whistle, { restart: 'throwIn', side, ...at }]
const clearance = [sim.Pass, { player: 7, to: 0, kind: 'clearance', restart: 'none', body: 'foot', ...at }]

test.each([
  ['a tackle that wins the ball', [control(14, 'tackle')], '7 take_on fail, 14 tackle success'],
  [
    'a tackle that is ridden',
    [[sim.TakeOn, { player: 7, beaten: 14, ...at }]],
    '14 tackle fail, 7 take_on success',
  ],
  ['a poke to the tackler’s teammate', [poke, control(15)], '7 take_on fail, 14 tackle success'],
  ['a poke to the carrier’s teammate', [poke, control(8)], '7 take_on success, 14 tackle fail'],
  ['a poke out of play', [poke, throwInTo(0)], '7 take_on success, 14 tackle fail'],
  [
    'a clearance to a man who is offside',
    [clearance, [sim.Offside, { player: 10, ...at }]],
    '7 clearance success',
  ],
])('%s', (_, events, expected) => {
  const match = sim.createMatch()
  const actions = sim.logActions(match)
  for (const [event, data] of [control(7), ...events]) {
    publish(match, event, { data })
    EventQueueSystem(match)
  }
  expect(actions.map(({ player, type, result }) => `${player} ${type} ${result}`).join(', ')).toBe(expected)
})

const action = (x, more) => {
  const spot = { x, y: 30 }
  return {
    period: 1,
    seconds: 10,
    player: 7,
    start: spot,
    end: spot,
    body: 'foot',
    type: 'pass',
    result: 'success',
    restart: 'none',
    ...more,
  }
}
const rowsFor = (x, more) => sim.toSpadlRows(1, [action(20), action(x, { player: 8, seconds: 14, ...more })])

test('a dribble joins the end of one action to the start of the next, halfway between them in time', () => {
  expect(rowsFor(23)[1]).toEqual([
    1,
    1,
    1,
    1,
    12,
    0,
    8,
    20,
    30,
    23,
    30,
    0,
    ACTION_TYPES.indexOf('dribble'),
    1,
  ])
})

test.each([
  ['under 3 m', 22.9, {}],
  ['over 60 m', 80.1, {}],
  ['after 10 s', 30, { seconds: 20 }],
  ['to an opponent', 30, { player: 14 }],
  ['into the next half', 30, { period: 2 }],
  ['before a foul', 30, { type: 'foul' }],
  ['before a shot', 30, { type: 'shot' }],
  ['before a header', 30, { body: 'head' }],
])('there is none %s', (_, x, more) => expect(rowsFor(x, more)).toHaveLength(2))
