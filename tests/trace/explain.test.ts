import { addComponent, removeEntity, type World } from 'bitecs'
import {
  addMachine,
  defineEvent,
  defineMachine,
  despawn,
  explain,
  getTrace,
  goTo,
  publish,
  raise,
  StateSystem,
  send,
  sendNow,
  startTrace,
  subscribe,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { chainOf, stage } from './stage.ts'

const Go = defineEvent('go')
const Ping = defineEvent('ping')
const Lamp = defineMachine({
  id: 'lamp',
  initial: 'off',
  states: { off: { on: { ping: 'on' } }, on: { on: { go: 'off' } } },
})

/** A machine that does something on entering `b`, which `go` leads to. */
const doing = (b: object, id = 'actor') =>
  defineMachine({ id, initial: 'a', states: { a: { on: { go: 'b' } }, b, c: {} } })

describe('explain follows', () => {
  test('a delayed event to its sender, after a long wait, in plain sentences', () => {
    const { world, spawn, run } = stage()
    const lamp = spawn(Lamp)
    const actor = spawn(doing({ entry: (w: World) => send(w, lamp, Ping, { delay: 500_000 }) }))
    send(world, actor, Go)
    run(6000)
    const why = explain(world, lamp, { nameOf: (_, eid) => (eid === lamp ? 'the lamp' : undefined) })
    expect(why.complete).toBe(true)
    expect(String(why).split('\n')).toEqual([
      'The lamp went from "off" to "on" at tick 5001, on "ping" sent by entity 2 at tick 1.',
      'That came about because entity 2 went from "a" to "b" of "actor" at tick 1, on "go" sent by the game at tick 0.',
      'It was in that state because entity 2 started "actor" in "a" at tick 0.',
    ])
    expect(JSON.parse(JSON.stringify(why)).steps[0].entry.message).toMatchObject({
      sender: actor,
      sentTick: 1,
    })
  })

  test('a timer to the entry of its own state, past later moves inside that state', () => {
    const { world, spawn, run } = stage()
    const eid = spawn(
      doing({ after: { 1000: 'c' }, initial: 'x', states: { x: { on: { ping: 'y' } }, y: {} } }),
    )
    sendNow(world, eid, Go)
    sendNow(world, eid, Ping)
    run(10)
    expect(chainOf(explain(world, eid)).slice(0, 2)).toEqual(['1 b.y>c after 1000', 'timer 1 a>b.x go'])
    expect(explain(world, eid).steps[0].entry.message?.sentTick).toBe(0)
  })

  test('an event from outside to the newest entry at or inside the state that took it', () => {
    const { world, spawn } = stage()
    const eid = spawn(doing({ on: { go: 'c', ping: '.x' }, initial: 'x', states: { x: {} } }))
    for (const event of [Go, Ping, Go]) sendNow(world, eid, event)
    expect(chainOf(explain(world, eid))).toEqual([
      '1 b.x>c go',
      'state 1 b.x>b.x ping',
      'state 1 a>b.x go',
      'state 1 >a start',
    ])
  })

  test.each(['update', 'updateAll'])('an event sent by %s to the entry of that state', (kind) => {
    const { world, spawn, run } = stage()
    const lamp = spawn(Lamp)
    let now = false
    const update = (w: World, eid: number) =>
      now && eid === 3 && send(w, lamp, Ping, { from: eid, delay: 300 })
    const updateAll = (w: World, eids: Uint32Array) => {
      for (const eid of eids) update(w, eid)
    }
    const Actor = doing({ [kind]: kind === 'update' ? update : updateAll, on: { go: 'c' } })
    const actors = [spawn(Actor), spawn(Actor)]
    for (const eid of actors) sendNow(world, eid, Go)
    run(50)
    now = true
    run(1)
    for (const eid of actors) sendNow(world, eid, Go)
    run(3)
    expect(chainOf(explain(world, lamp))).toEqual(['1 off>on ping', 'update 3 a>b go', 'state 3 >a start'])
  })

  test('raises, always, done and goTo', () => {
    const { world, spawn } = stage()
    const Chain = defineMachine({
      id: 'chain',
      initial: 'a',
      states: {
        a: { on: { go: 'b' } },
        b: { entry: (w, eid) => raise(w, eid, Ping), on: { ping: 'c' } },
        c: { always: 'd' },
        d: { initial: 'end', states: { end: { type: 'final' } }, onDone: 'e' },
        e: { entry: (w, eid): void => goTo(w, eid, Chain, 'f') },
        f: {},
      },
    })
    const eid = spawn(Chain)
    sendNow(world, eid, Go)
    expect(chainOf(explain(world, eid))).toEqual([
      '1 e>f goTo',
      'hook 1 d.end>e done',
      'hook 1 c>d.end always',
      'always 1 b>c ping',
      'hook 1 a>b go',
      'state 1 >a start',
    ])
    expect(getTrace(world).every(({ kind }) => kind === 'transition')).toBe(true)
  })

  test('a polled always to the entry of its state, and not to a refusal of earlier ticks', () => {
    const { world, spawn, run } = stage()
    let ready = false
    const never = () => false
    const eid = spawn(
      doing({
        always: [
          { guard: never, target: 'a' },
          { guard: () => ready, target: 'c' },
        ],
      }),
    )
    sendNow(world, eid, Go)
    run(40)
    ready = true
    run(1)
    const why = explain(world, eid)
    expect(chainOf(why).slice(0, 2)).toEqual(['1 b>c always', 'state 1 a>b go'])
    expect(why.steps[0].entry.refused).toEqual([
      { machine: 'actor', source: 'b', target: 'a', guard: 'never' },
    ])
  })

  test('a published event to each listener, and through a subscriber', () => {
    const { world, spawn, run } = stage()
    const Noisy = defineMachine({
      id: 'noisy',
      initial: 'a',
      states: { a: { on: { ping: 'b' } }, b: { entry: (w, eid) => raise(w, eid, defineEvent('aside')) } },
    })
    spawn(Noisy)
    const lamp = spawn(Lamp)
    const actor = spawn(doing({ entry: (w: World) => publish(w, Ping) }))
    const late = spawn(doing({}, 'late'))
    subscribe(world, Ping, () => send(world, late, Go))
    sendNow(world, actor, Go)
    run(1)
    expect(chainOf(explain(world, lamp)).slice(0, 2)).toEqual(['2 off>on ping', 'hook 3 a>b go'])
    expect(chainOf(explain(world, late)).slice(0, 3)).toEqual([
      '4 a>b go',
      'hook 0 published ping',
      'hook 3 a>b go',
    ])
  })

  test.each([send, sendNow])('a chain of responsibility (%#), even to a member in mid-transition', (post) => {
    const { world, spawn, run } = stage()
    const deaf = spawn()
    const entry = (w: World, eid: number) => post(w, deaf, Ping, { via: (_, at) => (at === deaf ? eid : 0) })
    const actor = spawn(doing({ entry, on: { ping: 'c' } }))
    sendNow(world, actor, Go)
    run(1)
    const why = explain(world, actor)
    expect(chainOf(why).slice(0, 2)).toEqual(['2 b>c ping', 'hook 2 a>b go'])
    expect(why.steps[0].text).toContain('passed on from entity 1')
  })

  test('the one region whose entry sent it, and a start to the hook that spawned it', () => {
    const { world, spawn } = stage()
    const region = (entry?: () => void) => ({
      initial: 'a',
      states: { a: { on: { go: 'b' } }, b: { entry } },
    })
    const child = spawn()
    const states = { one: region(), two: region(() => addMachine(world, child, Lamp)), three: region() }
    sendNow(world, spawn(defineMachine({ id: 'regions', type: 'parallel', states })), Go)
    expect(chainOf(explain(world, child)).slice(0, 2)).toEqual(['1 >off start', 'hook 2 two.a>two.b go'])
  })
})

describe('explain never confuses two entities with one id', () => {
  test('as the subject', () => {
    const { world, spawn } = stage()
    const first = spawn(Lamp)
    sendNow(world, first, Ping)
    despawn(world, first)
    expect(explain(world, first).steps[0].text).toMatch(/^Entity 1 \(now gone\) went from "off" to "on"/)
    expect(spawn()).toBe(first)
    expect(String(explain(world, first))).toBe('The trace holds no such change of entity 1.')
    expect(getTrace(world, first)).toEqual([])
  })

  test('as the sender', () => {
    const { world, spawn, run } = stage()
    const lamp = spawn(Lamp)
    const update = (w: World, eid: number) => {
      send(w, lamp, Ping, { from: eid, delay: 500 })
      removeEntity(w, eid)
    }
    const Actor = doing({ update })
    sendNow(world, spawn(Actor), Go)
    run(1)
    const stranger = spawn(Actor)
    run(4)
    sendNow(world, stranger, Go)
    run(1)
    spawn()
    const why = explain(world, lamp, { nameOf: (_, eid) => (eid === lamp ? 'the lamp' : 'a stranger') })
    expect(why.steps.map(({ entry }) => entry.tick)).toEqual([6, 0, 0])
    expect(String(why)).not.toContain('stranger')
  })
})

describe('explain says where the trace ends', () => {
  test('at the edge of the buffer', () => {
    const { world, spawn } = stage()
    startTrace(world, { capacity: 3 })
    const lamp = spawn(Lamp)
    for (let i = 0; i < 9; i++) sendNow(world, lamp, i % 2 === 0 ? Ping : Go)
    const why = explain(world, lamp)
    expect([why.steps.length, why.complete]).toEqual([3, false])
    expect(String(why)).toMatch(/does not reach further back\.$/)
  })

  test('at a visit that was not traced, though an older one was', () => {
    const { world, spawn, run } = stage()
    const lamp = spawn(Lamp)
    sendNow(world, lamp, Ping)
    startTrace(world, { entities: [] })
    run(1)
    for (const event of [Go, Ping]) sendNow(world, lamp, event)
    startTrace(world)
    expect(explain(world, lamp, { machine: Lamp, state: 'on' }).steps).toEqual([])
  })

  test('at a start through bitecs, which no update caused', () => {
    const { world, spawn, run } = stage()
    const eid = spawn(defineMachine({ id: 'busy', update: () => {} }))
    spawn(Lamp)
    run(1)
    addComponent(world, eid, Lamp)
    StateSystem(world)
    expect(chainOf(explain(world, eid))).toEqual(['1 >off start'])
  })

  test('at mail that was sent before it began', () => {
    const { world, spawn, run } = stage(false)
    const lamp = spawn(Lamp)
    send(world, lamp, Ping)
    startTrace(world)
    run(1)
    expect(String(explain(world, lamp))).toContain('"ping" sent before the trace began')
    expect(explain(world, lamp).complete).toBe(false)
  })
})

test('explain begins at a machine, a state or an entry, and refuses bad arguments by name', () => {
  const { world, spawn } = stage()
  const Actor = doing({ initial: 'x', states: { x: { on: { ping: 'y' } }, y: {} } })
  const eid = spawn(Actor, Lamp)
  for (const event of [Go, Ping]) sendNow(world, eid, event)
  expect(chainOf(explain(world, eid))[0]).toBe('1 off>on ping')
  expect(chainOf(explain(world, eid, { machine: Actor }))[0]).toBe('1 b.x>b.y ping')
  expect(chainOf(explain(world, eid, { machine: Actor, state: 'b' }))[0]).toBe('1 a>b.x go')
  expect(chainOf(explain(world, eid, { entry: getTrace(world)[0] }))).toEqual(['1 >a start'])
  expect(() => explain(stage(false).world, 1)).toThrow('Call startTrace')
  expect(() => explain(world, eid, { machine: Lamp, state: 'of' as 'off' })).toThrow('has no state "of"')
  expect(() => explain(world, eid, { state: 'off' })).toThrow('needs the machine')
  expect(() => explain(world, eid, Lamp as never)).toThrow('is not an option')
  expect(() => explain(world, Number.NaN)).toThrow('expected an entity id')
})
