import { readFileSync } from 'node:fs'
import { addEntity, createWorld, entityExists, removeEntity } from 'bitecs'
import {
  addMachine,
  addSimulation,
  BehaviorTreeSystem,
  checksum,
  defineEvent,
  getTick,
  openRecording,
  restore,
  sendNow,
  snapshot,
  trackComponents,
} from 'bitstate'
import { checkFile, loadMachine, loadTree } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { errorsOf } from './helpers.ts'
import { createOldGame } from './old-recording.ts'

const [Hit, Strike] = [defineEvent('hit'), defineEvent('strike')]
const createFoe = () => ({ id: new Uint32Array(16), last: new Float32Array(16), hits: [] as number[] })
const [GUARD, BANDIT] = [1, 2]

function createGame() {
  const world = createWorld()
  addSimulation(world)
  const Foe = createFoe()
  trackComponents(world, { Foe })
  return { world, Foe }
}

/** The bandit hits the guard, who runs `store`. On `strike` the guard runs `act`. */
function ambush(store, act) {
  const text = JSON.stringify({ id: 'guard', on: { hit: { actions: store }, strike: { actions: act } } })
  const machine = loadMachine(text, {
    components: { Foe: createFoe() },
    functions: { closest: () => BANDIT },
  })
  const { world, Foe } = createGame()
  for (const _ of [GUARD, BANDIT]) addEntity(world, Foe)
  addMachine(world, GUARD, machine)
  sendNow(world, GUARD, Hit, { from: BANDIT })
  return { world, Foe, machine }
}

const kill = (entity) => ({ type: 'despawn', params: { entity } })
const REMEMBER = { expr: 'Foe.id = event.from' }

test.each([
  ['an assignment', REMEMBER, 'Foe.id'],
  ['set', { type: 'set', params: { field: 'Foe.id', value: 'event.from' } }, 'Foe.id'],
  ['a copy', [REMEMBER, { expr: 'Foe.last = Foe.id' }], 'Foe.last'],
  ['a choice', { expr: 'Foe.id = time < 1 ? event.from : 0' }, 'Foe.id'],
  ["a function's result", [{ expr: 'Foe.last = closest()' }, { expr: 'Foe.id = Foe.last' }], 'Foe.id'],
  ["another entity's field", { expr: 'Foe.id[self] = event.from' }, 'Foe.id[self]'],
])("an entity stored by %s is reached while it lives, and its id's next owner is not", (_, store, target) => {
  const alive = ambush(store, kill(target))
  sendNow(alive.world, GUARD, Strike)
  expect(entityExists(alive.world, BANDIT)).toBe(false)

  const { world } = ambush(store, kill(target))
  removeEntity(world, BANDIT)
  expect(addEntity(world)).toBe(BANDIT)
  sendNow(world, GUARD, Strike)
  expect(entityExists(world, BANDIT)).toBe(true)
})

test('the field is 0 for the host and other files too, unless it has been written over', () => {
  const { world, Foe } = ambush([REMEMBER, { expr: 'Foe.last = Foe.id' }, { expr: 'Foe.hits = 2' }], [])
  Foe.last[GUARD] = 7
  removeEntity(world, BANDIT)
  expect([Foe.id[GUARD], Foe.last[GUARD], Foe.hits[GUARD]]).toEqual([0, 7, 2])
})

test("a removed holder's field is left to its id's next owner", () => {
  const { world, Foe } = ambush(REMEMBER, [])
  removeEntity(world, GUARD)
  Foe.id[addEntity(world, Foe)] = BANDIT
  removeEntity(world, BANDIT)
  expect(Foe.id[GUARD]).toBe(BANDIT)
})

test('it holds after a rollback, and in a fresh world', () => {
  const game = ambush(REMEMBER, kill('Foe.id'))
  const [saved, sum] = [snapshot(game.world), checksum(game.world)]
  removeEntity(game.world, BANDIT)
  for (const { world, Foe } of [game, createGame()]) {
    restore(world, saved, { machines: [game.machine] })
    expect([Foe.id[GUARD], checksum(world)]).toEqual([BANDIT, sum])
    removeEntity(world, BANDIT)
    expect(Foe.id[GUARD]).toBe(0)
  }
})

