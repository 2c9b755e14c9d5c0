import { addEntity, createWorld } from 'bitecs'
import {
  addMachine,
  addSimulation,
  BitstateError,
  checksum,
  DivergenceError,
  defineEvent,
  defineMachine,
  getTick,
  openRecording,
  random,
  readRecording,
  snapshot,
  startRecording,
  step,
  trackComponents,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, look, machines, play, tickGame } from '../snapshot/game.ts'
import { mutated } from '../snapshot/seal.ts'

const Push = defineEvent('push', { force: 'number', label: 'string' })
const Cart = defineMachine({
  id: 'cart',
  on: {
    push: {
      actions(world, eid, { data }) {
        world.Place[eid] += data.force * data.label.length * random(world, eid)
      },
    },
  },
})

function createYard() {
  const world = createWorld({ Place: new Float64Array(8) })
  addSimulation(world, { tickRate: 10 })
  trackComponents(world, { Place: world.Place })
  addMachine(world, addEntity(world, world.Place), Cart)
  return world
}

const push = (force, more = {}) => ({ data: { force, label: 'é' }, ...more })

/** Records 95 ticks with every kind of input, and the checksum that each tick left. */
function recordYard(options = {}) {
  const world = createYard()
  const recording = startRecording(world, { tick: step, ...options })
  const sums = [checksum(world)]
  for (let tick = 0; tick < 95; tick++) {
    if (tick % 7 === 0) recording.send(1, Push, push(tick + 1, { delay: 250, from: 1, priority: 2 }))
    if (tick % 10 === 0) recording.publish(Push, push(-3))
    if (tick === 33) recording.cancel(recording.send(1, Push, push(1000, { delay: 500 })))
    if (tick === 50) {
      addMachine(world, addEntity(world, world.Place), Cart)
      recording.capture()
    }
    recording.step()
    sums.push(checksum(world))
  }
  return { world, recording, sums }
}

test('a saved recording tells its meta with no world, and replays to the same end', () => {
  const { recording, sums } = recordYard({ meta: { level: '名', players: [1, 2] } })
  const bytes = recording.save()
  expect(readRecording(bytes)).toEqual({
    meta: { level: '名', players: [1, 2] },
    start: 0,
    end: 95,
    tickRate: 10,
  })
  const world = createYard()
  const replay = openRecording(world, bytes, { tick: step })
  bytes.fill(0)
  for (const sum of sums.slice(1)) {
    replay.step()
    expect(checksum(world)).toBe(sum)
  }
  expect([replay.divergence, replay.save()]).toEqual([null, recording.save()])
})

test('any series of seeks gives the world as each tick left it, within any budget', () => {
  const budgets = fc.constantFrom(0, 1, 2000, 1e6)
  const property = fc.property(budgets, fc.array(fc.nat(95)), (keyframeBytes, ticks) => {
    const { world, recording, sums } = recordYard({ keyframeBytes })
    for (const tick of ticks) {
      expect(recording.seek(tick)).toBe(true)
      expect([getTick(world), checksum(world)]).toEqual([tick, sums[tick]])
      expect(recording.keyframeBytes).toBeLessThanOrEqual(keyframeBytes)
    }
  })
  fc.assert(property, { seed: 2, numRuns: 30 })
})

test('keyframes spare a seek most ticks, and maxTicks spreads the rest over calls', () => {
  let ticks = 0
  const tick = (world) => {
    ticks++
    step(world)
  }
  const rich = recordYard({ tick }).recording
  const poor = recordYard({ tick, keyframeBytes: 0 }).recording
  ticks = 0
  rich.seek(83)
  expect(ticks).toBe(3)
  expect([30, 30, 30].map((most) => poor.seek(83, most))).toEqual([false, false, true])
  expect(ticks).toBe(3 + 83)
})

test('a recording that starts in mid-game seeks through spawning and removal in a fresh world', () => {
  const world = createGame()
  play(world, 17)
  const recording = startRecording(world, { tick: tickGame, checkEvery: 8 })
  const seen = Array.from({ length: 50 }, () => [recording.step(), look(world)][1])
  const fresh = createGame('other')
  const replay = openRecording(fresh, recording.save(), { tick: tickGame, machines })
  for (const tick of [67, 18, 44, 43, 60]) {
    replay.seek(tick)
    expect(look(fresh)).toBe(seen[tick - 18])
  }
})

