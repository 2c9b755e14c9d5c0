// What a reload and a restore have in common: each test here runs both ways.
import { addComponent, addEntity, addPrefab, hasComponent, IsA, query } from 'bitecs'
import {
  BehaviorTreeSystem,
  checksum,
  countDeadLetters,
  defineEvent,
  defineMachine,
  defineTree,
  getContext,
  getStates,
  isIn,
  reloadMachine,
  restore,
  sendNow,
  setTimeScale,
  snapshot,
  timeInState,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const RATE = { tickRate: 1000 }
const nested = (states, rest = {}) => ({ initial: Object.keys(states)[0], states, ...rest })
const renaming = (paths) => ({ states: { m: paths } })

/** Each takes a game with entity 1 in the old machine, and gives one that runs the next. */
const WAYS = {
  reload(game, next, migrate) {
    reloadMachine(game.world, next, { migrate })
    return game
  },
  restore(game, next, migrate) {
    const fresh = setUp(RATE)
    restore(fresh.world, snapshot(game.world), { machines: [next], migrate })
    return { ...game, ...fresh, heard: game.heard }
  },
}

describe.each(Object.entries(WAYS))('%s', (_, patch) => {
  test('renames under the id of a shared chart hold wherever it is used', () => {
    const porter = (walking: string, x: string) => {
      const states = { idle: { on: { go: walking } }, [walking]: { after: { 10: 'there' } }, there: {} }
      const goTo = defineMachine({ id: 'goTo', context: { [x]: 0 }, ...nested(states) })
      const errand = defineMachine({ id: 'errand', use: goTo })
      return machineOf({ both: { type: 'parallel', states: { a: { use: goTo }, b: { use: errand } } } })
    }
    const old = setUp(RATE)
    const [before, after] = [porter('walking', 'x'), porter('moving', 'at')]
    old.spawn(before)
    Object.assign(getContext(old.world, 1, before), { x: 7 })
    sendNow(old.world, 1, defineEvent('go'))
    old.run(4)
    const migrate = { states: { goTo: { walking: 'moving' } }, rename: { context: { goTo: { x: 'at' } } } }
    const { world, run } = patch(old, after, migrate)
    run(5)
    expect(getStates(world, 1, after)).toEqual(['both.a.moving', 'both.b.moving'])
    expect({ ...getContext(world, 1, after) }).toEqual({ at: 7 })
    run(1)
    expect(getStates(world, 1, after)).toEqual(['both.a.there', 'both.b.there'])
  })

  test.each([
    [0, 10],
    [0.5, 6],
  ])('a changed delay counts the time spent at scale %d at that rate', (scale, left) => {
    const waiting = (ms: number) => machineOf({ wait: { after: { [ms]: 'end' } }, end: {} })
    const old = setUp(RATE)
    old.spawn(waiting(20))
    old.run(2)
    setTimeScale(old.world, 1, scale)
    old.run(8)
    const next = waiting(12)
    const { world, run } = patch(old, next, undefined)
    setTimeScale(world, 1, 1)
    run(left - 1)
    expect(getStates(world, 1, next)).toEqual(['wait'])
    run(1)
    expect(getStates(world, 1, next)).toEqual(['end'])
  })

  test('renaming a state, or putting it under a new parent, moves nobody', () => {
    const old = setUp(RATE)
    const timed = (name) => ({ ...old.logged(name), after: { 10: '#end' } })
    old.spawn(machineOf({ work: nested({ dig: timed('dig') }, old.logged('work')), end: { id: 'end' } }))
    old.run(4)
    old.heard()
    const next = machineOf({
      end: { id: 'end' },
      day: nested({ toil: nested({ rest: {}, dig: timed('new') }) }),
    })
    const { world, run, heard } = patch(old, next, renaming({ work: 'day.toil' }))
    expect([getStates(world, 1, next), timeInState(world, 1, next, 'day'), heard()]).toEqual([
      ['day.toil.dig'],
      4,
      '',
    ])
    run(5)
    expect(heard()).toBe('')
    run(1)
    expect([heard(), isIn(world, 1, next, 'end')]).toEqual(['-new', true])
  })

  test("a renamed state's tree goes on", () => {
    const old = setUp(RATE)
    const tree = () =>
      defineTree({
        id: 'job',
        root: { sequence: [{ action: old.say('start') }, { wait: 5 }, { action: old.say('end') }] },
      })
    const tick = ({ world, run }) => [run(1), BehaviorTreeSystem(world)]
    old.spawn(machineOf({ work: { tree: tree(), onDone: 'done' }, done: {} }))
    for (let i = 0; i < 3; i++) tick(old)
    const next = machineOf({ toil: { tree: tree(), onDone: 'done' }, done: {} })
    const game = patch(old, next, renaming({ work: 'toil' }))
    for (let i = 0; i < 4; i++) tick(game)
    expect([game.heard(), game.play(1, next)]).toEqual(['start end', 'done'])
  })

  test('context is kept by name, renamed, computed, or starts as declared', () => {
    const old = setUp(RATE)
    const first = machineOf({ a: {} }, { context: { ammo: 6, hp: 1, foe: '$entity', path: [], name: 'x' } })
    const [eid, foe] = [old.spawn(first), old.spawn()]
    Object.assign(getContext(old.world, eid, first), {
      ammo: 2,
      hp: 40,
      foe,
      path: [1, { x: 2 }],
      name: 'Ann',
    })
    const next = machineOf(
      { a: {} },
      { context: { name: '', path: [], foe: '$entity', shells: 0, brave: true, weak: false } },
    )
    const { world } = patch(old, next, {
      rename: { context: { m: { ammo: 'shells', hp: null } } },
      context: { m: { weak: (old) => old.hp < 50 } },
    })
    expect({ ...getContext(world, eid, next) }).toEqual({
      name: 'Ann',
      path: [1, { x: 2 }],
      foe,
      shells: 2,
      brave: true,
      weak: true,
    })
  })

  test('a value that the context cannot hold is refused, and nothing changes', () => {
    const old = setUp(RATE)
    old.spawn(machineOf({ a: {} }))
    const sum = checksum(old.world)
    const next = machineOf({ b: {} }, { context: { ammo: 0 } })
    const migrate = { ...renaming({ a: 'b' }), context: { m: { ammo: 'six' } } }
    expect(() => patch(old, next, migrate)).toThrow(/gives "six" for context\.ammo/)
    expect(checksum(old.world)).toBe(sum)
  })

  const Order = defineEvent('order', { to: 'string' })

  test.each([
    ['still defers them', ['order'], '', 'a b'],
    ['defers others', ['other'], 'a b', ''],
    ['defers nothing', undefined, 'a b', ''],
  ])('deferred events under a state that %s arrive once, in order', (_, defer, atOnce, later) => {
    const old = setUp(RATE)
    const on = { order: { actions: (_, __, { data }) => old.log.push(data.to) } }
    const define = (key, defer) => machineOf({ [key]: { defer, on: { stop: 'idle' } }, idle: {} }, { on })
    old.spawn(define('busy', ['order']))
    for (const to of 'ab') sendNow(old.world, 1, Order, { data: { to } })
    const next = define('swing', defer)
    const { world, heard, play } = patch(old, next, renaming({ busy: 'swing' }))
    expect([heard(), play(1, next, 'stop'), heard(), countDeadLetters(world)]).toEqual([
      atOnce,
      'idle',
      later,
      0,
    ])
  })

  test.each([0, 0.5])(
    'a timer at time scale %d, and the time left in a state that resumes, follow a rename',
    (scale) => {
      const define = (work, hide) =>
        machineOf({
          [work]: { resume: true, after: { 10: 'done' }, on: { raid: hide } },
          [hide]: { after: { 6: '$previous' } },
          done: {},
        })
      const old = setUp(RATE)
      const first = define('work', 'hide')
      old.spawn(first)
      old.run(7)
      old.play(1, first, 'raid')
      old.run(2)
      setTimeScale(old.world, 1, scale)
      old.run(2)
      const next = define('hide', 'work')
      const { world, run, play } = patch(old, next, renaming({ work: 'hide', hide: 'work' }))
      setTimeScale(world, 1, 1)
      const states = Array.from({ length: 7 }, () => [run(1), play(1, next)[0]][1])
      expect(states.join('')).toBe(scale === 0 ? 'wwwhhhd' : 'wwhhhdd')
    },
  )

  test('an `every` that has become a function is asked', () => {
    const old = setUp(RATE)
    old.spawn(machineOf({ a: {} }))
    const next = machineOf({ a: { every: 'slow', update: old.say('x') } }, {}, { delays: { slow: () => 5 } })
    const { run, heard } = patch(old, next)
    run(10)
    expect(heard()).toBe('x x')
  })
})

test('a field of the context that is gone needs a word in a restore, which would lose it', () => {
  const old = setUp(RATE)
  old.spawn(machineOf({ a: {} }, { context: { ammo: 6 } }))
  expect(() => WAYS.restore(old, machineOf({ a: {} }, { context: { shells: 0 } }))).toThrow(
    "rename: { context: { m: { ammo: 'shells' } } }",
  )
})

describe('reloadMachine', () => {
  test("exits a deleted state and enters the one that it is sent to, and refuses one that isn't there", () => {
    const { world, spawn, logged, heard } = setUp()
    spawn(machineOf({ flee: nested({ run: logged('run') }, logged('flee')), first: {}, idle: {} }))
    const next = machineOf({ first: logged('first'), idle: logged('idle') })
    heard()
    const reload = (to) => reloadMachine(world, next, { migrate: renaming({ flee: to }) })
    expect(() => reload('idel')).toThrow(/sends "flee" to "idel".* Did you mean "idle"/)
    expect(() => reloadMachine(world, next, { states: {} })).toThrow(/"states" is not an option/)
    reload('idle')
    expect(heard()).toBe('-run -flee +idle')
  })

  test('a rollback to before some renames follows them', () => {
    const { world, spawn, play } = setUp()
    const named = (key) => machineOf({ other: { on: { go: key } }, [key]: {} })
    const first = named('a')
    play(spawn(first), first, 'go')
    const saved = snapshot(world)
    for (const [from, to] of ['ab', 'bc'])
      reloadMachine(world, named(to), { migrate: renaming({ [from]: to }) })
    restore(world, saved)
    expect(play(1, first)).toBe('c')
  })

  test('before first use, every definition of that id becomes a name for the new one', () => {
    const { world, spawn, run, play } = setUp()
    const [first, second, third] = ['a', 'b', 'c'].map((key) => machineOf({ [key]: {} }))
    const prefab = addPrefab(world)
    addComponent(world, prefab, second)
    expect(reloadMachine(world, third)).toBe(false)
    const eids = [spawn(third), addEntity(world, IsA(prefab))]
    run(1)
    expect(eids.map((eid) => play(eid, first))).toEqual(['c', 'c'])
    eids.push(spawn(first))
    expect([play(eids[2], third), hasComponent(world, eids[0], first), query(world, [third]).length]).toEqual(
      ['c', true, 3],
    )
  })
})
