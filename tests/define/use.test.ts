import { defineEvent, defineMachine, getContext, getStates } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

/** Walks until `arrived`, and logs its params. */
const goToOf = (log, rest = {}) =>
  defineMachine(
    {
      id: 'goTo',
      initial: 'walking',
      states: {
        walking: { entry: 'setOff', on: { arrived: '#there', blocked: 'waiting' } },
        waiting: { on: { clear: '#goTo.walking' } },
        there: { id: 'there', type: 'final' },
      },
      ...rest,
    },
    { actions: { setOff: (_, __, ___, params) => log.push(`to ${params?.place}`) } },
  )

test('a machine is used twice, with its own implementations and ids, and ends in onDone', () => {
  const { spawn, play, log, say, heard } = setUp()
  const GoTo = goToOf(log)
  const M = machineOf(
    {
      fetch: { use: GoTo, params: { place: 'well' }, onDone: 'bring' },
      bring: { use: GoTo, params: { place: 'home' }, onDone: 'rest' },
      rest: { id: 'there', entry: 'setOff', on: { again: 'fetch.waiting' } },
    },
    {},
    { actions: { setOff: say('own') } },
  )
  const eid = spawn(M)
  expect(M.paths.slice(0, 5)).toEqual(['fetch', 'fetch.walking', 'fetch.waiting', 'fetch.there', 'bring'])
  expect(play(eid, M, 'arrived', 'blocked')).toBe('bring.waiting')
  expect(play(eid, M, 'clear', 'arrived')).toBe('rest')
  expect(play(eid, M, 'again')).toBe('fetch.waiting')
  expect(heard()).toBe('to well to home to home own')
  expect(play(spawn(GoTo), GoTo, 'arrived')).toBe('there')
})

test("the using state wraps the used root: its entry first, its exit last, and its candidates after the root's", () => {
  const { spawn, play, logged, say, heard } = setUp()
  const Inner = defineMachine({
    id: 'inner',
    ...logged('inner'),
    on: { poke: { actions: say('inner poke') }, prod: { guard: () => false } },
  })
  const M = machineOf({ a: { use: Inner, ...logged('outer'), on: { poke: 'b', prod: 'b' } }, b: {} })
  const eid = spawn(M)
  expect([play(eid, M, 'poke'), play(eid, M, 'prod')]).toEqual(['a', 'b'])
  expect(heard()).toBe('+outer +inner inner poke -inner -outer')
})

test('timers of the same name on the state and on the used root both run', () => {
  const { spawn, run, say, heard } = setUp({ tickRate: 10 })
  const Inner = defineMachine(
    { id: 'inner', after: { soon: { actions: say('inner') } } },
    { delays: { soon: 300 } },
  )
  spawn(
    machineOf(
      { a: { use: Inner, after: { soon: { actions: say('outer') } } } },
      {},
      { delays: { soon: 100 } },
    ),
  )
  run(2)
  expect(heard()).toBe('outer')
  run(1)
  expect(heard()).toBe('inner')
})

test('every kind of hook gets the params, unless it has its own, and a nested use inherits them', () => {
  const { spawn, run } = setUp({ tickRate: 10 })
  const seen = {}
  const spy = (name, result?) => (_, __, ___, params) => {
    seen[name] = params
    return result
  }
  const Leaf = defineMachine({ id: 'leaf', entry: spy('nested') })
  const Inner = defineMachine(
    {
      id: 'inner',
      type: 'parallel',
      entry: ['named', { type: 'own', params: 'mine' }],
      update: spy('update'),
      states: {
        a: { use: Leaf },
        b: {
          after: {
            soon: { guard: { type: 'not', params: { guard: spy('operand', false) } }, weight: 'odds' },
          },
        },
      },
    },
    {
      actions: { named: spy('named'), own: spy('own') },
      delays: { soon: spy('delay', 100) },
      weights: { odds: spy('weight', 1) },
    },
  )
  const Batch = defineMachine({
    id: 'batch',
    updateAll: (_, __, params) => Object.assign(seen, { updateAll: params }),
  })
  spawn(
    machineOf(
      { a: { use: Inner, params: 7, entry: spy('host') }, b: { use: Batch, params: 7 } },
      { type: 'parallel' },
    ),
  )
  run(2)
  const given = ['nested', 'named', 'update', 'updateAll', 'operand', 'delay', 'weight'].map((name) => [
    name,
    7,
  ])
  expect(seen).toEqual({ ...Object.fromEntries(given), own: 'mine', host: undefined })
})

