import { addComponent, addEntity, addPrefab, getEntityComponents, hasComponent, IsA, query } from 'bitecs'
import {
  addMachine,
  BehaviorTreeSystem,
  checksum,
  defineEvent,
  defineMachine,
  defineTree,
  despawn,
  getStates,
  isIn,
  onTransition,
  publish,
  raise,
  reloadMachine,
  removeMachine,
  restore,
  snapshot,
  timeInState,
} from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'

const Go = defineEvent('go')
const nested = (states, rest = {}) => ({ initial: Object.keys(states)[0], states, ...rest })

test('states, entry ticks and running timers are kept by name, and the new hooks run', () => {
  const { world, spawn, run, logged, heard, say } = setUp({ tickRate: 100 })
  const old = machineOf({ wait: { ...logged('old'), after: { 1000: 'done' } }, done: {} })
  const eid = spawn(old)
  run(40)
  heard()
  const wait = { ...logged('new'), id: 'renamed', after: { 1000: 'extra' } }
  const next = machineOf({ extra: { update: say('extra') }, wait })
  expect(reloadMachine(world, next)).toBe(true)
  run(59)
  expect([heard(), timeInState(world, eid, next, 'wait')]).toEqual(['', 990])
  run(1)
  expect(heard()).toBe('-new extra')
})

test('a changed delay counts from the entry, and the old one never fires', () => {
  const { world, spawn, run, heard, say } = setUp({ tickRate: 100 })
  const after = (...delays) =>
    machineOf(
      { a: { after: Object.fromEntries(delays.map((ms) => [ms, { actions: say(ms) }])) } },
      {},
      { delays: { soon: () => 50 } },
    )
  spawn(after(50, 1000))
  run(40)
  expect(heard()).toBe('50')
  reloadMachine(world, after(50, 100, 600, 'soon'))
  const fired = Array.from({ length: 100 }, (_, i) => [i + 41, [run(1), heard()][1]]).filter(([, ms]) => ms)
  expect(fired).toEqual([
    [41, '100'],
    [45, 'soon'],
    [60, '600'],
  ])
})

test("a state that is gone is exited, and its nearest surviving ancestor's initial state entered", () => {
  const { world, spawn, play, logged, heard } = setUp()
  const swing = nested({ up: logged('up') }, logged('swing'))
  const old = machineOf({
    idle: { on: { go: 'fight.swing' } },
    fight: nested({ aim: {}, swing }, logged('fight')),
  })
  const [fighter, idler] = [spawn(old), spawn(old)]
  play(fighter, old, 'go')
  heard()
  const next = machineOf({
    rest: logged('rest'),
    fight: nested({ block: logged('block'), aim: {} }, logged('fight')),
  })
  const moves = []
  onTransition(world, (_, { entity, to }) => moves.push([entity, to]))
  reloadMachine(world, next)
  expect([play(fighter, next), play(idler, next), heard()]).toEqual([
    'fight.block',
    'rest',
    '-up -swing +block +rest',
  ])
  expect(moves).toEqual([
    [fighter, 'fight.block'],
    [idler, 'rest'],
  ])
})

test('history and $previous are kept, but for what is gone', () => {
  const { world, spawn, play } = setUp()
  const define = (tools) =>
    machineOf({
      idle: { on: { saw: 'work.saw', last: `work.${tools.at(-1)}`, resume: 'work.back' } },
      work: nested(
        { ...Object.fromEntries(tools.map((tool) => [tool, {}])), back: { type: 'history' } },
        { on: { hit: 'stunned', stop: 'idle' } },
      ),
      stunned: { on: { wake: '$previous' } },
    })
  const old = define(['nail', 'saw', 'sand'])
  const scripts = [
    ['saw', 'stop'],
    ['saw', 'hit'],
    ['last', 'stop'],
    ['last', 'hit'],
  ]
  const eids = scripts
    .map((script) => [spawn(old), script])
    .map(([eid, script]) => play(eid, old, ...script) && eid)
  const next = define(['drill', 'glue', 'nail', 'saw'])
  reloadMachine(world, next)
  expect(eids.map((eid) => play(eid, next, 'wake', 'resume'))).toEqual([
    'work.saw',
    'work.saw',
    'work.drill',
    'work.drill',
  ])
})

test('a new region is entered, hears published events, and can finish the machine', () => {
  const { world, spawn, play, run, logged, heard } = setUp()
  const legs = nested({ walk: { on: { stop: 'still' } }, still: { type: 'final' } })
  const old = defineMachine({ id: 'm', type: 'parallel', states: { legs, head: nested({ up: {} }) } })
  const eid = spawn(old)
  play(eid, old, 'stop')
  const arms = nested({ down: { ...logged('down'), on: { go: 'up' } }, up: { type: 'final' } })
  const next = defineMachine({ id: 'm', type: 'parallel', ...logged('root'), states: { arms, legs } })
  reloadMachine(world, next)
  expect(play(eid, next)).toBe('arms.down legs.still')
  publish(world, Go)
  run(1)
  expect([play(eid, next), heard()]).toEqual(['arms.up legs.still', '+down -down -root'])
})

