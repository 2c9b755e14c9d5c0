import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, sendNow } from 'bitstate'
import { checkFile, checkMachine } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { fixture, warningsOf } from './helpers.ts'
import { weightedChart } from './weighted-charts.ts'

const back = { on: { back: 'a' } }
const two = (a, b = back, rest = {}) => ({ initial: 'a', states: { a, b }, ...rest })
const raise = { type: 'raise', params: { event: 'go' } }

test.each([
  [
    'an unreachable state',
    { initial: 'a', states: { a: { type: 'final' }, b: { initial: 'c', states: { c: {} } } } },
    'states.b: "b" is unreachable',
  ],
  ['a dead end', two({ on: { go: 'b' } }, { on: { go: 'b', stay: {} } }), 'states.b: "b" is a dead end'],
  [
    'a dead end that the root leads back to',
    two({}, {}, { on: { die: '.b' } }),
    'states.b: "b" is a dead end',
  ],
  [
    'a candidate after an unguarded one',
    two({ on: { go: ['b', { guard: 'g' }] } }),
    'states.a.on.go.1: this transition is never taken: it is shadowed',
  ],
  ['a repeated guard', two({ on: { go: [{ guard: 'g', target: 'b' }, { guard: 'g' }] } }), 'the same guard'],
  ['a weight of 0', two({ on: { go: [{ weight: 1, target: 'b' }, { weight: 0 }] } }), 'its weight is 0'],
  [
    'a handler that every child overrides',
    two({ on: { go: 'b' } }, { on: { '*': 'a' } }, { on: { go: {} } }),
    'on.go: this transition is never taken: it is shadowed by the states inside',
  ],
  [
    'a later timer',
    two({ after: { 100: 'b', 200: 'b' } }),
    'states.a.after.200: this transition is never taken',
  ],
  ['a handler in a passing state', two({ always: 'b', on: { go: {} } }), 'shadowed by the "always"'],
  ['onDone with no final state', two({ on: { go: 'b' }, onDone: 'b' }), 'can never be done'],
  [
    'an eventless cycle',
    two({ always: 'b' }, { always: 'a' }),
    'states.a.always: eventless cycle: "a" → "b" → "a".',
  ],
  ['a cycle through the root', two({ always: 'b' }, {}, { always: '.a' }), 'eventless cycle'],
  ['a cycle of raised events', two({ entry: raise, on: { go: 'b' } }, { always: 'a' }), 'eventless cycle'],
  [
    'a cycle on one guard',
    two({ always: { guard: 'g', target: 'b' } }, { always: 'a' }),
    'for as long as "g" holds',
  ],
  [
    'a score that always loses',
    two({ on: { go: [{ target: 'b', score: 1 }, { score: 1 }] } }),
    'go.1: this transition is never taken',
  ],
  ['every with nothing to slow', two({ every: 200, on: { go: 'b' } }), 'states.a.every: this has no effect'],
  ['resume with no timer', two({ resume: true, on: { go: 'b' } }), 'states.a.resume: this has no effect'],
  ['resume with no way back', two({ resume: true, after: { 5: 'b' } }), 'its timers start afresh'],
  ['a deferred event that is always taken', two({ defer: 'go', on: { go: 'b' } }), '"go" never waits'],
  ['a deferred event that nobody takes', two({ defer: ['bakc'], on: { go: 'b' } }), 'Did you mean "back"?'],
  [
    'a reaction with no parameters',
    two({ entry: { type: 'send' }, on: { go: 'b' } }),
    'the reaction send takes "event"',
  ],
  [
    'a combined guard with none',
    two({ on: { go: { guard: { type: 'and' }, target: 'b' } } }),
    'the built-in and takes "guards"',
  ],
  ['seconds as a delay', two({ after: { '2s': 'b' } }), 'Write milliseconds'],
  ['an expression as a name', two({ on: { go: { guard: 'x > 1', target: 'b' } } }), 'is read as a name'],
])('%s', (_, config, words) => {
  expect(warningsOf(config)).toEqual([expect.stringContaining(words)])
})

test.each([
  ['a final state', two({ on: { go: 'b' } }, { type: 'final' })],
  ['a machine of one state', { initial: 'a', states: { a: {} } }],
  ['a way out through the parent', two({}, {}, { on: { go: '.b', back: '.a' } })],
  ['a return to $previous', two({ on: { go: 'b' } }, { after: { 5: '$previous' } })],
  ['a fallback after a guard', two({ on: { go: [{ guard: 'g', target: 'b' }, { actions: 'x' }] } })],
  ['a timer that stays put', two({ after: { 100: { actions: 'x' }, 200: 'b' } })],
  ['opposite guards', two({ always: { guard: 'g', target: 'b' } }, { always: { guard: 'h', target: 'a' } })],
  [
    'a guard that an action resets',
    two({ always: { guard: 'g', target: 'b' } }, { entry: 'reset', always: 'a' }),
  ],
  [
    'scores with no guards',
    two(
      {},
      {},
      {
        always: [
          { target: '.a', score: 'x' },
          { target: '.b', score: 1 },
        ],
      },
    ),
  ],
  ['resume with $previous', two({ resume: true, after: { 5: 'b' } }, { on: { back: '$previous' } })],
  ['a deferred event that a guard may refuse', two({ defer: 'go', on: { go: { guard: 'g', target: 'b' } } })],
  [
    'a raised event that is deferred',
    two({ entry: raise, defer: 'go', on: { x: 'b' } }, back, { on: { go: '.a' } }),
  ],
  ['a state with a tree', two({ tree: 't', onDone: 'b' })],
])('%s is no cause for a warning', (_, config) => {
  expect(warningsOf(config)).toEqual([])
})

test('the fixture is clean', () => {
  expect(checkFile(fixture('machine-v1.yaml'))).toEqual([])
})

test('in random charts, no entity enters an unreachable state or takes a shadowed transition', () => {
  let claims = 0
  for (let seed = 0; seed < 120; seed++) {
    const { config, events } = weightedChart(seed)
    const notes = new Set()
    const actions = { note: (_world, _eid, _event, { text }) => notes.add(text) }
    const { machine, problems } = checkMachine(JSON.stringify(config), { actions })
    const world = createWorld()
    let errors = 0
    addSimulation(world, { seed, onError: () => errors++ })
    for (let i = 0; i < 10 && errors === 0; i++) {
      const eid = addEntity(world)
      addMachine(world, eid, machine)
      for (const event of events.slice(i)) if (errors === 0) sendNow(world, eid, defineEvent(event))
    }
    for (const { path, message } of problems.filter(({ message }) =>
      /unreachable|never taken/.test(message),
    )) {
      const [subject] = [path.reduce((value, key) => value[key], config)].flat()
      const note = (subject.entry ?? subject.actions)?.[0].params.text
      expect(notes.has(note), `seed ${seed}, ${path.join('.')}: ${message}`).toBe(false)
      claims++
    }
  }
  expect(claims).toBeGreaterThan(500)
})
