import { addEntity, entityExists, removeEntity } from 'bitecs'
import {
  addCollider,
  checksum,
  isTouching,
  queryInOrder,
  random,
  removeCollider,
  restore,
  snapshot,
  trackComponents,
} from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createArena } from './arena.ts'

function createGame() {
  const arena = createArena({ Column: Float32Array })
  const { world, position, velocity } = arena
  trackComponents(world, { position, velocity })
  const spread = (reach: number) => (random(world) * 2 - 1) * reach
  const collider = () => ({
    radius: 2 + spread(1),
    probe: random(world) < 0.5,
    sensor: random(world) < 0.5,
    bounce: 1,
  })

  /** Changes come after the systems, so that a save falls between a removal and the end of its contacts. */
  function play() {
    const heard = arena.tick()
    for (const eid of queryInOrder(world, [velocity])) {
      const roll = random(world)
      if (roll < 0.08) removeEntity(world, eid)
      else if (roll < 0.12) removeCollider(world, eid)
      else if (roll < 0.2) addCollider(world, eid, collider())
    }
    for (let i = 0; i < 3; i++) arena.add([spread(8), spread(8)], collider(), [spread(1), spread(1)])
    return JSON.stringify(heard)
  }

  function look() {
    const eids = [...queryInOrder(world, [velocity])]
    return [checksum(world), eids.map((a) => eids.filter((b) => isTouching(world, a, b)))]
  }
  return { world, play, look }
}

test('after a rollback, or a load into a fresh world, contacts go on as in an unbroken run', () => {
  const property = fc.property(fc.nat(25), fc.nat(8), (before, ahead) => {
    const [unbroken, rolled, fresh] = [createGame(), createGame(), createGame()]
    for (let i = 0; i < before; i++) expect(rolled.play()).toBe(unbroken.play())
    const saved = snapshot(rolled.world)
    for (let i = 0; i < ahead; i++) rolled.play()
    restore(rolled.world, saved)
    restore(fresh.world, saved)
    for (let i = 0; i < 4; i++) {
      const seen = unbroken.look()
      expect([rolled.look(), fresh.look()]).toEqual([seen, seen])
      const heard = unbroken.play()
      expect([rolled.play(), fresh.play()]).toEqual([heard, heard])
    }
  })
  fc.assert(property, { seed: 7, numRuns: 40 })
})

test('the checksum sees a contact that the positions do not show', () => {
  const [touched, untouched] = [createArena(), createArena()]
  for (const arena of [touched, untouched]) {
    arena.add([0, 0], { radius: 1, sensor: true })
    arena.add([0, 0], { radius: 1, probe: arena === touched })
    arena.tick()
    addCollider(arena.world, 2, { radius: 1, probe: true })
  }
  expect(checksum(touched.world)).not.toBe(checksum(untouched.world))
})

test('a save made before any collider existed takes them away', () => {
  const { world, add, tick } = createArena()
  const eids = [addEntity(world), addEntity(world)]
  const saved = snapshot(world)
  for (const eid of eids) add([0, 0], { radius: 1, probe: true }, [0, 0], eid)
  expect(tick()).toHaveLength(1)
  restore(world, saved)
  expect([entityExists(world, eids[0]), isTouching(world, eids[0], eids[1]), tick()]).toEqual([
    true,
    false,
    [],
  ])
})

test('the arrays given to addMovement and addCollision are saved without being tracked', () => {
  const [game, fresh] = [createArena(), createArena()]
  game.add([5, 0], { width: 1, depth: 9, bounce: 1 })
  const ball = game.add([0, 0], { radius: 1, probe: true }, [2, 1])
  game.tick()
  restore(fresh.world, snapshot(game.world))
  expect([fresh.tick(), fresh.tick()]).toEqual([game.tick(), game.tick()])
  expect([fresh.positionOf(ball), fresh.velocityOf(ball)]).toEqual([game.positionOf(ball), [-2, 1, 0]])
})
