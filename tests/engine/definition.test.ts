import { defineEvent, defineMachine } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

test('one error gives the path of every mistake', () => {
  const define = () =>
    defineMachine({
      id: 'm',
      initial: 'b',
      context: {},
      states: { a: { entry: 'wave', on: { go: [{ target: 'c', cond: 'x' }] } } },
    })
  expect(define).toThrowErrorMatchingInlineSnapshot(`
    [BitstateError: Machine "m" has 5 mistakes:
      context: "context" is not supported. Keep data in bitecs components.
      initial: there is no state "b". Valid here: "a".
      states.a.entry: there is no action "wave". Valid here: none.
      states.a.on.go.0.cond: "cond" is not supported. Use guard.
      states.a.on.go.0.target: there is no state "c". Valid here: "a".]
  `)
})

const regions = { type: 'parallel', states: { x: { initial: 'a', states: { a: {}, b: {} } } } }

test.each([
  [/id: expected a name/, { a: {} }, { id: undefined }],
  [/invoke.*send an event/, { a: { invoke: {} } }],
  [/states.a.initial: expected the name/, { a: { states: { b: {} } } }],
  [/reorders keys/, { 1: {} }],
  [/would read as a target/, { 'a.b': {} }],
  [/all must/, { a: { on: { go: [{ weight: 1 }, {}] } } }],
  [/from 0 up, not -1/, { a: { on: { go: { weight: -1 } } } }],
  [/no delay "soon"/, { a: { after: { soon: 'a' } } }],
  [/0 or more milliseconds/, { a: { after: { '-5': 'a' } } }],
  [/no guard "constructor"/, { a: { on: { go: { guard: 'constructor' } } } }],
  [/the root has no \$previous/, { a: {} }, { on: { go: '$previous' } }],
  [/a region has no \$previous/, { a: { type: 'parallel', states: { x: { on: { go: '$previous' } } } } }],
  [/different parallel regions/, { p: { ...regions, on: { go: { target: ['.x.a', '.x.b'] } } } }],
  [/already the id/, { a: { id: 'x' }, b: { id: 'x' } }],
  [/no state "a". Valid here: ".a"/, { a: {} }, { on: { go: 'a' } }],
  [/no state "nowhere"/, { a: { always: { guard: { type: 'stateIn', params: { state: 'nowhere' } } } } }],
  [/initial history state needs a target/, { h: { type: 'history' }, a: {} }],
  [/no listed event "og"/, { a: { on: { og: 'a' } } }, {}, { events: [defineEvent('go')] }],
  [/4096 states/, Object.fromEntries(Array.from({ length: 4097 }, (_, i) => [`s${i}`, {}]))],
])('refuses with %s', (message, states, rest = {}, implementations = {}) => {
  expect(() => machineOf(states, rest, implementations)).toThrow(message)
})

test('a config that contains itself is refused for its depth', () => {
  const loop = { initial: 'a', states: {} }
  loop.states.a = loop
  expect(() => machineOf({ loop })).toThrow(/nest 32 deep/)
})

test('the largest machine runs through all its states', () => {
  const { spawn, run, play } = setUp()
  const M = machineOf(
    Object.fromEntries(
      Array.from({ length: 4096 }, (_, i) => [`s${i}`, { after: { 1: `s${(i + 1) % 4096}` } }]),
    ),
  )
  const eid = spawn(M)
  run(4095)
  expect(play(eid, M)).toBe('s4095')
})

test('hooks are bound by name with their params, and data keys are kept', () => {
  const { spawn, log } = setUp()
  const a = { entry: { type: 'note', params: { n: 1 } }, description: 'first', meta: { x: 1 }, tags: ['t'] }
  const M = machineOf(
    { a },
    { version: '2' },
    { actions: { note: (_, eid, event, params) => log.push(eid, event.type, params) } },
  )
  spawn(M)
  expect(log).toEqual([1, 'bitstate.tick', { n: 1 }])
  expect([M.config.version, M.config.states.a.meta]).toEqual(['2', { x: 1 }])
})

test.each([[''], ['*'], ['a', { x: 'float' }], ['a', ['x']]])('defineEvent refuses %j %j', (name, fields) => {
  expect(() => defineEvent(name, fields)).toThrow(/name|field/)
})
