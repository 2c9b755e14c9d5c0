import { defineEvent, defineMachine, getContext, isIn, provide } from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const doorOf = (say) =>
  defineMachine(
    {
      id: 'door',
      initial: 'shut',
      states: {
        shut: { on: { push: { guard: 'isUnlocked', target: 'open', actions: 'creak' } } },
        open: { after: { ajar: 'shut' } },
      },
    },
    {
      guards: { isUnlocked: () => false },
      actions: { creak: say('creak') },
      delays: { ajar: 1000 },
      events: [defineEvent('push')],
    },
  )

test('provide replaces what it is given, keeps the rest, and leaves the original alone', () => {
  const { spawn, play, run, say, heard } = setUp({ tickRate: 10 })
  const Door = doorOf(say)
  const Quick = provide(provide(Door, { guards: { isUnlocked: () => true } }), { delays: { ajar: 100 } })
  const eid = spawn(Quick)
  expect([play(eid, Quick, 'push'), heard()]).toEqual(['open', 'creak'])
  run(1)
  expect(play(eid, Quick)).toBe('shut')
  const other = setUp()
  expect(other.play(other.spawn(Door), Door, 'push')).toBe('shut')
})

test('a name that the machine lacks is replaced in the machines that it uses, and its own hides theirs', () => {
  const { spawn, play, say, heard } = setUp()
  const House = machineOf(
    { hall: { use: doorOf(say), entry: 'creak' } },
    {},
    { actions: { creak: say('floor') } },
  )
  const M = provide(House, { guards: { isUnlocked: () => true }, actions: { creak: say('carpet') } })
  expect([play(spawn(M), M, 'push'), heard()]).toEqual(['hall.open', 'carpet creak'])
})

test('hooks that name the original machine reach the one that the world runs', () => {
  const { spawn, log } = setUp()
  const entry = (world, eid) =>
    log.push(isIn(world, eid, Original, 'a'), getContext(world, eid, Original).ammo)
  const Original = machineOf({ a: { entry } }, { context: { ammo: 6 } }, { guards: { isLucky: () => false } })
  spawn(provide(Original, { guards: { isLucky: () => true } }))
  expect(log).toEqual([true, 6])
})

test.each([
  [{ guards: { isUnlockd: () => true } }, /no guard "isUnlockd". Did you mean "isUnlocked"/],
  [{ gaurds: {} }, /"gaurds" is not an option. Did you mean "guards"/],
  [{ guards: { isUnlocked: true } }, /implementations.guards.isUnlocked: expected a function/],
  [{ delays: { ajar: -1 } }, /0 or more milliseconds/],
  [{ actions: [] }, /actions must be an object/],
])('provide refuses %j', (replacements, message) => {
  expect(() => provide(doorOf(setUp().say), replacements)).toThrow(message)
})
