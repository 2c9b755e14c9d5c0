import { BitstateError, checksum, restore, snapshot, startRecording, step } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, look, machines, play } from './game.ts'
import { mutated, seal } from './seal.ts'

const source = createGame()
play(source, 40)
const saved = snapshot(source)

function target() {
  const world = createGame('target')
  play(world, 5)
  return world
}

const withWord = (at, word) => {
  const copy = saved.slice()
  new Int32Array(copy.buffer)[at] = word
  return copy
}

test.each([
  [/snapshot is empty/, new Uint8Array(0)],
  [/cut short, at 8 bytes/, saved.slice(0, 8)],
  [/cut short, at 101 of \d+ bytes/, saved.slice(0, 101)],
  [/damaged: it has \d+ bytes/, Uint8Array.from([...saved, 10])],
  [/damaged: it fails its integrity check/, withWord(50, 12345)],
  [/version 3, newer than 2/, withWord(1, 3)],
  [/not a bitstate snapshot\./, new TextEncoder().encode('{"entities": [1, 2, 3], "tick": 40}')],
  [/not a bitstate snapshot, but a recording/, startRecording(createGame(), { tick: step }).save()],
  [/as a Uint8Array, but got an object/, saved.buffer],
  [/as a Uint8Array, but got undefined/, undefined],
])('refuses by name: %s', (message, bytes) => {
  const world = target()
  const before = snapshot(world)
  expect(() => restore(world, bytes)).toThrow(message)
  expect(snapshot(world)).toEqual(before)
})

test('bytes may sit anywhere in a larger buffer, and be overwritten afterwards', () => {
  for (const offset of [1, 4, 8]) {
    const buffer = Buffer.alloc(saved.length + 20)
    buffer.set(saved, offset)
    const world = createGame()
    restore(world, buffer.subarray(offset, offset + saved.length), { machines })
    buffer.fill(255)
    expect([look(world), checksum(world)]).toEqual([look(source), checksum(source)])
  }
})

test('every cut and every changed byte is refused', () => {
  const world = target()
  const before = snapshot(world)
  for (let at = 0; at < saved.length; at += at < 40 ? 1 : 7) {
    const changed = saved.slice()
    changed[at] ^= 1 << (at % 8)
    for (const bytes of [changed, saved.subarray(0, at)])
      expect(() => restore(world, bytes)).toThrow(BitstateError)
  }
  expect(snapshot(world)).toEqual(before)
})

test('the integrity check is as documented', () => {
  expect(seal(withWord(3, 0))).toEqual(saved)
})

test('a sealed file with nonsense in it is refused untouched, or gives a world that runs and saves', () => {
  let world = target()
  let before = Buffer.from(snapshot(world))
  const outcomes = { refused: 0, taken: 0 }
  const property = fc.property(fc.noBias(fc.nat()), fc.noBias(fc.nat(511)), (place, how) => {
    try {
      restore(world, mutated(saved, place, how), { machines })
    } catch (error) {
      if (!(error instanceof BitstateError)) throw error
      expect(before.equals(snapshot(world))).toBe(true)
      outcomes.refused++
      return
    }
    for (let i = 0; i < 10; i++) step(world)
    const sum = checksum(world)
    restore(world, snapshot(world))
    expect(checksum(world)).toBe(sum)
    world = target()
    before = Buffer.from(snapshot(world))
    outcomes.taken++
  })
  fc.assert(property, { seed: 11, numRuns: Number(process.env.RUNS ?? 800), endOnFailure: true })
  expect(Math.min(outcomes.refused, outcomes.taken)).toBeGreaterThan(100)
})
