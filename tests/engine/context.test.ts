import { addEntity, removeEntity } from 'bitecs'
import {
  addMachine,
  defineEvent,
  defineMachine,
  despawn,
  getContext,
  getStates,
  removeMachine,
  restore,
  sendNow,
  snapshot,
} from 'bitstate'
import { expect, test } from 'vitest'
import { setUp } from './support.ts'

const Fire = defineEvent('fire')
const Gun = defineMachine({
  id: 'gun',
  context: { ammo: 2, isHot: false, name: 'colt', route: [[0, 0]], target: '$entity' },
  initial: 'loaded',
  states: {
    loaded: {
      on: { fire: { actions: (_, __, { context }) => context.ammo-- } },
      always: { guard: (_, __, { context }) => context.ammo === 0, target: 'empty' },
    },
    empty: { update: (_, __, { context }) => (context.ammo += 0.5) },
  },
})

test('each entity has a context of its own, which actions, guards and updates share', () => {
  const { world, spawn, run } = setUp()
  const [a, b] = [spawn(Gun), spawn(Gun)]
  sendNow(world, a, Fire)
  sendNow(world, a, Fire)
  run(3)
  const [first, second] = [a, b].map((eid) => getContext(world, eid, Gun))
  first.route[0].push(7)
  expect({ ...first }).toEqual({ ammo: 1.5, isHot: false, name: 'colt', route: [[0, 0, 7]], target: 0 })
  expect({ ...second }).toEqual({ ammo: 2, isHot: false, name: 'colt', route: [[0, 0]], target: 0 })
  expect(getStates(world, a, Gun)).toEqual(['empty'])
})

test('addMachine sets it afresh, with any first values, before the first hook', () => {
  const { world, spawn } = setUp()
  const eid = spawn(Gun)
  Object.assign(getContext(world, eid, Gun), { isHot: true, name: 'used', route: [] })
  removeMachine(world, eid, Gun)
  addMachine(world, eid, Gun, { context: { ammo: 0 } })
  expect(getContext(world, eid, Gun)).toMatchObject({ ammo: 0, isHot: false, name: 'colt', route: [[0, 0]] })
  expect(getStates(world, eid, Gun)).toEqual(['empty'])
})

test('an entity field reads 0 once its entity is gone, whoever takes the id', () => {
  const { world, spawn } = setUp()
  const context = getContext(world, spawn(Gun), Gun)
  const foe = addEntity(world)
  context.target = foe
  expect(context.target).toBe(foe)
  removeEntity(world, foe)
  expect([addEntity(world), context.target]).toEqual([foe, 0])
})

test('a context that the host kept never reaches the next owner of the id', () => {
  const { world, spawn } = setUp()
  const eid = spawn(Gun)
  const kept = getContext(world, eid, Gun)
  despawn(world, eid)
  expect(spawn(Gun)).toBe(eid)
  expect(() => (kept.ammo = 9)).toThrow(/context of machine "gun" is gone/)
  expect(getContext(world, eid, Gun).ammo).toBe(2)
})

test("a hook's context is still its own after it has run another entity's hooks", () => {
  const { world, spawn } = setUp()
  const Relay = defineMachine({
    id: 'relay',
    context: { count: 0, next: '$entity' },
    on: {
      fire: {
        actions(_, __, { context }) {
          if (context.next) sendNow(world, context.next, Fire)
          context.count += 1 + (context.next && getContext(world, context.next, Relay).count)
        },
      },
    },
  })
  const eids = [spawn(Relay), spawn(Relay), spawn(Relay)]
  for (const i of [0, 1]) getContext(world, eids[i], Relay).next = eids[i + 1]
  sendNow(world, eids[0], Fire)
  expect(eids.map((eid) => getContext(world, eid, Relay).count)).toEqual([3, 2, 1])
})

test('a kept context follows its entity through a restore, and two machines each have their own', () => {
  const { world, spawn, run } = setUp()
  const Clock = defineMachine({
    id: 'clock',
    context: { ammo: 0 },
    update: (_, __, { context }) => context.ammo++,
  })
  const [gone, eid] = [spawn(Gun), spawn(Gun, Clock)]
  const kept = getContext(world, eid, Gun)
  despawn(world, gone)
  const saved = snapshot(world)
  kept.ammo = 9
  restore(world, saved)
  sendNow(world, eid, Fire)
  run(5)
  expect([kept.ammo, getContext(world, eid, Clock).ammo]).toEqual([1, 5])
})

test.each([
  ['ammo', '6', /context.ammo must be a number, but got "6"/],
  ['isHot', 1, /context.isHot must be true or false/],
  ['target', 99, /context.target must be a live entity or 0/],
  ['route', [new Map()], /context.route must be made of plain JSON/],
  ['amo', 1, /amo/],
])('a wrong value for %s is refused, and changes nothing', (name, value, message) => {
  const { world, spawn } = setUp()
  const context = getContext(world, spawn(Gun), Gun)
  const before = { ...context }
  expect(() => (context[name] = value)).toThrow(message)
  expect({ ...context }).toEqual(before)
  const other = addEntity(world)
  expect(() => addMachine(world, other, Gun, { context: { [name]: value } })).toThrow(message)
  expect(getStates(world, other, Gun)).toEqual([])
})

test('first values for a machine that already runs are refused', () => {
  const { world, spawn } = setUp()
  expect(() => addMachine(world, spawn(Gun), Gun, { context: { ammo: 5 } })).toThrow(
    /already runs machine "gun"/,
  )
})

test("a shared chart's updateAll gets the context of the machine that runs it", () => {
  const { world, spawn, run } = setUp()
  const updateAll = (_, eids) => eids.map((eid) => getContext(world, eid, Walk).steps++)
  const Walk = defineMachine({ id: 'walk', context: { steps: 0 }, updateAll })
  const users = ['m', 'n'].map((id) => defineMachine({ id, initial: 'out', states: { out: { use: Walk } } }))
  const eid = spawn(...users)
  run(3)
  expect(users.map((user) => getContext(world, eid, user).steps)).toEqual([3, 3])
  expect(() => getContext(world, eid, Walk)).toThrow(/both machine "m" and machine "n"/)
})
