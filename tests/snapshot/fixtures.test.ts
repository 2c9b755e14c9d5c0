// Files written by version 1 of each format must go on loading.
import { readFileSync } from 'node:fs'
import { checksum, getStates, openRecording, readRecording, restore } from 'bitstate'
import { expect, test } from 'vitest'
import { Cook, prepare, record, tick } from './fixture-game.ts'

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url))

test('a version 1 snapshot goes on as the run that it was taken from', () => {
  const [world, unbroken] = [prepare(), prepare()]
  restore(world, fixture('snapshot-v1.bin'), { machines: [Cook] })
  expect([getStates(world, 1, Cook), getStates(world, 3, Cook)]).toEqual([['work.stir'], ['startled']])
  expect(checksum(world)).toBe('ff3999c87d4a4510')
  for (let i = 6; i < 30; i++) tick(world)
  record(unbroken, 30)
  expect([world.Heard[1], checksum(world)]).toEqual(['fire! 火', checksum(unbroken)])
})

test('a version 1 recording replays with no divergence', () => {
  const [world, bytes] = [prepare(), fixture('recording-v1.bin')]
  expect(readRecording(bytes)).toEqual({ meta: { kitchen: 1 }, start: 0, end: 30, tickRate: 10 })
  openRecording(world, bytes, { tick, machines: [Cook] }).seek(30)
  expect([world.Heard[3], checksum(world)]).toEqual(['hot', '9bdaf1ed8d85e57e'])
})
