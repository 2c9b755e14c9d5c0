// Files written in each version of each format must go on loading.
import { readFileSync } from 'node:fs'
import {
  checksum,
  DivergenceError,
  getContext,
  getStates,
  openRecording,
  readRecording,
  restore,
} from 'bitstate'
import { expect, test } from 'vitest'
import * as forge from './fixture-forge.ts'
import { Cook, prepare, record, tick } from './fixture-game.ts'
import * as market from './fixture-market.ts'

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

/** All that version 1 saved of the market. */
const stalls = (world, { Trader, Owes, pool, machines } = world) => [
  { ...Trader, visits: [], guild: [...Trader.guild] },
  [3, 4].map((eid) => [Owes(2).coins[eid], Owes(2).note[eid], getStates(world, eid, machines[0])]),
  pool,
]

test.each([1, 2])("a version %i snapshot gives back the host's data", (version) => {
  const [world, unbroken] = [market.prepare(), market.prepare()]
  restore(world, fixture(`market-snapshot-v${version}.bin`), { machines: world.machines })
  market.record(unbroken, 8)
  for (let round = 0; round < 2; round++) {
    expect(stalls(world)).toEqual(stalls(unbroken))
    if (version > 1) expect(checksum(world)).toBe(checksum(unbroken))
    for (let i = 0; i < 6; i++) for (const each of [world, unbroken]) market.tick(each)
  }
})

test.each([1, 2])('a version %i recording agrees, goes on, and still finds a difference', (version) => {
  const open = (bytes, tick = market.tick) => {
    const world = market.prepare()
    return openRecording(world, bytes, { tick, machines: world.machines })
  }
  const replay = open(fixture(`market-recording-v${version}.bin`))
  for (const tick of [20, 5, 20]) replay.seek(tick)
  for (let i = 0; i < 5; i++) replay.step()
  expect(open(replay.save()).seek(25)).toBe(true)
  const cheating = (world) => [market.tick(world), world.Trader.purse[2]++]
  expect(() => open(replay.save(), cheating).seek(3)).toThrow(DivergenceError)
})

test('a version 2 snapshot of the later features goes on as the run that it was taken from', () => {
  const [world, unbroken] = [forge.prepare(), forge.play(forge.prepare(), 6)]
  restore(world, fixture('forge-snapshot-v2.bin'), { machines: [forge.Smith] })
  expect([1, 2, 3].map((eid) => getStates(world, eid, forge.Smith)[0])).toEqual([
    'ducking',
    'ducking',
    'done',
  ])
  expect([checksum(world), world.Stock.bars.get(2).has(forge.Metals.iron)]).toEqual([
    checksum(unbroken),
    true,
  ])
  for (const each of [world, unbroken]) forge.play(each, 30)
  expect({ ...getContext(world, 2, forge.Smith) }).toEqual({ orders: ['nail'], bangs: 2, mate: 1 })
  expect(checksum(world)).toBe(checksum(unbroken))
})
