import {
  addComponent,
  addEntity,
  addPrefab,
  entityExists,
  hasComponent,
  IsA,
  observe,
  onAdd,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import {
  addMachine,
  countDeadLetters,
  defineEvent,
  defineMachine,
  despawn,
  entitiesIn,
  getStates,
  publish,
  raise,
  removeMachine,
  send,
  sendNow,
} from 'bitstate'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const Go = defineEvent('go')

test('despawn runs each exit once, child first, and no timer fires later', () => {
  const { world, spawn, run, logged, say, heard } = setUp()
  const windup = { ...logged('windup'), after: { 100: { actions: say('timer') } } }
  const Fighter = machineOf({ attack: { ...logged('attack'), initial: 'windup', states: { windup } } })
  const Other = defineMachine({ id: 'other', ...logged('other') })
  const eid = spawn(Fighter, Other, Fighter)
  removeMachine(world, eid, Other)
  removeMachine(world, eid, Other)
  despawn(world, eid)
  despawn(world, eid)
  removeMachine(world, eid, Fighter)
  run(20)
  expect(heard()).toBe('+attack +windup +other -other -windup -attack')
  expect([entityExists(world, eid), countDeadLetters(world)]).toEqual([false, 0])
})

describe.each([
  ['despawn', (world, eid) => despawn(world, eid), true],
  ['removeMachine', removeMachine, true],
  ['removeEntity', (world, eid) => removeEntity(world, eid), false],
  ['removeComponent', removeComponent, false],
])('%s inside a hook', (_, remove, runsExits) => {
  test.each([
    ['guard', 'guard', '-a1 -a2 -root'],
    ['-a1', 'guard -a1', '-a2 -root'],
    ['action', 'guard -a1 -a2 action', '-root'],
    ['+end', 'guard -a1 -a2 action +end', '-end -root'],
    ['-end', 'guard -a1 -a2 action +end -end', '-root'],
  ])('at %s', (moment, before, exits) => {
    const { world, spawn, run, log, heard } = setUp()
    const Tag = {}
    const hook = (name) => (_, eid) => {
      log.push(name)
      if (name === moment) remove(world, eid, M)
      return true
    }
    const M = machineOf(
      {
        a: {
          exit: [hook('-a1'), hook('-a2')],
          components: [Tag],
          on: { go: { target: 'end', guard: hook('guard'), actions: hook('action') } },
        },
        end: { type: 'final', components: [Tag], entry: hook('+end'), exit: hook('-end') },
      },
      { exit: hook('-root'), after: { 10: { actions: hook('timer') } } },
    )
    const eid = spawn(M)
    sendNow(world, eid, Go)
    run(5)
    expect(heard()).toBe(runsExits ? `${before} ${exits}` : before)
    expect([getStates(world, eid, M), query(world, [M]).length, query(world, [Tag]).length]).toEqual([
      [],
      0,
      0,
    ])
  })
})

test('a newcomer that takes the id in mid-transition gets none of it', () => {
  const { world, spawn, play } = setUp()
  const replace = (_, eid) => {
    raise(world, eid, Go)
    removeEntity(world, eid)
    spawn(M)
  }
  const M = machineOf({ a: { on: { go: { target: 'b', actions: replace } } }, b: {} })
  expect(play(spawn(M), M, 'go')).toBe('a')
})

test('a machine added during an event does not get it, whether or not the world had met it', () => {
  const { world, spawn, say, heard } = setUp()
  const Late = listenerOf({ go: say('late') }, 'z')
  const Early = listenerOf({ go: (_, eid) => addMachine(world, eid, Late) }, 'a')
  sendNow(world, spawn(Early), Go)
  sendNow(world, spawn(Early), Go)
  expect(heard()).toBe('')
})

test('added through bitecs or a prefab, a machine starts at the next system; the prefab never runs', () => {
  const { world, run, log } = setUp()
  const M = machineOf({ a: { entry: (_, eid) => log.push(eid) } })
  const early = addEntity(world, M)
  const prefab = addPrefab(world)
  addMachine(world, prefab, M)
  const [instance, plain, undone] = [addEntity(world, IsA(prefab)), addEntity(world), addEntity(world, M)]
  addComponent(world, plain, M)
  removeComponent(world, undone, M)
  expect(log).toEqual([])
  run(2)
  expect(log).toEqual([early, instance, plain])
})

test("the host's onRemove observer can still read the entity's state", () => {
  const { world, spawn, log } = setUp()
  const M = machineOf({ a: {} })
  const eid = spawn(M)
  observe(world, onRemove(M), () => log.push(getStates(world, eid, M)))
  removeEntity(world, eid)
  expect(log).toEqual([['a']])
})

test('an observer registered before the machine was met sees it gone, and its error is ours', () => {
  const { world, spawn, log } = setUp()
  const M = machineOf({ a: {} })
  observe(world, onRemove(M), (eid) => log.push(getStates(world, eid, M)))
  removeComponent(world, spawn(M), M)
  expect(log).toEqual([[]])
  observe(world, onAdd(M), () => JSON.parse('{'))
  expect(() => spawn(M)).toThrow(/^An observer of machine "m" on entity 2 threw/)
  expect(getStates(world, 2, M)).toEqual(['a'])
})

test("a machine that is started again does not get its predecessor's done event", () => {
  const { world, spawn, play } = setUp()
  const M = machineOf({
    p: { initial: 'a', states: { a: { on: { go: 'f' } }, f: { type: 'final' } }, onDone: 'q' },
    q: {},
  })
  const Restarter = listenerOf(
    { go: (_, eid) => removeMachine(world, eid, M) ?? addMachine(world, eid, M) },
    'n',
  )
  expect(play(spawn(M, Restarter), M, 'go')).toBe('p.a')
})

test('whatever hooks do to entities, entries and exits pair up and every list agrees', () => {
  const deeds = fc.array(fc.tuple(fc.nat(24), fc.nat(5)), { minLength: 200, maxLength: 400 })
  const property = fc.property(deeds, (script) => {
    const errors = []
    const { world, run } = setUp({ tickRate: 100, onError: (error) => errors.push(error.message) })
    const Tag = {}
    const inside = new Set()
    const forget = (eid) => M.paths.map((path) => inside.delete(`${eid} ${path}`))
    // A machine that an exit action adds during despawn goes with the entity, and runs no exits.
    const despawning = []
    const despawnNoted = (eid) => {
      despawning.push(eid)
      despawn(world, eid)
      despawning.pop()
    }
    const meddle = () => {
      const [deed, target] = script.pop() ?? []
      const eid = target + 1
      if (deed === undefined) return
      if (!entityExists(world, eid)) addMachine(world, addEntity(world), M)
      else if (deed === 0) despawnNoted(eid)
      else if (deed === 1) removeMachine(world, eid, M)
      else if (deed === 2) forget(eid) && removeEntity(world, eid)
      else if (deed === 3) forget(eid) && removeComponent(world, eid, M)
      else if (deed < 8) despawning.includes(eid) || addMachine(world, eid, M)
      else if (deed < 12) [send, sendNow, raise, () => publish(world, Go)][deed - 8](world, eid, Go)
    }
    const state = (path, rest) => ({
      entry(_, eid) {
        expect(inside.has(`${eid} ${path}`)).toBe(false)
        inside.add(`${eid} ${path}`)
        meddle()
      },
      exit: [(_, eid) => expect(inside.delete(`${eid} ${path}`)).toBe(true), meddle],
      update: meddle,
      ...rest,
    })
    const region = (path, extra) =>
      state(path, {
        initial: 'a',
        states: {
          a: state(`${path}.a`, { on: { go: { target: 'b', actions: meddle } } }),
          b: state(`${path}.b`, { after: { 20: 'a' }, ...extra }),
        },
      })
    const M = machineOf({
      both: state('both', {
        type: 'parallel',
        after: { 50: 'rest' },
        states: { x: region('both.x'), y: region('both.y', { components: [Tag] }) },
      }),
      rest: state('rest', { on: { go: '$previous' }, updateAll: meddle }),
    })
    while (script.length > 0) {
      meddle()
      run(1)
      const listed = M.paths.flatMap((path) => [...entitiesIn(world, M, path)].map((eid) => `${eid} ${path}`))
      expect(listed.sort()).toEqual([...inside].sort())
      for (const eid of query(world, []))
        expect(hasComponent(world, eid, Tag)).toBe(inside.has(`${eid} both.y.b`))
    }
    expect(errors).toEqual([])
  })
  fc.assert(property, { seed: 2, numRuns: 150, endOnFailure: true })
})
