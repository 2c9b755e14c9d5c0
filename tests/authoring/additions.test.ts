// Context, scores, deferring, time and looking around, as files have them.
import { addEntity } from 'bitecs'
import {
  addCollider,
  addCollision,
  checksum,
  defineEvent,
  defineMachine,
  explain,
  getContext,
  getStates,
  getTimeScale,
  provide,
  random,
  restore,
  send,
  sendNow,
  snapshot,
  startTrace,
  step,
} from 'bitstate'
import { checkFile, graphFile, graphMachine, loadMachine, writeMachine } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { createComponents, createGame, errorsOf, fixture } from './helpers.ts'

const WORKER = fixture('machine-v1-context.yaml')
const goTo = loadMachine(
  '{ id: goTo, initial: far, states: { far: { after: { 100: there } }, there: { type: final } } }',
)
const Order = defineEvent('order', { urgent: 'boolean' })
const [Raid, Calm] = [defineEvent('raid'), defineEvent('calm')]

/** Ten ticks a second, with collision. */
function createField() {
  const game = createGame({ tickRate: 10 })
  const position = { x: new Float64Array(64), y: new Float64Array(64) }
  addCollision(game.world, { position })
  function place(machine, x, layer = 1) {
    const eid = game.spawn(machine)
    position.x[eid] = x
    addCollider(game.world, eid, { radius: 1, layer, sensor: true })
    return eid
  }
  const run = (ticks) => Array.from({ length: ticks }, () => step(game.world))
  return { ...game, place, run }
}

test('a worker chooses by score, resumes its work and warns those near it', () => {
  const machine = loadMachine(WORKER, { machines: { goTo } })
  const { world, place, run } = createField()
  const [ann, near, far] = [0, 4, 40].map((x) => place(machine, x))
  const states = () => [ann, near, far].map((eid) => getStates(world, eid, machine)[0])
  for (const eid of [ann, near, far]) sendNow(world, eid, Order, { from: near, data: { urgent: false } })
  run(6)
  sendNow(world, ann, Raid)
  run(1)
  expect(states()).toEqual(['hiding', 'hiding', 'working'])
  run(20)
  sendNow(world, ann, Calm)
  run(3)
  expect(getContext(world, ann, machine).bag.wood).toBe(0)
  run(1)
  expect(states()[0]).toBe('carrying.far')
  expect(getContext(world, ann, machine)).toMatchObject({ job: 'wood', boss: near, bag: { wood: 1 } })
  expect(getContext(world, near, machine).bag.wood).toBe(0)
})

test('a worker thinks now and then, eats in haste, and a rollback is exact meanwhile', () => {
  const machine = loadMachine(WORKER, { machines: { goTo } })
  const { world, place, run } = createField()
  const eid = place(machine, 0)
  run(2)
  expect([getStates(world, eid, machine), getTimeScale(world, eid)]).toEqual([['eating'], 2])
  sendNow(world, eid, Raid)
  send(world, eid, Order, { data: { urgent: true } })
  const saved = snapshot(world)
  const play = () =>
    Array.from({ length: 4 }, () => [run(1), checksum(world), getStates(world, eid, machine)])
  const first = play()
  restore(world, saved)
  expect(play()).toEqual(first)
  expect(getTimeScale(world, eid)).toBe(1)
})

test('an event that a state defers comes once the state is left', () => {
  const machine = loadMachine(
    '{ id: m, initial: a, states: { a: { defer: raid, on: { calm: b } }, b: { on: { raid: c } }, c: {} } }',
  )
  const { world, spawn } = createGame()
  const eid = spawn(machine)
  for (const event of [Raid, Calm]) sendNow(world, eid, event)
  expect(getStates(world, eid, machine)).toEqual(['c'])
})

test('the worker passes the check, and its diagram has the new keys', () => {
  expect(checkFile(WORKER)).toEqual([])
  const graph = graphFile(WORKER)
  for (const words of [
    'context hunger, job',
    'every think',
    'defer raid',
    'resume',
    'use goTo',
    '(score 2.5)',
    'event.urgent or not',
  ])
    expect(graph).toContain(words)
})

test('an export from Stately loads, with its context and types', () => {
  const text = JSON.stringify({
    id: 'light',
    types: { events: {} },
    context: { count: 0, user: null },
    type: 'parallel',
    initial: 'a',
    states: { a: {}, b: { type: 'final', initial: 'x', states: { x: { entry: 'neverBound' } } } },
  })
  const machine = loadMachine(text)
  const { world, spawn } = createGame()
  expect(getContext(world, spawn(machine), machine)).toMatchObject({ count: 0, user: null })
})

