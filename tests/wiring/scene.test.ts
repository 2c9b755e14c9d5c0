import { checksum, onTransition, restore, snapshot } from 'bitstate'
import { applyWiring, checkFile, getWiring, writeWiring } from 'bitstate/authoring'
import { expect, test } from 'vitest'
import { FIRST_WIRING } from '../../scenes/wiring/sim/first-wiring.ts'
import { headless } from '../../scenes/wiring/sim/index.ts'
import { TICK_RATE } from '../../scenes/wiring/sim/world.ts'

/** Gives each transition as "Name state". */
function play(world, seconds) {
  const lines = []
  const stop = onTransition(world, (_, { entity, to }) =>
    lines.push(`${headless.nameOf(world, entity)} ${to}`),
  )
  for (let i = 0; i < seconds * TICK_RATE; i++) headless.tick(world)
  stop()
  return (pattern) => lines.filter((line) => pattern.test(line)).length
}

test.each(['1', '2', '3'])('with seed %s guests get in, and every third switches the fountain', (seed) => {
  const count = play(headless.create(seed), 120)
  expect(count(/Door off/)).toBeGreaterThan(5)
  expect(count(/Guest . away/)).toBeGreaterThan(12)
  // The mat lies just short of where a guest leaves.
  expect(count(/Fountain/)).toBeGreaterThanOrEqual(Math.floor(count(/Guest . away/) / 3))
  expect(count(/Fountain/)).toBeLessThanOrEqual(count(/entering/) / 3)
})

test('with the wire to the door cut, nobody gets in', () => {
  const world = headless.create('1')
  applyWiring(world, { ...FIRST_WIRING, wires: FIRST_WIRING.wires.filter(({ to }) => to !== 'door.open') })
  const count = play(world, 60)
  expect([count(/waiting/), count(/Door|entering/)]).toEqual([4, 0])
})

test('a rewired level is saved whole, and its file passes the check', () => {
  const [world, other] = [headless.create('1'), headless.create('2')]
  const nodes = { ...FIRST_WIRING.nodes, both: { kind: 'gate', op: 'or' }, spare: { kind: 'toggle' } }
  expect(checkFile(writeWiring(getWiring(world)))).toEqual([])
  applyWiring(world, { ...FIRST_WIRING, nodes })
  play(world, 9)
  restore(other, snapshot(world))
  for (const each of [world, other]) play(each, 20)
  expect(checksum(other)).toBe(checksum(world))
})
