// What rollback netcode needs beside saves.
import { addComponent, addEntity, hasComponent, observe, onAdd, removeEntity } from 'bitecs'
import {
  checksum,
  DivergenceError,
  defineEvent,
  getReference,
  getTick,
  isReplaying,
  openRecording,
  resolveReference,
  restore,
  snapshot,
  startRecording,
  step,
  syncTest,
  trackComponents,
} from 'bitstate'
import { describe, expect, test } from 'vitest'
import { machineOf, setUp } from '../engine/support.ts'
import { createGame, play, tickGame } from '../snapshot/game.ts'

describe('isReplaying', () => {
  function bell() {
    const kit = setUp()
    kit.spawn(machineOf({ a: { update: (world) => isReplaying(world) || kit.log.push(getTick(world)) } }))
    return kit
  }

  test('a sound plays once across rollbacks', () => {
    const { world, run, heard } = bell()
    run(2)
    const saved = snapshot(world)
    restore(world, saved)
    expect(isReplaying(world)).toBe(false)
    for (const ticks of [3, 1, 5]) {
      run(ticks)
      restore(world, saved)
    }
    expect(heard()).toBe('1 2 3 4 5 6 7')
  })

  test("a loaded game is no replay, nor is new play after a recording's rewind", () => {
    const [{ world, run, heard }, other] = [bell(), bell()]
    const saved = snapshot(world)
    other.spawn()
    for (const load of [
      () => restore(world, saved, { reviveAll: true }),
      () => restore(world, snapshot(other.world)),
    ]) {
      run(3)
      heard()
      load()
      run(1)
      expect(heard()).toBe('1')
    }
    const recording = startRecording(world, { tick: step })
    for (let i = 0; i < 4; i++) recording.step()
    recording.seek(3)
    recording.send(1, defineEvent('knock'))
    recording.step()
    expect(heard()).toBe('2 3 4 5 4')
  })
})

describe("another world's save", () => {
  const [Unit, Sprite] = [{}, {}]
  function town() {
    const kit = setUp()
    trackComponents(kit.world, { Unit })
    addEntity(kit.world, Unit, Sprite)
    observe(kit.world, onAdd(Unit), (eid) => kit.log.push(`+${eid}`))
    return kit
  }

  test.each([
    ['restore', (world, other) => restore(world, snapshot(other))],
    [
      'openRecording',
      (world, other) => openRecording(world, startRecording(other, { tick: step }).save(), { tick: step }),
    ],
  ])('%s revives every entity, even with the same seed', (_, load) => {
    const { world, heard } = town()
    load(world, town().world)
    expect([heard(), hasComponent(world, 1, Sprite)]).toEqual(['+1', false])
  })

  test("a copy of the world's own is no other's, until it has loaded another game", () => {
    const [{ world, heard }, other] = [town(), town()]
    other.run(1)
    const [own, foreign] = [snapshot(world).slice(), snapshot(other.world)]
    const revivals = [own, foreign, foreign, own].map((bytes) => [restore(world, bytes), heard()][1])
    expect(revivals).toEqual(['', '+1', '', '+1'])
  })

  test('references hold in it, and a rollback gives the same ones again', () => {
    const { world, spawn } = town()
    const gone = getReference(world, 1)
    removeEntity(world, 1)
    const [living, saved] = [getReference(world, spawn()), snapshot(world)]
    const replace = (each) => [removeEntity(each, 1), getReference(each, addEntity(each))][1]
    const next = replace(world)
    for (const each of [world, world, town().world]) {
      restore(each, saved)
      expect([gone, living, next].map((reference) => resolveReference(each, reference))).toEqual([0, 1, 0])
      expect(replace(each)).toBe(next)
    }
  })
})

describe('syncTest', () => {
  test('passes a game that keeps all in its components, and leaves it as an unbroken run', () => {
    const [tested, unbroken] = [createGame(), createGame()]
    syncTest(tested, { tick: tickGame, ticks: 25, depth: 3 })
    play(unbroken, 25)
    expect(checksum(tested)).toBe(checksum(unbroken))
  })

  test.each([true, false])('names the part that forgotten state changes (a member: %s)', (isMember) => {
    const { world, spawn } = setUp()
    const Score = { points: new Int32Array(4) }
    trackComponents(world, { Score })
    if (isMember) addComponent(world, spawn(), Score)
    let combo = 0
    const tick = () => {
      step(world)
      if (getTick(world) >= 7) Score.points[1] += ++combo
    }
    const run = () => syncTest(world, { tick, ticks: 20 })
    expect(run).toThrow(isMember ? /at tick 7, in: component Score/ : /at tick 7, in: field Score\.points/)
    expect(run).toThrow(DivergenceError)
  })

  test.each([
    [{}, /tick must be the function/],
    [{ tick: step, ticks: 0 }, /ticks must be a whole number/],
    [{ tick: step, deph: 2 }, /Did you mean "depth"/],
    [{ tick() {} }, /must move the clock on by one/],
  ])('refuses %o', (options, message) => {
    expect(() => syncTest(setUp().world, options)).toThrow(message)
  })
})
