import { removeEntity } from 'bitecs'
import {
  addMachine,
  advance,
  BitstateError,
  cancel,
  countDeadLetters,
  defineEvent,
  getTick,
  goTo,
  isIn,
  publish,
  raise,
  random,
  send,
  sendNow,
  step,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { listenerOf, machineOf, setUp } from './support.ts'

const Go = defineEvent('go')
const Hit = defineEvent('hit', { damage: 'number', by: 'entity' })
const boom = new Error('boom')
const explode = () => {
  throw boom
}

function thrownBy(call) {
  try {
    call()
  } catch (error) {
    return error
  }
}

function collecting() {
  const errors = []
  return { errors, ...setUp({ onError: (error) => errors.push(error.message) }) }
}

describe('a bad argument throws before anything changes', () => {
  const M = machineOf({ a: { on: { '*': 'b' } }, b: {} })
  test.each([
    [/entity 2 does not exist/, (world) => send(world, 2, Go)],
    [/expected an entity id, but got "1"/, (world) => send(world, '1', Go)],
    [/expected an entity id, but got undefined/, (world) => isIn(world, undefined, M, 'a')],
    [/from: entity 2 does not exist/, (world) => send(world, 1, Go, { from: 2 })],
    [/defineEvent/, (world) => send(world, 1, 'go')],
    [/options must be an object/, (world) => send(world, 1, Go, 500)],
    [/delay .* NaN/, (world) => send(world, 1, Go, { delay: Number.NaN })],
    [/delay .* -1/, (world) => publish(world, Go, { delay: -1 })],
    [/priority must be an integer/, (world) => send(world, 1, Go, { priority: 0.5 })],
    [/data.by must be an entity, but is missing/, (world) => send(world, 1, Hit)],
    [/data.damage must be a number, but is "3"/, (world) => raise(world, 1, Hit, { damage: '3', by: 0 })],
    [/data.by: entity 2 does not exist/, (world) => sendNow(world, 1, Hit, { data: { damage: 3, by: 2 } })],
    [/via threw: boom/, (world) => send(world, 1, Go, { via: explode })],
    [/no delay/, (world) => sendNow(world, 1, Go, { delay: 5 })],
    [/no state "c". Its paths: "a", "b"/, (world) => goTo(world, 1, M, 'c')],
    [/another machine with the id "m"/, (world) => addMachine(world, 1, machineOf({ z: {} }))],
    [/defineMachine/, (world) => addMachine(world, 1, M.config)],
    [/expected a handle/, (world) => cancel(world, undefined)],
    [/entity 2 does not exist/, (world) => random(world, 2)],
    [/"sclae" is not an option/, (world) => advance(world, 16, { sclae: 0 })],
    [/elapsedMs/, (world) => advance(world, Number.NaN)],
  ])('%s', (message, call) => {
    const { world, spawn, run, play } = setUp()
    const eid = spawn(M)
    removeEntity(world, spawn())
    const error = thrownBy(() => call(world))
    expect(error).toBeInstanceOf(BitstateError)
    expect(error.message).toMatch(message)
    run(1)
    expect([play(eid, M), countDeadLetters(world)]).toEqual(['a', 0])
  })
})

describe('a hook that throws', () => {
  test('stops neither its transition, other entities nor the step, and is then thrown with its place', () => {
    const { world, spawn, say, heard } = setUp()
    const M = machineOf({
      a: { exit: [explode, say('exit')], on: { go: 'b' } },
      b: { update: say('update') },
    })
    for (const eid of [spawn(M), spawn(M)]) send(world, eid, Go)
    const error = thrownBy(() => step(world))
    expect(heard()).toBe('exit exit update update')
    expect(error.message).toBe(
      'The exit action "explode" in machine "m", state "a", entity 1, event "go" threw: boom',
    )
    expect(error.cause).toBe(boom)
    step(world)
  })

  test('counts as false if it is a guard, and onError gets each error', () => {
    const { errors, spawn, play } = collecting()
    const M = machineOf({
      a: { on: { go: [{ target: 'b', guard: explode }, 'c'] } },
      b: {},
      c: { entry: explode },
    })
    expect([play(spawn(M), M, 'go'), errors.length]).toEqual(['c', 2])
  })

  test('does not cost advance its other ticks', () => {
    const { world, spawn } = setUp()
    spawn(machineOf({ a: { update: explode } }))
    expect(() => advance(world, 100)).toThrow(/boom/)
    expect(getTick(world)).toBe(6)
  })

  test('is what a system inside a hook becomes', () => {
    const { spawn } = setUp()
    expect(() => spawn(machineOf({ a: { entry: step } }))).toThrow(/step cannot run inside a hook/)
  })

  test('and a weight or delay that is not a number is named', () => {
    const { errors, spawn, play } = collecting()
    const a = { after: { wait: 'a' }, on: { go: [{ weight: () => -1 }] } }
    const M = machineOf({ a }, {}, { delays: { wait: () => Number.NaN } })
    play(spawn(M), M, 'go')
    expect(errors).toEqual([
      expect.stringMatching(/delay "wait" .* NaN/),
      expect.stringMatching(/weight .* -1/),
    ])
  })
})

describe('limits', () => {
  test('two states with always to each other: the entity and the cycle are named, and others go on', () => {
    const { world, spawn, play } = setUp()
    const M = machineOf({
      idle: { on: { go: 'a', fine: 'ok' } },
      a: { always: 'b' },
      b: { always: 'a' },
      ok: {},
    })
    const [stuck, other] = [spawn(M), spawn(M)]
    send(world, stuck, Go)
    send(world, other, defineEvent('fine'))
    expect(() => step(world)).toThrow(/Entity 1 took 1000 .* always in "a" .* → always in "b"/)
    expect(play(other, M)).toBe('ok')
  })

  test.each([
    [1000, 0],
    [1001, 1],
  ])('%d raised steps give %d errors', (steps, count) => {
    const { errors, world, spawn } = collecting()
    let left = steps
    sendNow(world, spawn(listenerOf({ go: (_, eid) => left-- > 0 && raise(world, eid, Go) })), Go)
    expect(errors.length).toBe(count)
  })

  test('a chain of undelayed sends ends, naming its entities and events', () => {
    const { errors, world, spawn, run } = collecting()
    const Echo = listenerOf({ go: (_, eid) => send(world, 3 - eid, Go) })
    send(world, spawn(Echo) + spawn(Echo) - 2, Go)
    run(2)
    expect(errors).toEqual([expect.stringMatching(/chain of 1000 .* "go" to entity \d, "go" to entity \d/)])
  })

  test('two guards that each publish an alarm on hearing it give one error, and the step ends', () => {
    const { errors, world, spawn, run } = collecting()
    const Guard = listenerOf({ go: () => publish(world, Go) })
    spawn(Guard)
    spawn(Guard)
    publish(world, Go)
    run(2)
    expect(errors).toEqual([expect.stringMatching(/1000032 deliveries .* "go"/)])
    expect(countDeadLetters(world)).toBeGreaterThan(0)
  })

  test('sendNow nests 64 deep', () => {
    const { world, spawn, log } = setUp()
    const Relay = listenerOf({ go: (_, eid) => log.push(eid) && sendNow(world, eid + 1, Go) })
    for (let i = 0; i < 100; i++) spawn(Relay)
    expect(() => sendNow(world, 1, Go)).toThrow(/64 nested/)
    expect(log.length).toBe(64)
  })

  test('entries that spawn without end give an error, not a stack overflow', () => {
    const { spawn } = setUp()
    const M = machineOf({ a: { entry: () => spawn(M) } })
    expect(() => spawn(M)).toThrow(/256 nested hooks/)
  })

  test('a runaway that branches ends too', () => {
    const { errors, world, spawn } = collecting()
    const Gossip = listenerOf({
      go: (_, own) => [1, 2, 3, 4].map((eid) => eid !== own && sendNow(world, eid, Go)),
    })
    for (let i = 0; i < 4; i++) spawn(Gossip)
    sendNow(world, 1, Go)
    const Twins = machineOf({ a: { entry: [() => spawn(Twins), () => spawn(Twins)] } })
    spawn(Twins)
    expect(errors.join()).toMatch(/took 1000 .* 256 nested hooks/)
  })

  test("a crowd's replies to an entity in mid-transition are no cycle", () => {
    const { world, spawn, log, say } = setUp()
    const Soldier = listenerOf({ go: () => sendNow(world, boss, defineEvent('yes')) })
    const soldiers = Array.from({ length: 1500 }, () => spawn(Soldier))
    const boss = spawn(
      listenerOf({ go: () => soldiers.map((eid) => sendNow(world, eid, Go)), yes: say('yes') }, 'boss'),
    )
    sendNow(world, boss, Go)
    expect(log.length).toBe(1500)
  })

  test('send throws with 8 million events pending', () => {
    const { world, spawn } = setUp()
    const eid = spawn()
    for (let i = 0; i < 8_000_000; i++) send(world, eid, Go)
    expect(() => send(world, eid, Go)).toThrow(/8 million/)
  })
})