test.each([
  ['context.amo -= 1', 'Did you mean "ammo"?'],
  ['context = 1', 'name a field of the context'],
  ["context.ammo = 'x'", 'expected a number, but this is text'],
  ['context.ammo = context.path', 'such as context.path.length'],
  ['context.ammo = context.home.z', 'there is no field "z"'],
  ['context.ammo = context.path.constructor', 'there is no field "constructor"'],
  ['context.path.length = 0', 'cannot be set'],
  ['params.speed = 1', 'can be set'],
  ['context.ammo = nearestDistance(1, -1)', 'a radius is 0 or more'],
])('%s is refused', (expr, words) => {
  const text = JSON.stringify({ id: 'm', context: { ammo: 6, path: [], home: { x: 0 } }, entry: { expr } })
  expect(errorsOf(text)).toEqual([expect.stringContaining(words)])
})

test('a value that the context cannot hold is an error, and is not written', () => {
  const machine = loadMachine(
    '{ id: m, context: { ammo: 6 }, on: { raid: { actions: { expr: context.ammo = 0 / Score } } } }',
    { components: createComponents() },
  )
  const { world, spawn } = createGame()
  const eid = spawn(machine)
  expect(() => sendNow(world, eid, Raid)).toThrow('context.ammo cannot hold NaN')
  expect(getContext(world, eid, machine).ammo).toBe(6)
})

test("a host's component called context, or guard called not, keeps its meaning", () => {
  const bindings = { components: { context: { value: [] }, params: [] }, guards: { not: () => true } }
  expect(
    errorsOf('{ id: m, entry: { expr: context.value = params }, always: { guard: not } }', bindings),
  ).toEqual([])
})

test('nearest and nearestDistance look at a layer, from where the entity is', () => {
  const machine = loadMachine(
    `{ id: m, context: { prey: $entity, gap: 0, none: $entity, far: false }, on: { raid: { actions: [
      { expr: context.prey = nearest(PREY) }, { expr: 'context.gap = nearestDistance(PREY, 20)' },
      { expr: 'context.none = nearest(PREY, 3)' }, { expr: context.far = nearestDistance(8) > 1e9 } ] } } }`,
    { constants: { PREY: 2 } },
  )
  const { world, place } = createField()
  const [wolf, , , hare] = [
    place(machine, 10, 2),
    place(undefined, 11, 1),
    place(undefined, 0, 2),
    place(undefined, 16, 2),
  ]
  sendNow(world, wolf, Raid)
  expect(getContext(world, wolf, machine)).toMatchObject({ prey: hare, gap: 5, none: 0, far: true })
})

test('why names the values that an expression read, and tracing draws no more numbers', () => {
  const expr = 'Health.value < context.limit && random() < 2 || cost(1) > 0'
  const text = `{ id: m, context: { limit: 20 }, initial: a, states: { a: { on: { raid: { guard: { expr: '${expr}' }, target: b } } }, b: {} } }`
  const machine = loadMachine(text, { components: createComponents(), functions: { cost: () => 1 } })
  const [traced, plain] = [createGame(), createGame()]
  startTrace(traced.world)
  for (const { world, spawn } of [traced, plain]) sendNow(world, spawn(machine, 15), Raid)
  const told = explain(traced.world, 1).steps[0].text.replace(expr, '')
  expect(told).toMatch(/Health\.value\D+15.*context\.limit\D+20.*random\(\)/)
  expect(told).not.toContain('cost(1)')
  expect(random(traced.world, 1)).toBe(random(plain.world, 1))
})

test('provide replaces a score of a loaded machine', () => {
  const text =
    '{ id: m, initial: a, states: { a: { always: [{ target: b, score: fear }, { target: c, score: 1 }] }, b: {}, c: {} } }'
  const calm = loadMachine(text, { weights: { fear: 0 } })
  const afraid = provide(calm, { scores: { fear: 2 } })
  const ends = [calm, afraid].map((machine) => {
    const { world, spawn } = createGame()
    addEntity(world)
    return getStates(world, spawn(machine), machine)
  })
  expect([ends, writeMachine(afraid)]).toEqual([[['c'], ['b']], text])
})

test('a machine defined in code is written with all of its keys', () => {
  const [isSafe, hunger, pace] = [
    function isSafe() {
      return true
    },
    function hunger() {
      return 1
    },
    function pace() {
      return 100
    },
  ]
  const machine = defineMachine({
    id: 'm',
    context: { ammo: 6, foe: '$entity', path: [] },
    initial: 'a',
    states: {
      a: {
        defer: ['raid'],
        resume: true,
        every: pace,
        always: {
          target: 'b',
          score: hunger,
          guard: { type: 'and', params: { guards: [{ type: 'not', params: { guard: isSafe } }] } },
        },
      },
      b: { on: { raid: '$previous' } },
    },
  })
  const again = loadMachine(writeMachine(machine), {
    guards: { isSafe },
    scores: { hunger },
    delays: { pace },
  })
  expect(again.config).toMatchObject({
    context: machine.config.context,
    states: { a: { defer: ['raid'], resume: true, every: 'pace' } },
  })
  expect(graphMachine(again)).toContain('[not isSafe] (score hunger)')
})
