// bitecs as its own documentation uses it.
import { createRequire } from 'node:module'
import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  entityExists,
  Hierarchy,
  IsA,
  removeComponent,
  removeEntity,
  withAutoRemoveSubject,
} from 'bitecs'
import {
  addMachine,
  addSimulation,
  BehaviorTreeSystem,
  defineEvent,
  defineMachine,
  defineTree,
  despawn,
  getStates,
  publish,
  queryInOrder,
  raise,
  send,
  sendNow,
  step,
} from 'bitstate'
import { expect, test } from 'vitest'
import { machineOf, setUp } from './support.ts'

const [Rally, Ready] = ['rally', 'ready'].map((name) => defineEvent(name))
const Unit = machineOf({
  born: { entry: (world, eid) => raise(world, eid, Ready), on: { ready: 'idle' } },
  idle: { on: { rally: 'marching' } },
  marching: {},
})

test.each(['before', 'after'])('a machine given only through a prefab %s addSimulation runs', (when) => {
  const world = createWorld()
  if (when === 'after') addSimulation(world)
  const prefab = addPrefab(world)
  addComponent(world, prefab, Unit)
  const unit = addEntity(world, IsA(prefab))
  if (when === 'before') addSimulation(world)
  step(world)
  expect([getStates(world, unit, Unit), getStates(world, prefab, Unit)]).toEqual([['idle'], []])
})

test('a tree given only through addComponent runs', () => {
  const { world, log, say } = setUp()
  addEntity(world, defineTree({ id: 'job', root: { sequence: [{ action: say('worked') }, { wait: 1000 }] } }))
  step(world)
  BehaviorTreeSystem(world)
  expect(log).toEqual(['worked'])
})

test('a second machine with the same id, given through addComponent, is an error at the next tick', () => {
  const { world, spawn, run } = setUp()
  spawn(Unit)
  addEntity(world, machineOf({ other: {} }))
  expect(() => run(1)).toThrow(/already has another machine with the id "m"/)
})

test.each([
  ['send', (world, eid) => send(world, eid, Rally)],
  ['sendNow', (world, eid) => sendNow(world, eid, Rally)],
  ['publish', (world) => publish(world, Rally)],
])('%s reaches a machine that a hook has just given through bitecs', (_, order) => {
  const { world, spawn, run } = setUp()
  let unit = 0
  const train = () => {
    unit = addEntity(world, Unit)
    order(world, unit)
  }
  spawn(defineMachine({ id: 'barracks', after: { 1: { actions: train } } }))
  run(1)
  expect(getStates(world, unit, Unit)).toEqual(['marching'])
})

test('despawn runs the exits of all that a relation removes with the entity, but not of one that is set free', () => {
  const { world, spawn, log } = setUp()
  const ChildOf = createRelation(withAutoRemoveSubject)
  const Likes = createRelation()
  const exit = (_, eid) => {
    log.push(eid)
    if (eid === ship) removeComponent(world, pod, ChildOf(ship))
  }
  const Part = defineMachine({ id: 'part', exit })
  const [ship, turret, barrel, pod, fan] = Array.from({ length: 5 }, () => spawn(Part))
  addComponent(world, barrel, ChildOf(turret))
  for (const child of [turret, pod]) addComponent(world, child, ChildOf(ship))
  addComponent(world, fan, Likes(ship))
  despawn(world, ship)
  expect(log).toEqual([ship, turret, barrel])
  expect([barrel, pod, fan].map((eid) => entityExists(world, eid))).toEqual([false, true, true])
})

test.each(['a', 'z'])('a machine "%s" that an exit adds during despawn gets its exit too', (id) => {
  const { world, spawn, logged, heard } = setUp()
  const Added = defineMachine({ id, ...logged(id) })
  despawn(world, spawn(defineMachine({ id: 'm', exit: (_, eid) => addMachine(world, eid, Added) })))
  expect(heard()).toBe(`+${id} -${id}`)
})

test('exits that add each other for ever end with an error, and the entity still goes', () => {
  const { world, spawn } = setUp()
  const pair = [0, 1].map((i) =>
    defineMachine({ id: `m${i}`, exit: (_, eid) => addMachine(world, eid, pair[1 - i]) }),
  )
  const eid = spawn(pair[0])
  expect(() => despawn(world, eid)).toThrow(/keep adding machines or trees/)
  expect(entityExists(world, eid)).toBe(false)
})

test('queryInOrder puts parents first, after a parent gets a parent and after a removal', () => {
  const { world } = setUp()
  const ChildOf = createRelation()
  const Shown = {}
  const [hand, arm, body, stone] = Array.from({ length: 4 }, () => addEntity(world, Shown))
  const inOrder = (...terms) => [...queryInOrder(world, terms)]
  addComponent(world, hand, ChildOf(arm))
  expect(inOrder(Shown, Hierarchy(ChildOf))).toEqual([arm, body, stone, hand])
  addComponent(world, arm, ChildOf(body))
  expect(inOrder(Shown, Hierarchy(ChildOf))).toEqual([body, stone, arm, hand])
  expect([inOrder(Shown, Hierarchy(ChildOf, 2)), inOrder(Hierarchy(ChildOf, 0))]).toEqual([[hand], [body]])
  removeEntity(world, arm)
  expect(inOrder(Shown, Hierarchy(ChildOf))).toEqual([hand, body, stone])
})

test("a world of bitecs's CommonJS build runs, until it has a prefab, which is refused by name", () => {
  const commonJs = createRequire(import.meta.url)('bitecs')
  const world = commonJs.createWorld()
  addSimulation(world)
  addMachine(world, commonJs.addEntity(world, {}), Unit)
  step(world)
  const prefab = commonJs.addPrefab(world)
  expect(() => addMachine(world, prefab, Unit)).toThrow(/prefab of bitecs's CommonJS build/)
  expect(() => step(world)).toThrow(/CommonJS/)
})