test('a finished machine stays so, unless its final state is gone', () => {
  const { world, spawn, play, logged, heard } = setUp()
  const define = (end) =>
    machineOf({ a: { ...logged('a'), on: { go: end } }, [end]: { type: 'final' } }, { on: { back: '.a' } })
  const old = define('end')
  const eid = spawn(old)
  play(eid, old, 'go')
  heard()
  reloadMachine(world, define('end'))
  expect([play(eid, old, 'back'), heard()]).toEqual(['end', ''])
  reloadMachine(world, define('over'))
  expect([play(eid, old), heard()]).toEqual(['a', '+a'])
})

test("components follow the new definition's states", () => {
  const { world, spawn } = setUp()
  const tags = [{}, {}, {}, {}, {}]
  const [Kept, Dropped, Gained, OfGone, OfNew] = tags
  const eid = spawn(
    machineOf({ a: nested({ gone: { components: [OfGone] } }, { components: [Kept, Dropped] }) }),
  )
  reloadMachine(
    world,
    machineOf({ a: nested({ fresh: { components: [OfNew] } }, { components: [Kept, Gained] }) }),
  )
  expect(tags.map((tag) => hasComponent(world, eid, tag))).toEqual([true, false, true, false, true])
})

test('every edition is a name for the machine, in calls, queries and prefabs', () => {
  const { world, spawn, run } = setUp()
  const editions = [machineOf({ a: {} }), machineOf({ b: {} }), machineOf({ c: {} })]
  const prefab = addPrefab(world)
  addMachine(world, prefab, editions[0])
  const [first, waiting] = [spawn(editions[0]), addEntity(world, editions[0])]
  for (const next of editions.slice(1)) reloadMachine(world, next)
  const eids = [
    first,
    waiting,
    spawn(editions[1]),
    addEntity(world, editions[2]),
    addEntity(world, IsA(prefab)),
  ]
  run(1)
  for (const machine of editions) {
    expect([...query(world, [machine])].sort()).toEqual(eids)
    expect(eids.every((eid) => isIn(world, eid, machine, 'c'))).toBe(true)
  }
  removeMachine(world, first, editions[1])
  expect([getStates(world, first, editions[0]), getEntityComponents(world, first)]).toEqual([[], []])
  reloadMachine(world, editions[0])
  addComponent(world, first, editions[2])
  run(1)
  expect(eids.map((eid) => getStates(world, eid, editions[2])[0]).join('')).toBe('aaaaa')
})

test('what an exit action raises goes to the new definition, and one may despawn', () => {
  const { world, spawn, play } = setUp()
  const old = machineOf({
    a: { exit: (_, eid) => (eid === 1 ? despawn(world, eid) : raise(world, eid, Go)) },
  })
  const eids = [spawn(old), spawn(old)]
  reloadMachine(world, machineOf({ b: { on: { go: 'c' } }, c: {} }))
  expect(eids.map((eid) => play(eid, old))).toEqual(['', 'c'])
})

test("a state's tree goes on if its id is the same, and is swapped if not", () => {
  const { world, spawn, heard, say } = setUp()
  const define = (id, edition) => {
    const root = { action: () => 'running', start: say(`start ${edition}`), abort: say(`abort ${edition}`) }
    return machineOf({ a: { tree: defineTree({ id, root }) } })
  }
  spawn(define('dig', 1))
  const logs = [define('dig', 2), define('fish', 3), machineOf({ a: {} })].map((next) => {
    BehaviorTreeSystem(world)
    reloadMachine(world, next)
    return heard()
  })
  expect(logs).toEqual(['start 1', 'abort 2', 'start 3 abort 3'])
})

test('a bad definition leaves the old one running', () => {
  const { world, spawn, play } = setUp()
  const old = machineOf({ a: { on: { go: 'b' } }, b: {} }, {}, { events: [Go] })
  const eid = spawn(old)
  const sum = checksum(world)
  const clashing = machineOf({ z: {} }, {}, { events: [defineEvent('go', { far: 'number' })] })
  expect(() => reloadMachine(world, clashing)).toThrow(/two sets of fields/)
  expect(() => reloadMachine(world, undefined)).toThrow(/expected a machine/)
  expect(() => spawn(machineOf({ a: { entry: () => reloadMachine(world, old) } }, { id: 'hook' }))).toThrow(
    /inside a hook/,
  )
  despawn(world, eid + 1)
  expect(reloadMachine(world, machineOf({ z: {} }, { id: 'unmet' }))).toBe(false)
  expect([checksum(world), play(eid, old, 'go')]).toEqual([sum, 'b'])
})

test('a save from before a reload is restored into the new definition', () => {
  const { world, spawn, play, run } = setUp()
  const old = machineOf({ a: { after: { 100: 'b' } }, b: {} })
  const eid = spawn(old)
  const [saved, sum] = [snapshot(world), checksum(world)]
  reloadMachine(world, machineOf({ c: {}, a: { after: { 100: 'c' } } }))
  run(10)
  restore(world, saved, { machines: [old] })
  expect([checksum(world), play(eid, old)]).toEqual([sum, 'a'])
  run(6)
  expect(play(eid, old)).toBe('c')
})
