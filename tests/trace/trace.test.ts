import { removeEntity, type World } from 'bitecs'
import {
  cancel,
  countDeadLetters,
  defineEvent,
  defineMachine,
  describeEntry,
  getStates,
  getTrace,
  onTrace,
  onTransition,
  pendingMail,
  publish,
  send,
  sendNow,
  startTrace,
  stopTrace,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { stage } from './stage.ts'

const Noise = defineEvent('noise', { loudness: 'number', word: 'string' })
const Go = defineEvent('go')
const data = { loudness: 3, word: 'halt' }
const isLoud = (_: World, __: number, event: { data: object }) => (event.data as typeof data).loudness > 5
const Guard = defineMachine({
  id: 'guard',
  initial: 'patrol',
  states: {
    patrol: {
      on: {
        noise: [
          { target: 'attack', guard: isLoud, weight: 500 },
          { target: 'search', weight: 60 },
          { target: 'hide', weight: 40 },
        ],
      },
    },
    attack: {},
    search: { after: { 3000: 'patrol' }, on: { noise: { guard: isLoud, target: 'attack' } } },
    hide: { after: { 3000: 'patrol' }, on: { noise: { guard: isLoud, target: 'attack' } } },
  },
})

describe('the buffer', () => {
  test('holds the sender, the send tick, the refusals, and a roll that gives the state taken', () => {
    const { world, spawn, run } = stage()
    const thief = spawn()
    const guards = Array.from({ length: 40 }, () => spawn(Guard))
    run(2)
    for (const eid of guards) send(world, eid, Noise, { data, from: thief, delay: 300 })
    run(3)
    for (const eid of guards) {
      const entry = getTrace(world, eid)[1]
      expect(entry).toMatchObject({ tick: 5, from: 'patrol', message: { sender: thief, sentTick: 2, data } })
      expect(entry.refused).toEqual([
        { machine: 'guard', source: 'patrol', target: 'attack', guard: 'isLoud' },
      ])
      expect(entry.draws[0].weights.map(({ weight }) => weight)).toEqual([0, 60, 40])
      expect(getStates(world, eid, Guard)).toEqual([(entry.draws[0].roll ?? 1) < 0.6 ? 'search' : 'hide'])
    }
  })

  test('holds unhandled, cancelled and dead letters with their contents', () => {
    const { world, spawn, run } = stage()
    const guard = spawn(Guard)
    const doomed = spawn()
    sendNow(world, guard, Noise, { data })
    sendNow(world, guard, Noise, { data })
    cancel(world, send(world, guard, Go, { from: doomed }))
    send(world, doomed, Noise, { data, from: guard })
    removeEntity(world, doomed)
    const stranger = spawn(Guard)
    sendNow(world, 0, Go)
    run(1)
    const mail = getTrace(world).filter(({ kind }) => kind !== 'transition')
    expect(mail.map((entry) => describeEntry(world, entry))).toEqual([
      'Entity 1 had no transition at tick 0 for "noise" sent by the game (guard "isLoud" refused "attack").',
      '"go" sent by entity 2 (now gone) to entity 1 was cancelled at tick 0.',
      '"go" sent by the game to nobody was dropped at tick 0.',
      '"noise" sent by entity 1 at tick 0 to entity 2 (now gone) was dropped at tick 1.',
    ])
    expect(mail[3].message?.data).toEqual(data)
    expect(getTrace(world, stranger).map(({ event }) => event)).toEqual(['start'])
  })

  test('counts mail that a limit drops as dead', () => {
    const { world, spawn, run } = stage()
    const Echo = defineMachine({ id: 'echo', on: { go: { actions: (w, eid) => send(w, eid, Go) } } })
    send(world, spawn(Echo), Go)
    expect(() => run(1)).toThrow('undelayed sends')
    expect(getTrace(world).filter(({ kind }) => kind === 'dead')).toHaveLength(countDeadLetters(world))
    expect(countDeadLetters(world)).toBe(1)
  })

  test('keeps only the chosen entities, and not whoever takes their ids', () => {
    const { world, spawn, run } = stage(false)
    const [first, second] = [spawn(Guard), spawn(Guard)]
    startTrace(world, { entities: [second] })
    publish(world, Noise, { data, from: first })
    run(1)
    removeEntity(world, second)
    sendNow(world, spawn(Guard), Noise, { data })
    expect(getTrace(world)).toMatchObject([{ entity: second, message: { sender: first, sentTick: 0 } }])
  })

  test('keeps the newest entries when it is full or shrunk, and none once stopped', () => {
    const { world, spawn } = stage()
    startTrace(world, { capacity: 5 })
    for (let i = 0; i < 12; i++) spawn(Guard)
    expect(getTrace(world).map(({ entity }) => entity)).toEqual([8, 9, 10, 11, 12])
    startTrace(world, { capacity: 2 })
    spawn(Guard)
    expect(getTrace(world).map(({ entity }) => entity)).toEqual([12, 13])
    stopTrace(world)
    spawn(Guard)
    expect(getTrace(world)).toEqual([])
  })

  test.each([
    [{ capacity: 0 }, 'capacity must be'],
    [{ capacity: 1.5 }, 'capacity must be'],
    [{ entities: 3 }, 'entities must be a list'],
    [{ entities: [3] }, 'entity 3 does not exist'],
    [{ size: 3 }, '"size" is not an option'],
    [[1], 'options must be an object'],
  ])('refuses %j', (options, message) => {
    expect(() => startTrace(stage(false).world, options as never)).toThrow(message)
  })
})

describe('listeners', () => {
  const Walker = defineMachine({
    id: 'walker',
    initial: 'idle',
    states: {
      idle: { on: { go: 'busy', noise: { actions: () => {} } } },
      busy: {
        type: 'parallel',
        after: { 200: 'idle' },
        states: {
          legs: { initial: 'walk', states: { walk: { on: { go: 'run' } }, run: {} } },
          arms: { initial: 'low', states: { low: { on: { go: 'high' } }, high: {} } },
        },
      },
    },
  })

  test('hear dotted paths, once the states have changed, until they stop', () => {
    const { world, spawn, run } = stage(false)
    const heard: string[] = []
    const stop = onTransition(world, (w, { entity, machine, from, to, event }) => {
      heard.push(`${entity} ${machine} ${from}>${to} ${event}: ${getStates(w, entity, Walker)}`)
    })
    const eid = spawn(Walker)
    sendNow(world, eid, Noise, { data })
    sendNow(world, eid, Go)
    sendNow(world, eid, Go)
    run(2)
    stop()
    sendNow(world, eid, Go)
    expect(heard).toEqual([
      '1 walker >idle start: idle',
      '1 walker idle>busy go: busy.legs.walk,busy.arms.low',
      '1 walker busy.legs.walk>busy.legs.run go: busy.legs.run,busy.arms.high',
      '1 walker busy.arms.low>busy.arms.high go: busy.legs.run,busy.arms.high',
      '1 walker busy>idle after 200: idle',
    ])
  })

  test('that throw stop nothing, and are reported', () => {
    const { world, spawn, run } = stage(false)
    const walkers = [spawn(Walker), spawn(Walker)]
    const kinds: string[] = []
    onTransition(world, () => {
      throw new Error('oops')
    })
    onTrace(world, (_, { kind }) => kinds.push(kind))
    publish(world, Go)
    expect(() => run(1)).toThrow('A trace listener, on "go" of entity 1, threw: oops')
    expect(kinds).toEqual(['published', 'transition', 'transition'])
    expect(getStates(world, walkers[1], Walker)).toHaveLength(2)
    expect(() => onTrace(world, 3 as never)).toThrow('must be a function')
  })

  test('can start and stop inside a hook', () => {
    const { world, spawn, run } = stage(false)
    const heard: number[] = []
    let stop = () => {}
    const entry = () => {
      stop()
      stop = onTransition(world, (_, { entity }) => heard.push(entity))
    }
    const Toggle = defineMachine({
      id: 'toggle',
      initial: 'a',
      states: { a: { on: { go: 'b' } }, b: { entry } },
    })
    for (let i = 0; i < 3; i++) send(world, spawn(Toggle), Go)
    run(1)
    expect(heard).toEqual([2, 3])
  })
})

test('pendingMail lists mail and timers in the order of delivery, with no trace', () => {
  const { world, spawn, run } = stage(false)
  const [guard, doomed] = [spawn(Guard), spawn()]
  sendNow(world, guard, Noise, { data })
  run(1)
  const handle = send(world, guard, Noise, { data, from: doomed, delay: 200 })
  publish(world, Go, { delay: 200, priority: 1 })
  send(world, doomed, Go)
  expect(pendingMail(world, guard)[0]).toMatchObject({ sender: doomed, handle, data, timer: null })
  removeEntity(world, doomed)
  expect(pendingMail(world, spawn())).toEqual([])
  expect(
    pendingMail(world).map((mail) => [mail.how, mail.event, mail.sender, mail.receiver, mail.dueTick]),
  ).toEqual([
    ['send', 'go', 0, 0, 1],
    ['publish', 'go', 0, 0, 3],
    ['send', 'noise', 0, guard, 3],
    ['after', 'after 3000', 0, guard, 30],
  ])
  expect(pendingMail(world, guard)[1].timer).toEqual({
    machine: 'guard',
    state: getStates(world, guard, Guard)[0],
  })
})
