import { defineEvent, defineMachine } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

test('one error gives the path of every mistake', () => {
  const define = () =>
    defineMachine({
      id: 'm',
      initial: 'b',
      output: {},
      states: { a: { entry: 'wave', on: { go: [{ target: 'c', cond: 'x' }] } } },
    })
  expect(define).toThrowErrorMatchingInlineSnapshot(`
    [BitstateError: Machine "m" has 5 mistakes:
      output: "output" is not supported. Write the result to context or a component in entry.
      initial: there is no state "b". Valid here: "a".
      states.a.entry: there is no action "wave". Valid here: none.
      states.a.on.go.0.cond: "cond" is not supported. Use guard.
      states.a.on.go.0.target: there is no state "c". Valid here: "a".]
  `)
})

const regions = { type: 'parallel', states: { x: { initial: 'a', states: { a: {}, b: {} } } } }

test.each([
  [/id: this chart has no id/, { a: {} }, { id: undefined }],
  [/id: expected a name/, { a: {} }, { id: 3 }],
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
  [/states.a.context: only the root/, { a: { context: {} } }],
  [/context: expected an object/, { a: {} }, { context: [1] }],
  [/context: write the first values as an object/, { a: {} }, { context: () => ({}) }],
  [/context.user: .*undefined. Use null/, { a: {} }, { context: { user: undefined } }],
  [/context.seen.0: .*an instance of Map/, { a: {} }, { context: { seen: [new Map()] } }],
  [
    /context.home.owner: only a field of context itself/,
    { a: {} },
    { context: { home: { owner: '$entity' } } },
  ],
  [/states.a.defer.1: expected an event's name/, { a: { defer: ['go', 5] } }],
  [
    /states.a.defer: there is no listed event "og"/,
    { a: { defer: 'og' } },
    {},
    { events: [defineEvent('go')] },
  ],
  [/only the game's own events/, { a: { defer: 'xstate.done.state.m.a' } }],
  [/states.a.resume: expected true or false/, { a: { resume: 'yes' } }],
  [/states.a.every: expected 0 or more milliseconds/, { a: { every: -1 } }],
  [/states.a.every: there is no delay "soon"/, { a: { every: 'soon' } }],
  [/states.a.always.score: a score is a finite number, not NaN/, { a: { always: { score: Number.NaN } } }],
  [/no score "hunger"/, { a: { always: { score: 'hunger' } } }],
  [/if one candidate has a score, all must/, { a: { always: [{ score: -1 }, {}] } }],
  [/by weight or chosen by score, but not both/, { a: { always: [{ score: 1 }, { weight: 1 }] } }],
  [/components.0: .*a field called "component"/, { a: { components: [{ component: [], x: [] }] } }],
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
