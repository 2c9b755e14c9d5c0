import { addComponent, addEntity, createRelation, removeEntity } from 'bitecs'
import {
  cancel,
  countDeadLetters,
  defineEvent,
  despawn,
  EventQueueSystem,
  entitiesIn,
  getTick,
  publish,
  raise,
  send,
  sendNow,
  subscribe,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const Ping = defineEvent('ping')
const Note = defineEvent('note', { n: 'number' })
const Hit = defineEvent('hit', { by: 'entity', id: 'number', hard: 'boolean', weapon: 'string' })

function inbox(options) {
  const game = setUp(options)
  const Inbox = listenerOf({
    ping: (world, eid) => game.log.push(`${eid}@${getTick(world)}`),
    note: (_, __, event) => game.log.push(event.data.n),
    hit: (_, __, event) => game.log.push({ from: event.from, ...event.data }),
  })
  return { ...game, Inbox }
}

describe('send', () => {
  test.each([[[1, 5]], [[5, 1]]])('delays of %j ticks each arrive once, on their tick', (delays) => {
    const { world, spawn, run, heard, Inbox } = inbox({ tickRate: 1000 })
    const eid = spawn(Inbox)
    for (const delay of delays) send(world, eid, Ping, { delay })
    run(20)
    expect(heard()).toBe('1@1 1@5')
  })

  test('the order is due tick, then priority, then send order, with undelayed mail due at the next run', () => {
    const { world, spawn, run, heard, Inbox } = inbox({ tickRate: 1000 })
    const eid = spawn(Inbox)
    const sends = [
      { delay: 2, priority: 9 },
      { delay: 1 },
      {},
      { delay: 1, priority: 1 },
      { priority: -1 },
      { delay: 1 },
    ]
    for (const [n, options] of sends.entries()) send(world, eid, Note, { data: { n }, ...options })
    expect(heard()).toBe('')
    run(2)
    expect(heard()).toBe('3 1 2 5 4 0')
  })

  test('an event sent during a run takes its place in that run', () => {
    const { world, spawn, heard, Inbox } = inbox()
    const eid = spawn(Inbox)
    const note = (n, priority) => send(world, eid, Note, { data: { n }, priority })
    send(world, spawn(listenerOf({ ping: [() => note(1, 0), () => note(2, 5)] }, 'relay')), Ping)
    note(3, 0)
    EventQueueSystem(world)
    expect(heard()).toBe('2 3 1')
  })

  test('guard and entry read the data as it was sent', () => {
    const { world, spawn, run, log } = setUp()
    const read = (_, __, event) => log.push(event.data.n)
    const eid = spawn(machineOf({ a: { on: { note: { target: 'b', guard: read } } }, b: { entry: read } }))
    const data = { n: 0.1 }
    send(world, eid, Note, { data })
    data.n = 2
    run(1)
    expect(log).toEqual([0.1, 0.1])
  })

  test('a nested delivery of the same event leaves the outer one as it was', () => {
    const { world, spawn, log, Inbox } = inbox()
    const inner = spawn(Inbox)
    const relay = (_, __, event) => {
      sendNow(world, inner, Note, { data: { n: 2 } })
      log.push(event.data.n)
    }
    sendNow(world, spawn(listenerOf({ note: relay }, 'relay')), Note, { data: { n: 1 } })
    expect(log).toEqual([2, 1])
  })

  test('events match by name, and one name has one set of fields', () => {
    const { world, spawn, run, heard, Inbox } = inbox()
    const eid = spawn(Inbox)
    send(world, eid, Note, { data: { n: 1 } })
    send(world, eid, defineEvent('note', { n: 'number' }), { data: { n: 2 } })
    expect(() => send(world, eid, defineEvent('note'))).toThrow(/"note" is used with two sets of fields/)
    run(1)
    expect(heard()).toBe('1 2')
  })

  test('cancel withdraws an event once, and never a timer', () => {
    const { world, spawn, run, heard, Inbox, play } = inbox()
    const Timed = machineOf({ a: { after: { 10: 'b' } }, b: {} })
    const eid = spawn(Inbox, Timed)
    const [first, second] = [1, 2].map((n) => send(world, eid, Note, { data: { n } }))
    expect([cancel(world, first), cancel(world, first), cancel(world, first - 1)]).toEqual([
      true,
      false,
      false,
    ])
    run(1)
    expect([heard(), cancel(world, second), play(eid, Timed)]).toEqual(['2', false, 'b'])
  })
})

describe('death', () => {
  test('mail for a removed entity does not reach the one that took its id', () => {
    const { world, spawn, run, heard, Inbox } = inbox({ tickRate: 1000 })
    const first = spawn(Inbox)
    send(world, first, Ping, { delay: 10 })
    run(5)
    removeEntity(world, first)
    expect(spawn(Inbox)).toBe(first)
    run(10)
    expect([heard(), countDeadLetters(world)]).toEqual(['', 1])
  })

  test('mail from a removed entity arrives, and only a number field still names it', () => {
    const { world, spawn, run, log, Inbox } = inbox()
    const [eid, shooter] = [spawn(Inbox), addEntity(world)]
    send(world, eid, Hit, { from: shooter, data: { by: shooter, id: shooter, hard: true, weapon: '弓' } })
    removeEntity(world, shooter)
    addEntity(world)
    run(1)
    expect(log).toEqual([{ from: 0, by: 0, id: shooter, hard: true, weapon: '弓' }])
  })

  test('a sender removed in the middle of a delivery reads 0 from then on, so the reply is safe', () => {
    const { world, spawn, run } = setUp()
    const reply = (_, __, event) => send(world, event.from, Ping)
    const eid = spawn(listenerOf({ hit: [(_, __, event) => despawn(world, event.data.by), reply] }))
    const shooter = addEntity(world)
    send(world, eid, Hit, { from: shooter, data: { by: shooter, id: 0, hard: false, weapon: '' } })
    run(1)
    expect(countDeadLetters(world)).toBe(1)
  })
})

describe('publish', () => {
  test('22 players who all leave their state on one goal each get it once, in ascending order', () => {
    const { world, spawn, run, log } = setUp()
    const Player = machineOf({
      playing: { on: { ping: 'cheering' } },
      cheering: { entry: (_, eid) => log.push(eid) },
    })
    const players = Array.from({ length: 22 }, () => spawn(Player))
    subscribe(world, Ping, () => log.push('host'))
    publish(world, Ping)
    run(3)
    expect(log).toEqual([...players, 'host'])
  })

  test('the listeners are fixed when delivery starts', () => {
    const { world, spawn, run, log } = setUp()
    const Wake = defineEvent('wake')
    const onPing = (_, eid) => {
      log.push(eid)
      if (eid !== 1) return
      sendNow(world, 2, Wake)
      removeEntity(world, 3)
      sendNow(world, spawn(Sleeper), Wake)
    }
    const Sleeper = machineOf({
      asleep: { on: { wake: 'awake' } },
      awake: { on: { ping: { actions: onPing } } },
    })
    for (let i = 0; i < 4; i++) spawn(Sleeper)
    publish(world, Ping, { delay: 100 })
    for (const eid of [4, 3, 1]) sendNow(world, eid, Wake)
    run(10)
    expect(log).toEqual([1, 4])
    expect([...entitiesIn(world, Sleeper, 'awake')]).toEqual([1, 2, 3, 4])
  })

  test('a subscriber hears only published events, until it unsubscribes', () => {
    const { world, spawn, run, log } = setUp()
    const stop = subscribe(world, Note, (_, event) => log.push(event.data.n))
    send(world, spawn(), Note, { data: { n: 1 } })
    publish(world, Note, { data: { n: 2 } })
    run(1)
    stop()
    publish(world, Note, { data: { n: 3 } })
    run(1)
    expect(log).toEqual([2])
  })
})

describe('via', () => {
  function ranks(taker) {
    const game = setUp()
    const guard = (_, eid) => game.log.push(eid) && eid === taker
    const Rank = machineOf({ a: { on: { ping: { guard } } } })
    for (let i = 0; i < 4; i++) game.spawn(Rank)
    return game
  }

  test('follows a relation until a transition takes the event, skipping the removed', () => {
    const { world, run, heard } = ranks(3)
    const ReportsTo = createRelation()
    for (const eid of [1, 2, 3]) addComponent(world, eid, ReportsTo(eid + 1))
    send(world, 1, Ping, { via: ReportsTo })
    removeEntity(world, 2)
    run(1)
    expect([heard(), countDeadLetters(world)]).toEqual(['1 3', 0])
  })

  test('each entity sees the event once in a cycle', () => {
    const { world, heard } = ranks(0)
    expect(sendNow(world, 1, Ping, { via: (_, eid) => (eid === 4 ? 2 : eid + 1) })).toBe(false)
    expect(heard()).toBe('1 2 3 4')
  })

  test('a long cycle ends too', () => {
    const { world, spawn, log } = ranks(0)
    while (spawn() < 200);
    sendNow(world, 1, Ping, { via: (_, eid) => (eid === 200 ? 2 : eid + 1) })
    expect(log).toEqual([1, 2, 3, 4])
  })
})

describe('sendNow and raise', () => {
  test('an event raised on entry is handled by the new state, after the entry and before queued mail', () => {
    const { world, spawn, run, say, heard } = setUp()
    const eid = spawn(
      machineOf({
        a: { on: { ping: 'b' } },
        b: { entry: [(_, eid) => raise(world, eid, Note, { n: 1 }), say('entered')], on: { note: 'c' } },
        c: { entry: say('c'), on: { ping: { actions: say('mail') } } },
      }),
    )
    send(world, eid, Ping)
    send(world, eid, Ping)
    run(1)
    expect(heard()).toBe('entered c mail')
  })

  test('sendNow to an entity in mid-transition returns false and runs right after', () => {
    const { world, spawn, log, say } = setUp()
    const again = (_, eid) => log.push(sendNow(world, eid, Ping))
    const eid = spawn(
      machineOf({ a: { on: { ping: 'b' } }, b: { entry: again, on: { ping: 'c' } }, c: { entry: say('c') } }),
    )
    expect(sendNow(world, eid, Ping)).toBe(true)
    expect(log).toEqual([false, 'c'])
    expect(sendNow(world, eid, Ping)).toBe(false)
  })

  test('an event reaches each machine in order of their ids, before anything they raise', () => {
    const { world, spawn, say, heard } = setUp()
    const note = (_, eid) => raise(world, eid, Note, { n: 0 })
    const Late = listenerOf({ ping: say('b:ping'), note: say('b:note') }, 'b')
    const Early = listenerOf({ ping: [say('a:ping'), note], note: say('a:note') }, 'a')
    sendNow(world, spawn(Late, Early), Ping)
    expect(heard()).toBe('a:ping b:ping a:note b:note')
  })
})
