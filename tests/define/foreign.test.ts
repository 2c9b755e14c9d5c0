// What charts written for XState, and components written as bitecs's docs do, may hold.
import { addComponent, addEntity, hasComponent, observe, onSet, query, set } from 'bitecs'
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization'
import { addMachine, addTree, defineMachine, defineTree } from 'bitstate'
import { describe, expect, test } from 'vitest'
import * as xstate from 'xstate'
import { machineOf, setUp } from '../engine/support.ts'

const GUARDS = [
  ['and', xstate.and(['a']), /type: 'and'/],
  ['or', xstate.or(['a']), /with 'or'/],
  ['not', xstate.not('a'), /type: 'not'/],
  ['stateIn', xstate.stateIn('#m'), /type: 'stateIn'/],
  ['async', async () => false, /cannot be async/],
]
const ACTIONS = [
  ['assign', xstate.assign({ n: 1 }), /assign\(\) does nothing.*context.count \+= 1/],
  ['raise', xstate.raise({ type: 'go' }), /type: 'raise'/],
  ['sendTo', xstate.sendTo('a', { type: 'go' }), /Call send/],
  ['sendParent', xstate.sendParent({ type: 'go' }), /Call send/],
  ['emit', xstate.emit({ type: 'go' }), /Call publish/],
  ['cancel', xstate.cancel('a'), /Call cancel/],
  ['spawnChild', xstate.spawnChild('a'), /addMachine/],
  ['stopChild', xstate.stopChild('a'), /despawn/],
  ['log', xstate.log('a'), /does the work itself/],
  ['enqueueActions', xstate.enqueueActions(() => {}), /does the work itself/],
  ['async', async () => {}, /cannot be async/],
  ['bound async', (async () => {}).bind(null), /cannot be async/],
  ['generator', function* () {}, /cannot be a generator/],
]

describe('a function that would do nothing is refused, with what to write instead', () => {
  test.each(GUARDS)('the guard %s', (_, guard, message) => {
    expect(() => defineMachine({ id: 'm', always: { guard } })).toThrow(message)
    expect(() => defineMachine({ id: 'm', always: { guard: { type: 'not', params: { guard } } } })).toThrow(
      message,
    )
    expect(() => defineMachine({ id: 'm' }, { guards: { guard } })).toThrow(message)
    expect(() => defineTree({ id: 't', root: { condition: guard } })).toThrow(message)
  })

  test.each(ACTIONS)('the action %s', (_, action, message) => {
    for (const key of ['entry', 'exit', 'update', 'updateAll', 'every']) {
      expect(() => defineMachine({ id: 'm', [key]: action })).toThrow(message)
    }
    for (const table of ['actions', 'delays', 'weights', 'scores']) {
      expect(() => defineMachine({ id: 'm' }, { [table]: { action } })).toThrow(message)
    }
    expect(() => defineTree({ id: 't', root: { action } })).toThrow(message)
    expect(() => defineTree({ id: 't', root: { wait: 1 } }, { actions: { action } })).toThrow(message)
  })

  test('params as a function, and an exported assign', () => {
    const action = { type: 'note', params: () => ({}) }
    const actions = { note() {} }
    expect(() => defineMachine({ id: 'm', entry: action }, { actions })).toThrow(
      /entry.params: .*never called/,
    )
    expect(() => defineTree({ id: 't', root: { action } }, { actions })).toThrow(
      /action.params: .*never called/,
    )
    expect(() => defineMachine({ id: 'm', entry: { type: 'xstate.assign', assignment: {} } })).toThrow(
      /a mistake/,
    )
  })
})

test.each([
  { type: 'parallel', initial: 'legs', states: { legs: {}, arms: {} } },
  {
    initial: 'a',
    types: {},
    states: { a: { initial: 'end', states: { end: { type: 'final', initial: 'x', states: { x: {} } } } } },
  },
])('a chart that XState accepts starts in the same states: %#', (chart) => {
  const { spawn, play } = setUp()
  const leaves = (value) =>
    typeof value === 'string'
      ? [value]
      : Object.entries(value).flatMap(([key, inner]) =>
          leaves(inner).length ? leaves(inner).map((leaf) => `${key}.${leaf}`) : key,
        )
  const M = defineMachine({ id: 'm', ...chart })
  const { value } = xstate.createActor(xstate.createMachine(chart)).start().getSnapshot()
  expect(play(spawn(M), M)).toBe(leaves(value).join(' '))
})

test("set() among a state's components gives the values on entry, and the component goes on exit", () => {
  const { world, spawn, play } = setUp()
  const Speed = { value: [] }
  observe(world, onSet(Speed), (eid, data) => {
    Speed.value[eid] = data.value
  })
  const M = machineOf({
    moving: {
      components: [set(Speed, { value: 1 })],
      initial: 'walking',
      on: { stop: 'still' },
      states: { walking: { on: { run: 'running' } }, running: { components: [set(Speed, { value: 3 })] } },
    },
    still: {},
  })
  const eid = spawn(M)
  expect([hasComponent(world, eid, Speed), Speed.value[eid]]).toEqual([true, 1])
  play(eid, M, 'run')
  expect(Speed.value[eid]).toBe(3)
  play(eid, M, 'stop')
  expect(hasComponent(world, eid, Speed)).toBe(false)
})

test("bitecs's serializers take a machine and a tree for tags", () => {
  const [server, client, late] = [setUp().world, setUp().world, setUp().world]
  const [Networked, Health] = [{}, { value: new Float32Array(8) }]
  const Guard = machineOf({ patrol: {} }, { context: { ammo: 6 } })
  const Nap = defineTree({ id: 'nap', root: { wait: 10 } })
  const components = [Guard, Health, Nap]
  const changes = createObserverSerializer(server, Networked, components)
  const eid = addEntity(server)
  for (const component of [Networked, Health]) addComponent(server, eid, component)
  addMachine(server, eid, Guard)
  addTree(server, eid, Nap)
  Health.value[eid] = 7
  createObserverDeserializer(client, Networked, components)(changes())
  createSnapshotDeserializer(late, components)(createSnapshotSerializer(server, components)())
  for (const world of [client, late]) expect([...query(world, components)]).toEqual([1])
  createSoADeserializer(components)(createSoASerializer(components)([eid]), new Map([[eid, 5]]))
  expect(Health.value[5]).toBe(7)
})