test('it follows a field that a later version of the game has renamed', () => {
  const saved = ambush(REMEMBER, [])
  const world = createWorld()
  addSimulation(world)
  const { id: enemy, ...rest } = createFoe()
  trackComponents(world, { Foe: { enemy, ...rest } })
  restore(world, snapshot(saved.world), {
    machines: [saved.machine],
    migrate: { rename: { fields: { Foe: { id: 'enemy' } } } },
  })
  expect(enemy[GUARD]).toBe(BANDIT)
  removeEntity(world, BANDIT)
  expect(enemy[GUARD]).toBe(0)
})

test('a recording of version 1 still agrees', () => {
  const { world, tick } = createOldGame()
  const bytes = readFileSync(new URL('../fixtures/recording-v1-files.bin', import.meta.url))
  const recording = openRecording(world, bytes, { tick })
  recording.seek(6)
  expect([getTick(world), recording.divergence]).toEqual([6, null])
})

test.each([
  ['{ expr: context.foe = event.from }', 0],
  ['{ type: despawn, params: { entity: context.foe } }', null],
  ["{ expr: 'context.foe = nearest(1)' }", 0],
])('a context field must be declared to hold an entity, for %s', (action, first) => {
  const file = (value) => `{ id: m, context: { foe: ${value} }, entry: ${action} }`
  expect(errorsOf(file(first))).toEqual([expect.stringContaining('Declare it as "foe: $entity"')])
  expect(errorsOf(file('$entity'))).toEqual([])
})

test('check warns of an entity that travels in an event as a number', () => {
  const file = (kind) =>
    `{ id: m, events: { hunt: { who: ${kind} } }, on: { hunt: { actions: { type: despawn, params: { entity: event.who } } } } }`
  expect(checkFile(file('number')).map(({ path }) => path)).toEqual([['events', 'hunt', 'who']])
  expect(checkFile(file('entity'))).toEqual([])
})

/** Runs a guard whose state has `keys`, and whose context holds the bandit both as an entity and as a number. */
function delegate(keys, root = { action: { expr: 'Foe.id = context.foe' } } as object) {
  const components = { Foe: createFoe() }
  const files = {
    'mark.yaml': '{ id: mark, entry: { expr: Foe.id = params.who } }',
    'pass.yaml': '{ id: pass, use: ./mark.yaml, params: { who: { expr: params.whom } } }',
  }
  const trees = { plan: loadTree(JSON.stringify({ id: 'plan', root }), { components }) }
  const config = {
    id: 'guard',
    context: { foe: '$entity', count: BANDIT },
    initial: 'on',
    states: { on: keys },
  }
  const machine = loadMachine(JSON.stringify(config), { components, files, trees })
  const { world, Foe } = createGame()
  for (const _ of [GUARD, BANDIT]) addEntity(world, Foe)
  addMachine(world, GUARD, machine, { context: { foe: BANDIT } })
  BehaviorTreeSystem(world)
  return { world, Foe }
}

const MARK = { action: { expr: 'Foe.id = params.who' } }

test.each([
  ['a used file', (expr) => delegate({ use: './mark.yaml', params: { who: { expr } } })],
  ['a file that passes it on', (expr) => delegate({ use: './pass.yaml', params: { whom: { expr } } })],
  ["a tree's params", (expr) => delegate({ tree: 'plan', params: { who: { expr } } }, MARK)],
  ["a tree's context", (expr) => delegate({ tree: 'plan' }, { action: { expr: `Foe.id = ${expr}` } })],
])('an entity that is stored through %s reads 0 once it is gone, and a number stays', (_, store) => {
  const afterRemoval = ['context.foe', 'context.count'].map((expr) => {
    const { world, Foe } = store(expr)
    expect(Foe.id[GUARD]).toBe(BANDIT)
    removeEntity(world, BANDIT)
    return Foe.id[GUARD]
  })
  expect(afterRemoval).toEqual([0, BANDIT])
})

test("a tree's file may keep an entity only in a context field that is declared for one", () => {
  const keep = (expr) => () => delegate({ tree: 'plan' }, { action: { expr } })
  expect(keep('context.count = self')).toThrow('Declare it as "count: $entity"')
  expect(keep('context.count = context.foe')).toThrow('Declare it as "count: $entity"')
  expect(keep('context.foe = self')).not.toThrow()
  expect(keep('context.count = context.count + 1')).not.toThrow()
})