test('stateIn, history and the names of done events mean the states of the same use', () => {
  const { spawn, play } = setUp()
  const isOn = { type: 'stateIn', params: { state: 'power.on' } }
  const Lamp = defineMachine({
    id: 'lamp',
    type: 'parallel',
    states: {
      power: { initial: 'off', states: { off: { on: { flip: 'on' } }, on: { type: 'final' } } },
      bulb: {
        initial: 'last',
        states: {
          last: { type: 'history', target: '#lamp.bulb.dark' },
          dark: { on: { 'xstate.done.state.lamp.power': { guard: isOn, target: 'lit' } } },
          lit: {},
        },
      },
    },
  })
  const M = machineOf({ hall: { use: Lamp, on: { next: 'attic' } }, attic: { use: Lamp } })
  const eid = spawn(M)
  expect(play(eid, M, 'next')).toBe('attic.power.off attic.bulb.dark')
  expect(play(eid, M, 'flip')).toBe('attic.power.on attic.bulb.lit')
})

test('the root can use a machine too, to give it params and another id', () => {
  const { world, spawn, log } = setUp()
  const Commute = defineMachine({ id: 'commute', use: goToOf(log), params: { place: 'work' } })
  const M = machineOf({ a: { use: Commute, params: { place: 'ignored' } } })
  expect(getStates(world, spawn(M), M)).toEqual(['a.walking'])
  expect(log).toEqual(['to work'])
})

test("the used machines' context fields join the root's, whose first values win", () => {
  const { world, spawn, run } = setUp()
  const Walk = defineMachine({
    id: 'walk',
    context: { x: 0, pace: 1 },
    updateAll(game, eids) {
      for (const eid of eids) getContext(game, eid, Walk).x += getContext(game, eid, Walk).pace
    },
  })
  const M = machineOf({ out: { use: Walk }, back: { use: Walk } }, { context: { pace: 3, name: 'Ann' } })
  const eid = spawn(M)
  run(2)
  expect({ ...getContext(world, eid, M) }).toEqual({ pace: 3, name: 'Ann', x: 6 })
})

const withContext = (id, context) => defineMachine({ id, context })
const hit = (fields) => ({ events: [defineEvent('hit', fields)] })

test.each([
  [/states.a.use: expected a machine/, { a: { use: { id: 'x' } } }],
  [
    /states.a.initial: a state with use takes its initial from machine "goTo"/,
    { a: { use: goToOf([]), initial: 'x' } },
  ],
  [/states.a.params: params are for the machine in use/, { a: { params: {} } }],
  [/states.a.params: .*a function is never called/, { a: { use: goToOf([]), params: () => ({}) } }],
  [/no state "#there"/, { a: { use: goToOf([]), on: { skip: '#there' } } }],
  [/states.a.update: .*"goTo" has its own update/, { a: { use: goToOf([], { update() {} }), update() {} } }],
  [/chosen by weight/, { a: { use: goToOf([], { on: { go: { weight: 1 } } }), on: { go: 'a' } } }],
  [
    /states.a.use: the event "hit" is given twice/,
    { a: { use: defineMachine({ id: 'x' }, hit({ n: 'number' })) } },
    {},
    hit(),
  ],
  [
    /context.n of machine "x" is of the kind string/,
    { a: { use: withContext('x', { n: '' }) } },
    { context: { n: 0 } },
  ],
  [
    /states.b.use: context.n of machine "y" starts as 2, but as 1/,
    { a: { use: withContext('x', { n: 1 }) }, b: { use: withContext('y', { n: 2 }) } },
  ],
])('refuses with %s', (message, states, rest = {}, implementations = {}) => {
  expect(() => machineOf(states, rest, implementations)).toThrow(message)
})
