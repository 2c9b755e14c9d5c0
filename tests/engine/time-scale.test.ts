import { removeEntity } from 'bitecs'
import {
  defineEvent,
  defineMachine,
  getTick,
  getTimeScale,
  goTo,
  isIn,
  send,
  sendNow,
  setTimeScale,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const [Raid, Calm] = ['raid', 'calm'].map((name) => defineEvent(name))
/** At this rate a millisecond is a tick. */
const RATE = { tickRate: 1000 }

function ticksUntil({ world, run }, isOver) {
  const start = getTick(world)
  while (!isOver() && getTick(world) - start < 5000) run(1)
  return getTick(world) - start
}

test('a timer ends on the tick when the sum of the scales reaches its delay, however often they change', () => {
  const Egg = machineOf({ whole: { after: { 100: 'hatched' } }, hatched: {} })
  const property = fc.property(fc.array(fc.integer({ min: 0, max: 30 }), { minLength: 1 }), (tenths) => {
    const { world, spawn, run } = setUp(RATE)
    const eid = spawn(Egg)
    for (let tick = 0, sum = 0; sum < 1000; tick++) {
      expect(isIn(world, eid, Egg, 'whole')).toBe(true)
      const scale = tick < 300 ? tenths[tick % tenths.length] : 7
      setTimeScale(world, eid, scale / 10)
      sum += scale
      run(1)
    }
    expect(isIn(world, eid, Egg, 'hatched')).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test('a frozen entity gets its mail, and timers that it starts meanwhile wait for the thaw', () => {
  const game = setUp(RATE)
  const Guard = machineOf({ idle: { on: { raid: 'alert' } }, alert: { after: { 10: 'idle' } } })
  const eid = game.spawn(Guard)
  setTimeScale(game.world, eid, 0)
  send(game.world, eid, Raid, { delay: 5 })
  expect(ticksUntil(game, () => isIn(game.world, eid, Guard, 'alert'))).toBe(5)
  game.run(50)
  setTimeScale(game.world, eid, 0.5)
  expect(ticksUntil(game, () => isIn(game.world, eid, Guard, 'idle'))).toBe(20)
})

test('timers that haste brings to one tick go off in the order of their delays', () => {
  const { world, spawn, run, log } = setUp(RATE)
  const delays = { late: 9, early: 5 }
  const after = { late: { actions: () => log.push('late') }, early: { actions: () => log.push('early') } }
  setTimeScale(world, spawn(defineMachine({ id: 'two', after }, { delays })), 10)
  run(1)
  expect(log).toEqual(['early', 'late'])
})

test("a scale is checked, and is not left to the id's next owner", () => {
  const { world, spawn } = setUp()
  const Idle = listenerOf({})
  const eid = spawn(Idle)
  for (const scale of [-1, Number.NaN, Number.POSITIVE_INFINITY, '2']) {
    expect(() => setTimeScale(world, eid, scale)).toThrow(/scale must be a finite number from 0 up/)
  }
  setTimeScale(world, eid, 3)
  expect(getTimeScale(world, eid)).toBe(3)
  removeEntity(world, eid)
  expect(getTimeScale(world, spawn(Idle))).toBe(1)
})

function setUpWorker(back, history = 'deep') {
  const game = setUp(RATE)
  const digging = { resume: true, after: { 3: { actions: () => game.log.push('grunt') }, 10: 'resting' } }
  const Worker = machineOf({
    work: {
      initial: 'site',
      on: { raid: 'hiding' },
      states: {
        site: { initial: 'digging', states: { digging, resting: {} } },
        back: { type: 'history', history },
      },
    },
    hiding: { on: { calm: back } },
  })
  const eid = game.spawn(Worker)
  const interrupt = () => {
    sendNow(game.world, eid, Raid)
    game.run(30)
    sendNow(game.world, eid, Calm)
  }
  const finish = () => ticksUntil(game, () => isIn(game.world, eid, Worker, 'work.site.resting'))
  return { ...game, eid, Worker, interrupt, finish }
}

test.each([
  ['$previous', 'deep', 4, 1],
  ['work.back', 'deep', 4, 1],
  ['work.back', 'shallow', 10, 2],
  ['work', 'deep', 10, 2],
])('after a return by %s (%s), %i ticks are left', (back, history, left, grunts) => {
  const { run, interrupt, finish, log } = setUpWorker(back, history)
  for (const ticks of [4, 2]) {
    run(ticks)
    interrupt()
  }
  expect(finish()).toBe(left)
  expect(log.length).toBe(grunts)
})

test('the time left is kept in fractions of a tick, frozen or not', () => {
  const { world, eid, run, interrupt, finish } = setUpWorker('$previous')
  setTimeScale(world, eid, 0.25)
  for (let i = 0; i < 10; i++) {
    run(1)
    interrupt()
  }
  setTimeScale(world, eid, 0)
  interrupt()
  setTimeScale(world, eid, 0.25)
  expect(finish()).toBe(30)
})

test('any other entry starts the timers afresh', () => {
  const { world, eid, Worker, run, finish } = setUpWorker('$previous')
  run(6)
  sendNow(world, eid, Raid)
  goTo(world, eid, Worker, 'work.site.digging')
  expect(finish()).toBe(10)
})

test('the timer that ended a state starts again on a return, so the entity is not stuck', () => {
  const { spawn, run, log, world } = setUp(RATE)
  spawn(
    machineOf({
      work: { resume: true, after: { 5: 'rest' } },
      rest: { entry: () => log.push(getTick(world)), after: { 2: '$previous' } },
    }),
  )
  run(20)
  expect(log).toEqual([5, 12, 19])
})
