import {
  addMachine,
  countDeadLetters,
  defineEvent,
  defineMachine,
  despawn,
  getStates,
  publish,
  raise,
  send,
  sendNow,
} from 'bitstate'
import { expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const Move = defineEvent('move', { to: 'number' })
const [Done, Attack, Ping] = ['done', 'attack', 'ping'].map((name) => defineEvent(name))

function setUpFighter(attack = {}, idle = {}, options = {}) {
  const game = setUp(options)
  const note = (_, __, { type, data }) => game.log.push(data.to ?? type)
  const Fighter = machineOf({
    attacking: { defer: ['move', 'attack'], on: { done: 'idle' }, ...attack },
    idle: { on: { move: { actions: note }, ping: { actions: note }, attack: 'attacking' }, ...idle },
  })
  const eid = game.spawn(Fighter)
  return { ...game, Fighter, eid, move: (to) => sendNow(game.world, eid, Move, { data: { to } }) }
}

test('deferred events keep their data and order, and come after raised ones and before queued mail', () => {
  const { world, eid, log, run, move } = setUpFighter({ exit: (world, eid) => raise(world, eid, Ping) })
  expect(move(1)).toBe(false)
  publish(world, Move, { data: { to: 2 } })
  send(world, eid, Done)
  send(world, eid, Move, { data: { to: 3 } })
  run(1)
  expect(log).toEqual(['ping', 1, 2, 3])
})

test('those after one that leads back to a deferring state go on waiting', () => {
  const { world, eid, log, move } = setUpFighter()
  move(1)
  sendNow(world, eid, Attack)
  move(2)
  sendNow(world, eid, Done)
  expect(log).toEqual([1])
  sendNow(world, eid, Done)
  expect(log).toEqual([1, 2])
})

test('a state inside takes the event, and a state outside does not', () => {
  const { world, spawn, log } = setUp()
  const note =
    (where) =>
    (_, __, { data }) =>
      log.push(`${where} ${data.to}`)
  const inner = { on: { move: { guard: (_, __, { data }) => data.to === 1, actions: note('inner') } } }
  const eid = spawn(
    defineMachine({
      id: 'nested',
      initial: 'busy',
      on: { move: { actions: note('root') } },
      states: {
        busy: { defer: ['move'], initial: 'inner', states: { inner }, on: { done: 'free' } },
        free: {},
      },
    }),
  )
  for (const to of [2, 1]) sendNow(world, eid, Move, { data: { to } })
  expect(log).toEqual(['inner 1'])
  sendNow(world, eid, Done)
  expect(log).toEqual(['inner 1', 'root 2'])
})

test('other regions get a deferred event once, when it is offered again', () => {
  const { world, spawn, log } = setUp()
  const eid = spawn(
    defineMachine({
      id: 'body',
      type: 'parallel',
      states: {
        eyes: { on: { ping: { actions: () => log.push('eyes') } } },
        legs: {
          initial: 'a',
          states: {
            a: { defer: ['ping'], on: { done: 'b' } },
            b: { on: { ping: { actions: () => log.push('legs') } } },
          },
        },
      },
    }),
  )
  sendNow(world, eid, Ping)
  expect(log).toEqual([])
  sendNow(world, eid, Done)
  expect(log).toEqual(['eyes', 'legs'])
})

test("the entity's other machines get it at once, and only once", () => {
  const { world, eid, log, move } = setUpFighter()
  addMachine(world, eid, listenerOf({ move: () => log.push('other') }, 'other'))
  move(1)
  sendNow(world, eid, Done)
  expect(log).toEqual(['other', 1])
})

test('a chain waits with the event, and goes on if it is not taken in the end', () => {
  const { world, spawn, eid, log } = setUpFighter({}, { on: {} })
  const boss = spawn(listenerOf({ move: (_, __, { data }) => log.push(`boss ${data.to}`) }, 'boss'))
  sendNow(world, eid, Move, { data: { to: 4 }, via: (_, member) => (member === eid ? boss : 0) })
  expect(log).toEqual([])
  sendNow(world, eid, Done)
  expect(log).toEqual(['boss 4'])
})

test("a wildcard does not defer the state's own timer", () => {
  const { world, eid, Fighter, run, log, move } = setUpFighter({ defer: ['*'], after: { 1: 'idle' } })
  move(1)
  run(1)
  expect([getStates(world, eid, Fighter), log]).toEqual([['idle'], [1]])
})

test('1,000 may wait, however much each raises, and one more is an error', () => {
  const on = { move: { actions: (world, eid) => raise(world, eid, Ping) }, ping: { actions: () => pings++ } }
  let pings = 0
  const { world, eid, move } = setUpFighter({}, { on })
  for (let i = 0; i < 1000; i++) move(i)
  expect(() => move(0)).toThrow(/state "attacking".*1000 events are deferred already/)
  sendNow(world, eid, Done)
  expect(pings).toBe(1000)
})

test('a cycle through deferring ends with an error', () => {
  const entry = (world, eid) => [Attack, Done].map((event) => raise(world, eid, event))
  expect(() => setUpFighter({ entry })).toThrow(/1000 eventless or raised steps/)
})

test("a removed entity's deferred events are dead letters, and its id's next owner gets none", () => {
  const { world, spawn, eid, Fighter, log, move } = setUpFighter()
  move(1)
  despawn(world, eid)
  sendNow(world, spawn(Fighter), Done)
  expect([log, countDeadLetters(world)]).toEqual([[], 1])
})

test('the limit is for each machine, and several full lists are no cycle', () => {
  const { world, spawn, log } = setUp()
  const states = {
    busy: { defer: ['ping'], on: { done: 'free' } },
    free: { on: { ping: { actions: () => log.push(1) } } },
  }
  const eid = spawn(...['a', 'b', 'c'].map((id) => machineOf(states, { id })))
  for (let i = 0; i < 900; i++) sendNow(world, eid, Ping)
  sendNow(world, eid, Done)
  expect(log.length).toBe(2700)
})
