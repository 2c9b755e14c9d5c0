import { checksum, entitiesIn, queryInOrder, restore, snapshot } from 'bitstate'
import { expect, test } from 'vitest'
import { Forager } from '../../scenes/swarm/sim/forager.ts'
import { createSwarm, setForagers, tickSwarm } from '../../scenes/swarm/sim/index.ts'
import { MEADOW, type SwarmWorld } from '../../scenes/swarm/sim/meadow.ts'

const STATES = ['resting', 'scouting', 'feeding', 'carrying', 'returning']

function play(world: SwarmWorld, ticks: number): SwarmWorld {
  for (let i = 0; i < ticks; i++) tickSwarm(world)
  return world
}

test('after half a minute every state is in use, and nobody has left the meadow', () => {
  const world = play(createSwarm(1, 500), 1800)
  for (const state of STATES) expect(entitiesIn(world, Forager, state).length).toBeGreaterThan(5)
  for (const eid of queryInOrder(world, [Forager])) {
    const reach = Math.hypot(
      world.position.x[eid] / MEADOW.halfWidth,
      world.position.y[eid] / MEADOW.halfHeight,
    )
    expect(reach).toBeLessThan(1.02)
  }
})

test('a seed decides the swarm, and a rollback across a change of size repeats it', () => {
  const world = play(createSwarm(1, 300), 200)
  const saved = snapshot(world)
  setForagers(world, 100)
  setForagers(play(world, 50), 400)
  expect(queryInOrder(world, [Forager])).toHaveLength(400)
  restore(world, saved)
  const end = checksum(play(world, 200))
  expect(checksum(play(createSwarm(1, 300), 400))).toBe(end)
  expect(checksum(play(createSwarm(2, 300), 400))).not.toBe(end)
})
