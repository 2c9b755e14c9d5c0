import { checksum, getTick, restore, snapshot } from 'bitstate'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, look, machines, play } from './game.ts'

const TICKS = 90

function unbrokenRun(seed) {
  const world = createGame(seed)
  return Array.from({ length: TICKS }, () => ({
    log: play(world, 1),
    seen: look(world),
    sum: checksum(world),
  }))
}

test('a world that rolls back, forward and into fresh worlds stays in lockstep with an unbroken run', () => {
  const moves = fc.array(
    fc.record({ ticks: fc.integer({ min: 1, max: 20 }), to: fc.nat(), fresh: fc.nat(4) }),
    {
      minLength: 8,
      maxLength: 14,
    },
  )
  const property = fc.property(fc.nat(), moves, (seed, plan) => {
    const truth = unbrokenRun(seed)
    let world = createGame(seed)
    const saves = []
    const agree = () => {
      const { seen, sum } = truth[getTick(world) - 1]
      expect(look(world)).toBe(seen)
      expect(checksum(world)).toBe(sum)
    }
    for (const { ticks, to, fresh } of plan) {
      for (let i = 0; i < ticks && getTick(world) < TICKS; i++) {
        expect(play(world, 1)).toBe(truth[getTick(world) - 1].log)
        agree()
        saves.push(snapshot(world))
      }
      if (fresh === 0) world = createGame('another seed')
      world.log.length = 0
      restore(world, saves.at(-1 - (to % Math.min(saves.length, 25))), { machines })
      expect(world.log, 'hooks that the restore ran').toEqual([])
      agree()
    }
  })
  fc.assert(property, { seed: 4, numRuns: Number(process.env.RUNS ?? 15) })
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
  fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 15) })
})

test('the game does what the lockstep tests rely on', () => {
  const log = play(createGame(), 300)
  for (const what of ['hit', 'touch', 'part', 'obey', 'wake', 'chore', 'lit', 'cancel true', 'alarm 0']) {
    expect(log).toContain(what)
  }
  expect(new Set(unbrokenRun(1).map(({ sum }) => sum)).size).toBe(TICKS)
})
