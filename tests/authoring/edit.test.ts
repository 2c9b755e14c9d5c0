import { checkMachine, editFile, loadMachine, moveState, oddsOf, removeState } from 'bitstate/authoring'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { errorsOf, fixture, sentryBindings } from './helpers.ts'
import { weightedChart } from './weighted-charts.ts'

const SENTRY = fixture('machine-v1.yaml')
const read = (text) => checkMachine(text, { standIns: true }).config

test('an edit changes its own lines only', () => {
  expect(editFile(SENTRY, [])).toBe(SENTRY)
  expect(editFile(SENTRY, [{ set: ['version'], value: 4 }])).toBe(SENTRY.replace('version: 3', 'version: 4'))
  const edited = editFile(SENTRY, [
    { set: ['states', 'asleep'], value: {} },
    {
      set: ['states', 'asleep', 'on', 'noise'],
      value: { target: '#sentry.duty', guard: { expr: '!has(Shield)' } },
    },
  ])
  const added =
    '  asleep:\n    on:\n      noise:\n        target: "#sentry.duty"\n        guard: { expr: "!has(Shield)" }\n'
  expect(edited).toBe(SENTRY + added)
})

test('what is on one line opens up as something inside it grows', () => {
  const guard = { type: 'not', params: { guard: 'isNear' } }
  expect(editFile('on: { a: { target: b } }\n', [{ set: ['on', 'a', 'guard'], value: guard }])).toBe(
    'on:\n  a:\n    target: b\n    guard:\n      type: not\n      params: { guard: isNear }\n',
  )
})

test('JSON stays JSON, with its indent', () => {
  expect(editFile('{\n\t"id": "m",\n\t"tags": ["a"]\n}', [{ remove: ['tags'] }])).toBe('{\n\t"id": "m"\n}\n')
})

test('comments stay with their items', () => {
  const text = 'tags:\n  - a # one\n  - b # two\non:\n  # Loud.\n  bang: x\n  pop: y\n'
  expect(editFile(text, [{ remove: ['tags', 0] }, { move: ['on', 'bang'], to: ['on', 'boom'] }])).toBe(
    'tags:\n  - b # two\non:\n  # Loud.\n  boom: x\n  pop: y\n',
  )
})

test('an impossible edit says why', () => {
  expect(() => editFile(SENTRY, [{ set: ['id', 'x'], value: 1 }])).toThrow('Cannot set id.x')
  expect(() => editFile(SENTRY, [{ put: ['id'] }])).toThrow('{ set: path, value }')
  expect(() => moveState(SENTRY, 'duty', 'duty.patrol.duty')).toThrow('inside itself')
  expect(() => moveState(SENTRY, 'duty', 'flee')).toThrow('that name is taken')
  expect(() => removeState(SENTRY, 'fle')).toThrow('Did you mean "flee"?')
})

test('any edits give the right data, whatever anchors and merges the file has', () => {
  const text = 'a: &x\n  b: &y [ 1, { c: 2 } ] # note\n  c: &z text\nb: *x\nc:\n  <<: *x\n  a: *y\n  c: *z\n'
  const key = fc.constantFrom('a', 'b', 'c', '__proto__', '<<', '#', '5')
  const path = fc.array(fc.oneof({ arbitrary: key, weight: 5 }, fc.nat(1)), { minLength: 1, maxLength: 3 })
  const value = fc.oneof(
    fc.constantFrom({}, [], [{ a: 1 }], 'null', '1', 'a: b', '', null),
    fc.string(),
    fc.integer(),
  )
  const edit = fc.oneof(
    fc.record({ set: path, value }),
    fc.record({ remove: path }),
    fc.record({ move: path, to: path }),
  )
  const outcome = (source, edits) => {
    try {
      return JSON.stringify(read(editFile(source, edits)))
    } catch (error) {
      expect(error.message).toMatch(/^Cannot/)
      return error.message
    }
  }
  const json = JSON.stringify(read(text))
  const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
    expect(outcome(text, edits)).toBe(outcome(json, edits))
  })
  fc.assert(property, { seed: 3, numRuns: 500 })
})

test('renaming a state follows every mention of it', () => {
  expect(moveState(SENTRY, 'duty.patrol', 'duty.walk')).toBe(SENTRY.replaceAll('patrol', 'walk'))
})

test('nesting a state keeps its comments and mends targets and initial states', () => {
  const text = moveState(editFile(SENTRY, [{ set: ['states', 'alive'], value: {} }]), 'duty', 'alive.duty')
  const { initial, states } = parse(text)
  expect([initial, states.alive.initial]).toEqual(['alive', 'duty'])
  expect([states.flee.on.calm.target, states.alive.states.duty.always.target]).toEqual([
    'alive.duty',
    '#sentry.flee',
  ])
  expect(text).toContain('          # Flee when hurt.\n')
  expect(errorsOf(text, sentryBindings)).toEqual([])
})

test('removing a state removes the transitions into it', () => {
  const { states } = parse(removeState(SENTRY, 'duty.patrol'))
  expect(states.duty.initial).toBe('search')
  expect(states.duty.states.search).toEqual({ on: { noise: [{ target: 'hide', weight: 30 }] } })
})

test('in random charts, renaming changes no odds and removing leaves no missing target', () => {
  const odds = (text, events) => {
    try {
      return oddsOf(loadMachine(text, { standIns: true }), events).map(({ fraction }) => fraction)
    } catch (error) {
      return error.message.includes('no exact odds') || error.message.includes('no event') ? [] : error
    }
  }
  for (let seed = 0; seed < 12; seed++) {
    const { config, events } = weightedChart(seed)
    const text = stringify(config)
    const { paths } = loadMachine(text, { standIns: true })
    const path = paths[seed % paths.length]
    expect(odds(moveState(text, path, `${path} é`), events.slice(0, 3))).toEqual(
      odds(text, events.slice(0, 3)),
    )
    const missing = (edited) =>
      errorsOf(edited, { standIns: true }).filter((error) =>
        /(target[.\d]*|initial): there is no/.test(error),
      )
    expect(missing(removeState(text, path))).toEqual([])
    expect(missing(moveState(text, path, 'moved'))).toEqual([])
  }
})
