import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { addEntity } from 'bitecs'
import { addMachine, addTree, defineMachine, defineTree } from 'bitstate'
import { expect, test } from 'vitest'
import { createRig, tick } from './rig.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')

const AGENTS = 20_000

/** The bytes of typed arrays that a world of AGENTS gains. */
function bytesOf(fill) {
  const { world } = createRig()
  for (let i = 1; i < AGENTS; i++) addEntity(world)
  // The first tree pays for what every world with trees has.
  addTree(world, 1, defineTree({ id: 'first', root: { wait: 1e6 } }))
  addMachine(world, AGENTS, defineMachine({ id: 'last' }))
  const held = () => collect() ?? collect() ?? process.memoryUsage().arrayBuffers
  const before = held()
  fill(world)
  tick(world)
  const bytes = held() - before
  tick(world)
  return bytes
}

const napper = (i) => defineTree({ id: `t${i}`, root: { parallel: [{ wait: 1000 }, { waitFor: 'alarm' }] } })

test('memory follows the entities that run a tree, and not the number of trees', () => {
  const withKinds = (count) => {
    const trees = Array.from({ length: count }, (_, i) => napper(i))
    return bytesOf((world) => {
      for (let eid = 1; eid <= AGENTS; eid++) addTree(world, eid, trees[eid % count])
    })
  }
  expect(withKinds(100)).toBeLessThan(1.5 * withKinds(1))
})

test('a tree on the entity with the highest id costs the others nothing', () => {
  // Any column by id would take a byte for each entity at least.
  expect(bytesOf((world) => addTree(world, AGENTS, napper(0)))).toBeLessThan(AGENTS)
})
