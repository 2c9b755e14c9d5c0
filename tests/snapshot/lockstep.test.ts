import { checksum, getTick, readSnapshot, restore, snapshot } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, look, machines, play, reloadFor } from './game.ts'
import { createShapes, lookAtShapes, shapes, tickShapes } from './shapes.ts'

const RUNS = (usual) => Number(process.env.RUNS ?? usual)

const moves = fc.array(
  fc.record({ ticks: fc.integer({ min: 1, max: 20 }), to: fc.nat(), fresh: fc.nat(4) }),
  {
    minLength: 8,
    maxLength: 14,
  },
)

/** Plays a game once unbroken, and once with rollbacks, some forward and some into fresh worlds. */
function checkLockstep(game, seed, plan, lastTick) {
  const state = (world) => ({ seen: game.look(world), sum: checksum(world) })
  const unbroken = game.create(seed)
  const truth = Array.from({ length: lastTick }, () => ({ log: game.tick(unbroken), now: state(unbroken) }))
  let world = game.create(seed)
  const saves = []
  for (const { ticks, to, fresh } of plan) {
    for (let i = 0; i < ticks && getTick(world) < lastTick; i++) {
      expect({ log: game.tick(world), now: state(world) }).toEqual(truth[getTick(world) - 1])
      saves.push(snapshot(world))
    }
    if (fresh === 0) world = game.create('another seed')
    game.load(world, saves.at(-1 - (to % Math.min(saves.length, 25))))
    expect(state(world)).toEqual(truth[getTick(world) - 1].now)
  }
}

test('a game that uses everything, and is reloaded as it runs, stays in lockstep with an unbroken run', () => {
  const game = {
    create: createGame,
    look,
    tick(world) {
      const log = play(world, 1)
      reloadFor(world, getTick(world))
      return log
    },
    load(world, bytes) {
      reloadFor(world, readSnapshot(bytes).tick)
      world.log.length = 0
      restore(world, bytes, { machines })
      expect(world.log, 'hooks that the restore ran').toEqual([])
    },
  }
  const property = fc.property(fc.nat(), moves, (seed, plan) => checkLockstep(game, seed, plan, 90))
  fc.assert(property, { seed: 4, numRuns: RUNS(10), endOnFailure: true })
})

test('so do games over generated components, in all of their data', () => {
  const property = fc.property(shapes, fc.nat(), moves, (specs, seed, plan) => {
    const game = {
      create: (seed) => createShapes(specs, seed),
      look: lookAtShapes,
      tick: tickShapes,
      load: (world, bytes) => restore(world, bytes, { machines: world.machines }),
    }
    checkLockstep(game, seed, plan, 40)
  })
  fc.assert(property, { seed: 6, numRuns: RUNS(25), endOnFailure: true })
})

test.each([false, true])('a future that went differently leaves no trace (reviveAll: %s)', (reviveAll) => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 40 }), (seed, ticks) => {
    const [unbroken, rolled] = [createGame(seed), createGame(seed + 1)]
    play(unbroken, ticks)
    play(rolled, 45)
    restore(rolled, snapshot(unbroken), { reviveAll })
    expect(snapshot(rolled)).toEqual(snapshot(unbroken))
    expect(play(rolled, 30)).toBe(play(unbroken, 30))
    expect([look(rolled), checksum(rolled)]).toEqual([look(unbroken), checksum(unbroken)])
  })
  fc.assert(property, { seed: 5, numRuns: RUNS(10) })
})

test('the game does what the lockstep tests rely on', () => {
  const log = play(createGame(), 300)
  for (const what of [
    'hit',
    'touch',
    'part',
    'obey',
    'wake',
    'chore',
    'lit',
    'cancel true',
    'alarm 0',
    'hear',
    'idle',
  ]) {
    expect(log).toContain(what)
  }
  expect(log).toMatch(/friend [1-9]/)
})
