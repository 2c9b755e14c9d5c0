import { addEntity } from 'bitecs'
import { defineEvent, defineMachine, getContext, getStates, sendNow, step, subscribe } from 'bitstate'
import { checkFile, checkMachine, graphFile, loadMachine, oddsOf, writeMachine } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { createGame, errorsOf } from './helpers.ts'

const GO_TO = `id: goTo
context: { x: 0 }
events: { arrived: { at: number } }
delays: { pause: params.speed * 10 }
initial: moving
states:
  moving:
    update: { expr: 'context.x += clamp(params.to - context.x, -params.speed, params.speed)' }
    always: { guard: { expr: context.x == params.to }, target: resting }
  resting:
    entry: { type: publish, params: { event: arrived, data: { at: params.to } } }
    after: { pause: done }
  done: { type: final }
`
const TRIP = `id: trip
context: { shop: 6 }
initial: out
states:
  out: { use: ../parts/go-to.yaml, params: { to: { expr: context.shop }, speed: { expr: params.pace } }, onDone: back }
  back: { use: ../parts/go-to.yaml, params: { to: 0, speed: 3 }, onDone: home }
  home: { type: final, entry: { expr: context.x -= 1 } }
`
const SHOPPER = `id: shopper
initial: shopping
on: { skip: .shopping.back.resting }
states:
  shopping: { use: ./errands/trip.yaml, params: { pace: 2 } }
`
const files = { './ai/parts/go-to.yaml': GO_TO, 'ai/errands/trip.yaml': TRIP }
const file = 'ai/shopper.yaml'
const Arrived = defineEvent('arrived', { at: 'number' })

function arrivalsOf(machine) {
  const { world, spawn } = createGame()
  const arrivals = []
  subscribe(world, Arrived, (_, { data }) => arrivals.push(data.at))
  const eid = spawn(machine)
  for (let i = 0; i < 20; i++) step(world)
  return { arrivals, world, eid }
}

test('files use files, each with its own params, and share one context', () => {
  const machine = loadMachine(SHOPPER, { file, files })
  const { arrivals, world, eid } = arrivalsOf(machine)
  expect([arrivals, getStates(world, eid, machine)]).toEqual([[6, 0], ['shopping.home']])
  expect(getContext(world, eid, machine).x).toBe(-1)
  sendNow(world, eid, defineEvent('skip'))
  expect(getStates(world, eid, machine)).toEqual(['shopping.back.resting'])
  expect(writeMachine(machine)).toBe(SHOPPER)
})

test('each file is read once, by its path from where the first one is', () => {
  const asked = []
  const read = (path) => {
    asked.push(path)
    return path.endsWith('trip.yaml') ? TRIP : GO_TO
  }
  loadMachine(SHOPPER, { file: '..\\game\\shopper.yaml', files: read })
  expect(asked).toEqual(['../game/errands/trip.yaml', '../game/parts/go-to.yaml'])
})

test('code uses a file, and a file uses code', () => {
  const inCode = defineMachine({ id: 'm', use: loadMachine(GO_TO), params: { to: () => 4, speed: 1 } })
  expect(arrivalsOf(inCode).arrivals).toEqual([4])

  const seen = []
  const wave = defineMachine({
    id: 'wave',
    entry: (world, eid, event, { hand, who }) => seen.push(hand, who(world, eid, event)),
  })
  const { world, spawn } = createGame()
  addEntity(world)
  spawn(
    loadMachine('{ id: m, use: wave, params: { hand: left, who: { expr: self } } }', { machines: { wave } }),
  )
  expect(seen).toEqual(['left', 2])
})

test('a machine defined in code is written with the id of the one that it uses', () => {
  const goTo = loadMachine(GO_TO)
  const text = writeMachine(
    defineMachine({ id: 'm', initial: 'a', states: { a: { use: goTo, params: { to: 3, speed: 1 } } } }),
  )
  expect(parse(text).states.a).toEqual({ use: 'goTo', params: { to: 3, speed: 1 } })
  expect(arrivalsOf(loadMachine(text, { machines: { goTo } })).arrivals).toEqual([3])
})

test.each([
  ['{ use: ./parts/goto.yaml }', 'Did you mean "ai/parts/go-to.yaml"?'],
  ['{ use: go-to.yaml }', 'as in ./go-to.yaml'],
  ['{ use: goTo }', 'there is no machine "goTo"'],
  ['{ use: ./shopper.yaml }', 'a file cannot use itself: ai/shopper.yaml → ai/shopper.yaml'],
  ['{ use: ./parts/go-to.yaml, params: { to: 1, sped: 1 } }', 'reads params.speed'],
  ['{ use: ./parts/go-to.yaml, on: { x: .mooving } }', 'Did you mean ".moving"?'],
  ['{ use: ./parts/go-to.yaml, entry: { expr: context.y = 1 } }', 'Did you mean "x"?'],
])('%s is refused', (state, words) => {
  expect(errorsOf(`{ id: m, initial: a, states: { a: ${state} } }`, { file, files })).toEqual([
    expect.stringContaining(words),
  ])
})

test('a mistake in a used file is given once, with its own name and line', () => {
  const broken = { ...files, './ai/parts/go-to.yaml': GO_TO.replace('pause: done', 'pause: dun') }
  expect(checkMachine(SHOPPER, { file, files: broken }).problems).toMatchObject([
    { file: 'ai/parts/go-to.yaml', line: 12, nearest: 'done' },
  ])
})

test('check, graph and odds go through a used file', () => {
  const coin = `{ id: coin, initial: up, states: {
    up: { on: { toss: [{ target: heads, weight: 1 }, { target: tails, weight: 3 }] } },
    heads: { type: final }, tails: { on: { ask: { guard: { type: stateIn, params: { state: tails } }, target: heads } } }, edge: {} } }`
  const text = '{ id: m, initial: a, states: { a: { use: ./coin.yaml, onDone: b }, b: { type: final } } }'
  const bindings = { files: { 'coin.yaml': coin } }
  expect(checkFile(text, bindings)).toEqual([])
  expect(graphFile(text, bindings)).toMatch(/use coin[\s\S]*toss 75%/)
  const fractionOfB = (events) => oddsOf(loadMachine(text, bindings), events).at(-1).fraction
  expect([fractionOfB(['toss']), fractionOfB(['toss', 'ask'])]).toEqual(['1/4', '1'])
})

test("a machine of the host's is taken on trust, with the paths through it, but has no odds", () => {
  const text =
    '{ id: m, initial: a, states: { a: { use: goTo, onDone: b, on: { x: .far } }, b: { on: { y: a.near.by }, entry: { expr: context.x = 1 } } } }'
  expect(checkFile(text)).toEqual([])
  expect(() => oddsOf(loadMachine(text, { standIns: true }), [])).toThrow(
    'the machine "goTo" at states.a.use is known only',
  )
})

test('a parameter that nobody gave is an error as it is read', () => {
  expect(() => createGame().spawn(loadMachine(GO_TO))).toThrow('params.to was not given')
})
