// What the inspector and the editor rely on, for each of the four scenes.
import { isDeepStrictEqual } from 'node:util'
import { checksum, getTick, reloadMachine, restore, snapshot } from 'bitstate'
import { checkMachine, loadMachine, writeMachine } from 'bitstate/authoring'
import { describe, expect, test } from 'vitest'
import { headless as chance } from '../../scenes/chance/sim/index.ts'
import type { Headless } from '../../scenes/common/sim/headless.ts'
import { headless as household } from '../../scenes/household/sim/index.ts'
import { headless as hunters } from '../../scenes/hunters/sim/index.ts'
import { headless as penalty } from '../../scenes/penalty/sim/index.ts'

const SCENES: Record<string, Headless> = { penalty, household, hunters, chance }

describe.each(Object.entries(SCENES))('%s', (_name, scene) => {
  function play(ticks: number, world = scene.create('3')) {
    for (let i = 0; i < ticks; i++) scene.tick(world)
    return world
  }

  test('a seed always plays the same way, and another plays differently', () => {
    const sums = ['3', '3', '4'].map((seed) => checksum(play(600, scene.create(seed))))
    expect(sums[1]).toBe(sums[0])
    expect(sums[2]).not.toBe(sums[0])
  })

  test.each([150, 700])('a rewind to tick %i puts back every column, and the same future follows', (tick) => {
    const world = play(tick)
    const columns = () => structuredClone(Object.entries(world))
    const [bytes, before] = [snapshot(world), columns()]
    const future = checksum(play(900, world))
    restore(world, bytes)
    expect(getTick(world)).toBe(tick)
    expect(columns().flatMap((column, i) => (isDeepStrictEqual(column, before[i]) ? [] : column[0]))).toEqual(
      [],
    )
    expect(checksum(play(900, world))).toBe(future)

    const stranger = scene.create('another')
    restore(stranger, bytes)
    expect(checksum(play(900, stranger))).toBe(future)
  })

  test('each machine is plain data, and is written as YAML with no loss and no warning', () => {
    for (const machine of scene.machines) {
      const { config, problems } = checkMachine(writeMachine(machine), scene.implementations?.[machine.id])
      expect(JSON.parse(JSON.stringify(machine.config))).toEqual(machine.config)
      expect(problems).toEqual([])
      expect(config).toMatchObject(machine.config)
    }
  })

  test('swapping each machine for its YAML in mid-run changes nothing', () => {
    const world = play(400)
    for (const machine of scene.machines) {
      const loaded = loadMachine(writeMachine(machine), scene.implementations?.[machine.id])
      expect(reloadMachine(world, loaded)).toBe(true)
    }
    expect(checksum(play(1400, world))).toBe(checksum(play(1800)))
  })
})
