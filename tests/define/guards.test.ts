import { defineMachine, despawn } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const door = (guard, implementations = {}) =>
  machineOf({ shut: { on: { push: { guard, target: 'open' } } }, open: {} }, {}, implementations)
const and = (...guards) => ({ type: 'and', params: { guards } })
const not = (guard) => ({ type: 'not', params: { guard } })

test('and, or and not answer as JavaScript does, and ask the same guards in the same order', () => {
  const { guard } = fc.letrec((tie) => ({
    guard: fc.oneof(
      { maxDepth: 3 },
      fc.record({ type: fc.constant('is'), params: fc.nat(99) }),
      fc.record({
        type: fc.constantFrom('and', 'or'),
        params: fc.record({ guards: fc.array(tie('guard'), { minLength: 1, maxLength: 3 }) }),
      }),
      tie('guard').map(not),
    ),
  }))
  const property = fc.property(guard, (config) => {
    const { spawn, play, log } = setUp()
    const isEven = (n) => log.push(n) && n % 2 === 0
    const holds = ({ type, params }) =>
      type === 'is'
        ? isEven(params)
        : type === 'not'
          ? !holds(params.guard)
          : params.guards[type === 'and' ? 'every' : 'some'](holds)
    const expected = [holds(config) ? 'open' : 'shut', log.splice(0)]
    const M = door(config, { guards: { is: (_, __, ___, n) => isEven(n) } })
    expect([play(spawn(M), M, 'push'), log]).toEqual(expected)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test("a host's guard of the same name wins", () => {
  const { spawn, play } = setUp()
  const M = door({ type: 'not', params: 3 }, { guards: { not: (_, __, ___, n) => n === 3 } })
  expect(play(spawn(M), M, 'push')).toBe('open')
})

test.each([
  [() => JSON.parse('?'), /The guard "not .*" .* threw/],
  [() => Promise.resolve(false), /returned a promise/],
])('an operand that throws or returns a promise makes the whole guard false: %#', (operand, message) => {
  const errors = []
  const { spawn, play } = setUp({ onError: (error) => errors.push(error.message) })
  const M = door(not(operand))
  expect(play(spawn(M), M, 'push')).toBe('shut')
  expect(errors).toEqual([expect.stringMatching(message)])
})

test('no operand is asked about an entity that an earlier one has removed', () => {
  const { spawn, play, log, say } = setUp()
  const M = door(and((world, eid) => despawn(world, eid) ?? true, say('asked')))
  play(spawn(M), M, 'push')
  expect(log).toEqual([])
})

const circular = not(undefined)
circular.params.guard = and(circular, circular)

test.each([
  [{ type: 'and' }, /guard.params.guards: expected a list of guards/],
  [and(), /needs at least one guard/],
  [{ type: 'not', params: { guards: ['a'] } }, /guard.params.guards: there is no key/],
  [and(not('nope')), /guard.params.guards.0.params.guard: there is no guard "nope"/],
  [circular, /contains itself/],
])('refuses a bad combination: %#', (guard, message) => {
  expect(() => defineMachine({ id: 'm', always: { guard } })).toThrow(message)
})
