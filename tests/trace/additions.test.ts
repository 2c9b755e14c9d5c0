import type { World } from 'bitecs'
import {
  addMachine,
  defineEvent,
  defineMachine,
  describeEntry,
  explain,
  getTrace,
  pendingMail,
  publish,
  removeMachine,
  restore,
  sendNow,
  setTimeScale,
  snapshot,
  startTrace,
} from 'bitstate'
import { layoutMachine } from 'bitstate/inspector'
import { describe, expect, test } from 'vitest'
import { chainOf, stage } from './stage.ts'

const Go = defineEvent('go')
const Raid = defineEvent('raid')
const Move = defineEvent('move', { to: 'number' })

const Knight = defineMachine({
  id: 'knight',
  initial: 'attack',
  states: {
    attack: { defer: ['move'], on: { go: 'idle' } },
    idle: { on: { move: { target: 'idle', reenter: true } } },
  },
})
/** Tells entity 1 to move to its own id. */
const Captain = defineMachine({
  id: 'captain',
  initial: 'a',
  states: { a: { on: { go: 'b' } }, b: { entry: (w, eid) => sendNow(w, 1, Move, { data: { to: eid } }) } },
})
/** Each move that was taken, as its data and the sender that the trace gives. */
const movesOf = (world: World) =>
  getTrace(world, 1).flatMap(({ kind, message }) =>
    kind === 'transition' && message?.event === 'move' ? [[message.data.to, message.sender]] : [],
  )

describe('a deferred event', () => {
  test('is traced as it waits, and leads back to its sender when it is taken', () => {
    const { world, spawn, run } = stage()
    const [knight, captain] = [spawn(Knight), spawn(Captain)]
    run(2)
    sendNow(world, captain, Go)
    expect(describeEntry(world, getTrace(world, knight)[1])).toBe(
      'Entity 1 was in "attack" at tick 2, and deferred "move" sent by entity 2.',
    )
    expect(pendingMail(world)).toMatchObject([
      { how: 'deferred', receiver: knight, data: { to: 2 }, dueTick: Infinity },
    ])
    run(5)
    sendNow(world, knight, Go)
    const why = explain(world, knight)
    expect(why.steps[0].text).toContain(
      'at tick 7, on "move" sent by entity 2 at tick 2 and deferred by "attack" at tick 2.',
    )
    expect(chainOf(why)[1]).toBe('hook 2 a>b go')
    expect(pendingMail(world)).toEqual([])
  })

  test('never gets the sender of another: one from before the trace, or one that a removed machine dropped', () => {
    const { world, spawn } = stage(false)
    const knight = spawn(Knight)
    sendNow(world, spawn(Captain), Go)
    startTrace(world)
    sendNow(world, spawn(Captain), Go)
    sendNow(world, knight, Go)
    for (let i = 0; i < 2; i++) {
      removeMachine(world, knight, Knight)
      addMachine(world, knight, Knight)
      sendNow(world, spawn(Captain), Go)
    }
    sendNow(world, knight, Go)
    expect(movesOf(world)).toEqual([
      [2, 0],
      [3, 3],
      [5, 5],
    ])
  })

  test('keeps its sender across a rollback', () => {
    const { world, spawn } = stage()
    const knight = spawn(Knight)
    for (let i = 0; i < 2; i++) sendNow(world, spawn(Captain), Go)
    const bytes = snapshot(world)
    sendNow(world, knight, Go)
    restore(world, bytes)
    sendNow(world, knight, Go)
    expect(movesOf(world)).toEqual([
      [2, 2],
      [3, 3],
    ])
  })

  test('counts as taken when it was published', () => {
    const { world, spawn, run } = stage()
    spawn(Knight)
    publish(world, Move, { data: { to: 1 } })
    run(1)
    expect(getTrace(world).slice(1)).toMatchObject([{ kind: 'published', taken: true }, { kind: 'deferred' }])
  })
})

describe('time', () => {
  const Worker = defineMachine({
    id: 'worker',
    initial: 'work',
    states: {
      work: { resume: true, after: { 1000: 'rest' }, on: { raid: 'hide' } },
      hide: { on: { go: '$previous' } },
      rest: {},
    },
  })

  test('a timer that was resumed says how much it had left', () => {
    const { world, spawn, run } = stage()
    const worker = spawn(Worker)
    run(4)
    sendNow(world, worker, Raid)
    run(20)
    sendNow(world, worker, Go)
    run(6)
    const [rested, returned] = explain(world, worker).steps
    expect(rested.text).toContain('to "rest" of "worker" at tick 30')
    expect(returned.text).toContain('("after 1000" of "work" resumed with 6 ticks left)')
  })

  test('a timer that was late names the time scales, and a frozen one is still pending', () => {
    const { world, spawn, run } = stage()
    const worker = spawn(Worker)
    setTimeScale(world, spawn(), 9)
    run(4)
    setTimeScale(world, worker, 0)
    expect(describeEntry(world, getTrace(world, worker)[1])).toBe(
      'The time scale of entity 1 went from 1 to 0 at tick 4.',
    )
    expect(pendingMail(world)).toMatchObject([{ event: 'after 1000', receiver: worker, dueTick: Infinity }])
    run(10)
    setTimeScale(world, worker, 2)
    run(3)
    expect(explain(world, worker).steps[0].text).toMatch(
      /at tick 17, .* Its time scale was 0 from tick 4, then 2 from tick 14\.$/,
    )
  })
})

const GoTo = defineMachine(
  {
    id: 'goTo',
    context: { steps: 0 },
    initial: 'walk',
    states: { walk: { every: 200, always: { guard: 'isThere', target: 'there' } }, there: { type: 'final' } },
  },
  { guards: { isThere: (_, __, { context }) => ++context.steps === 3 } },
)
const Hauler = defineMachine({
  id: 'hauler',
  context: { load: 'wood', path: [] },
  initial: 'fetch',
  states: {
    fetch: { use: GoTo, defer: ['move', 'raid'], onDone: 'choose' },
    choose: {
      resume: true,
      after: {
        500: [
          { target: 'fetch', score: 2 },
          { target: 'choose', score: 1 },
        ],
      },
    },
  },
})

test('an entry holds the context as it was, and paths go through a used machine', () => {
  const { world, spawn, run } = stage()
  const hauler = spawn(Hauler)
  run(7)
  expect(getTrace(world, hauler)).toMatchObject([
    { to: 'fetch.walk', context: { load: 'wood', steps: 0 } },
    { to: 'fetch.there', context: { load: 'wood', steps: 3 }, passed: { guard: 'isThere' } },
    { to: 'choose', event: 'done' },
  ])
})

test('a diagram notes what each state has besides transitions, inside its box', async () => {
  const { boxes, labels } = await layoutMachine(Hauler)
  expect(Object.fromEntries(boxes.map(({ path, notes }) => [path, notes]))).toEqual({
    '': ['context load, path, steps'],
    fetch: ['use goTo', 'defer move, raid'],
    'fetch.walk': ['every 200'],
    'fetch.there': [],
    choose: ['resume'],
  })
  expect(labels.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['after 500 score 2', '↻ after 500 score 1']),
  )
  const [fetch, walk] = boxes.slice(1)
  expect(walk.y - fetch.y, 'room for the title and two notes').toBeGreaterThanOrEqual(26 + 2 * 14)
})
