import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  Not,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs'
import {
  addSimulation,
  advance,
  defineEvent,
  getTick,
  getTickRate,
  queryInOrder,
  random,
  send,
  step,
} from 'bitstate'
import { expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const Ping = defineEvent('ping')

test.each([
  [500, 30],
  [1000 / 60, 1],
  [1, 1],
  [1e-9, 1],
  [(1000 / 60) * 7, 7],
  [16.67, 2],
  [100, 6],
])('at 60 Hz, %d ms is %d ticks', (delay, ticks) => {
  const { world, spawn, run, log } = setUp()
  send(world, spawn(listenerOf({ ping: () => log.push(getTick(world)) })), Ping, { delay })
  run(40)
  expect([log, getTickRate(world)]).toEqual([[ticks], 60])
})

test.each([[[300]], [[100, 100, 100]], [Array(18).fill(1000 / 60)]])(
  'three 100 ms states take 300 ms in any frames',
  (frames) => {
    const { world, spawn, play } = setUp()
    const M = machineOf({
      a: { after: { 100: 'b' } },
      b: { after: { 100: 'c' } },
      c: { after: { 100: 'd' } },
      d: {},
    })
    const eid = spawn(M)
    for (const ms of frames) advance(world, ms)
    expect([play(eid, M), getTick(world)]).toEqual(['d', 18])
  },
)

test('a pause leaves timers of 10 and 30 ticks as they were', () => {
  const { world, spawn, run, log } = setUp({ tickRate: 100 })
  const actions = () => log.push(getTick(world))
  spawn(machineOf({ a: { after: { 100: { actions }, 300: { actions } } } }))
  advance(world, 900, { scale: 0 })
  run(40)
  expect(log).toEqual([10, 30])
})

test('advance returns the fraction left, caps a long frame, and runs the given tick', () => {
  const { world, log } = setUp({ tickRate: 10 })
  expect(advance(world, 125, { scale: 2 })).toBe(0.5)
  advance(world, 60_000, { tick: (each) => log.push(each) })
  expect([getTick(world), log.length]).toEqual([2, 10])
})

test('two worlds with one seed are identical, stepped in turn or interleaved', () => {
  const draw = (world, eid) => world.log.push(random(world) + random(world, eid))
  const M = machineOf({
    a: {
      entry: draw,
      after: {
        20: [
          { target: 'b', weight: 1 },
          { target: 'a', reenter: true, weight: 1 },
        ],
      },
    },
    b: { after: { 30: 'a' } },
  })
  const [alone, first, second, other] = [7, 7, '7', 8].map((seed) => {
    const game = setUp({ seed })
    game.world.log = game.log
    for (let i = 0; i < 5; i++) game.spawn(M)
    return game
  })
  alone.run(50)
  for (let i = 0; i < 50; i++) for (const { run } of [first, second, other]) run(1)
  expect([first.log, second.log]).toEqual([alone.log, alone.log])
  expect(other.log).not.toEqual(alone.log)
})

test("neighbouring ids' streams are uniform and unrelated", () => {
  const { world, spawn } = setUp()
  const cells = Array(100).fill(0)
  const eids = Array.from({ length: 200 }, () => spawn())
  for (let round = 0; round < 500; round++) {
    const tenths = eids.map((eid) => Math.floor(random(world, eid) * 10))
    for (let i = 0; i < tenths.length; i += 2) cells[tenths[i] * 10 + tenths[i + 1]]++
  }
  // Chi-squared with 99 degrees of freedom is above 149 once in a thousand.
  expect(cells.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0)).toBeLessThan(149)
})

test('queryInOrder is an ascending copy', () => {
  const { world, spawn } = setUp()
  const Tag = {}
  queryInOrder(world, [Tag])
  for (const eid of Array.from({ length: 11 }, () => spawn()).reverse()) addComponent(world, eid, Tag)
  const eids = queryInOrder(world, [Tag])
  removeEntity(world, 5)
  expect([...eids]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
})

test('queryInOrder never has a prefab, whenever the query was first made', () => {
  const { world, spawn } = setUp()
  const terms = [Not({})]
  queryInOrder(world, terms)
  addPrefab(world)
  spawn()
  expect([...queryInOrder(world, terms)]).toEqual([2])
})

test('worlds that cannot work are refused by name', () => {
  expect(() => addSimulation({})).toThrow(/bitecs 0\.3/)
  expect(() => addSimulation(createWorld(createEntityIndex(withVersioning(8))))).toThrow(/withVersioning/)
  expect(() => step(createWorld())).toThrow(/addSimulation/)
  expect(() => addSimulation(setUp().world)).toThrow(/already/)
  expect(() => addSimulation(createWorld(), { tickRate: 0 })).toThrow(/tickRate/)
  expect(() => addSimulation(createWorld(), { tickrate: 30 })).toThrow(/"tickrate" is not an option/)
})

test('a reset world has to be prepared again, and then starts afresh', () => {
  const { world, run } = setUp()
  run(3)
  resetWorld(world)
  expect(() => step(world)).toThrow(/was reset/)
  addSimulation(world)
  expect(getTick(world)).toBe(0)
})

test("with a shared entity index, another world's entity is not ours", () => {
  const index = createEntityIndex()
  const [ours, theirs] = [createWorld(index), createWorld(index)]
  addSimulation(ours)
  expect(() => send(ours, addEntity(theirs), Ping)).toThrow(/does not exist in this world/)
})

test('advance loses nothing when a tick lasts longer than a second', () => {
  const { world } = setUp({ tickRate: 0.2 })
  for (const ms of [5000, 4000, 11_000, 40_000]) advance(world, ms)
  expect(getTick(world)).toBe(12)
})

test.each(['before', 'after'])('advance makes up for a tick that threw %s the clock moved', (when) => {
  const { world, run } = setUp()
  let calls = 0
  const tick = () => {
    if (when === 'after' || calls !== 3) run(1)
    if (calls++ === 3) throw new Error('host system')
  }
  expect(() => advance(world, 500, { tick })).toThrow('host system')
  advance(world, 500, { tick, scale: 0 })
  expect(getTick(world)).toBe(when === 'after' ? 4 : 3)
  advance(world, 500, { tick })
  expect(getTick(world)).toBe(60)
})

test.each([0, 'none'])('a loop on a timer of %s goes round once a tick', (delay) => {
  const { spawn, run, log, say } = setUp()
  const poll = { after: { [delay]: { target: 'poll', reenter: true, actions: say('round') } } }
  spawn(machineOf({ poll }, {}, { delays: { none: () => 0 } }))
  run(5)
  expect(log.length).toBe(5)
})