test('an input after a rewind drops the future, and the recording goes on from there', () => {
  const { world, recording, sums } = recordYard()
  recording.seek(42)
  recording.step()
  expect(recording.end).toBe(95)
  recording.send(1, Push, push(9))
  expect(recording.end).toBe(43)
  for (let i = 0; i < 22; i++) recording.step()
  const sum = checksum(world)
  expect(sum).not.toBe(sums[65])
  recording.seek(20)
  recording.seek(65)
  const other = createYard()
  openRecording(other, recording.save(), { tick: step }).seek(65)
  expect([checksum(world), checksum(other)]).toEqual([sum, sum])
  recording.seek(20)
  recording.truncate()
  expect(readRecording(recording.save()).end).toBe(20)
})

const driftingAt = (at) => (world) => {
  step(world)
  if (getTick(world) === at) world.Place[1] += 0.001
}

test.each([
  [1, 24, { tick: 24, agreedTick: 23 }, /at tick 24, in: component Place\./],
  [10, 24, { tick: 30, agreedTick: 20 }, /at tick 30 \(it last agreed at tick 20\), in: component Place\./],
  [10, 93, { tick: 95, agreedTick: 90 }, /at tick 95/],
])('with a check every %i ticks, a drift at %i is named once', (checkEvery, at, found, message) => {
  const bytes = recordYard({ checkEvery }).recording.save()
  const replay = openRecording(createYard(), bytes, { tick: driftingAt(at) })
  expect(() => replay.seek(95)).toThrow(message)
  expect(replay.divergence).toBeInstanceOf(DivergenceError)
  expect(replay.divergence).toMatchObject({ ...found, parts: ['component Place'] })
  expect(replay.seek(95)).toBe(true)
})

test('a tick whose hook threw is still recorded', () => {
  const world = createYard()
  const recording = startRecording(world, { tick: step })
  addMachine(world, 1, defineMachine({ id: 'faulty', update: () => JSON.parse('{') }))
  expect(recording.step).toThrow(/The update/)
  expect(recording.end).toBe(1)
})

test('misuse is refused by name', () => {
  const { world, recording } = recordYard()
  const start = (options) => () => startRecording(createYard(), options)
  expect(start({})).toThrow(/tick must be the function/)
  expect(start({ tick: step, checkEvery: 0 })).toThrow(/checkEvery/)
  expect(start({ tick: step, meta: 1n })).toThrow(/meta must be plain JSON/)
  expect(start({ tick: step, machines })).toThrow(/"machines" is not an option/)
  expect(start({ tick: () => {} })().step).toThrow(/must move the clock on by one/)
  const nested = start({ tick: () => nested.publish(Push, push(1)) })()
  expect(nested.step).toThrow(/inside the recording's own tick/)
  expect(() => recording.seek(96)).toThrow(/from 0 to 95, but is 96/)
  expect(() => recording.send(1, Push, push(1, { via: () => 0 }))).toThrow(/capture/)
  expect(() => readRecording(snapshot(world))).toThrow(/not a bitstate recording, but a snapshot/)
  recording.seek(5)
  expect(() => recording.send(7, Push, push(1))).toThrow(/entity 7 does not exist/)
  expect(recording.end).toBe(95)
  step(world)
  expect(recording.step).toThrow(/at tick 5, but its world is at 6/)
  expect(recording.seek(6)).toBe(true)
})

test('a sealed file with nonsense in it only ever gives a BitstateError', () => {
  const bytes = recordYard().recording.save()
  let refused = 0
  const property = fc.property(fc.noBias(fc.nat()), fc.noBias(fc.nat(511)), (place, how) => {
    try {
      const replay = openRecording(createYard(), mutated(bytes, place, how), { tick: step })
      replay.seek(replay.end)
    } catch (error) {
      if (!(error instanceof BitstateError)) throw error
      refused++
    }
  })
  fc.assert(property, { seed: 3, numRuns: 1000, endOnFailure: true })
  expect(refused).toBeGreaterThan(500)
})
