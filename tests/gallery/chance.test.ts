import { entitiesIn, sendNow } from 'bitstate'
import { describe, expect, test } from 'vitest'
import { createChance, headless, tickChance } from '../../scenes/chance/sim/index.ts'
import { DotMachine } from '../../scenes/chance/sim/machines.ts'
import { expectDots, measureDots, sharesOfDraws } from '../../scenes/chance/sim/shares.ts'
import { BRANCHES, byBranch, DEALER, DOTS, SetWeights, TICK_RATE } from '../../scenes/chance/sim/world.ts'
import { arrowsOf, SEEDS, shareOf, watch } from './watch.ts'

describe.each(SEEDS)('seed %s', (seed) => {
  test('A splits 60 to 40, B splits 70 to 30, and 2 returns to 1', () => {
    const { world, moves, play } = watch(headless, seed)
    play(30)
    const on = (wanted: string) => moves('dot').filter(({ event }) => event === wanted)
    expect(arrowsOf(on('A'))).toEqual(['state1 > state2', 'state1 > state3'])
    expect(arrowsOf(on('B'))).toEqual(['state3 > state1', 'state3 > state2'])
    expect(arrowsOf(on('after aWhile'))).toEqual(['state2 > state1'])
    const oneToThree = shareOf(on('A'), ({ to }) => to === 'state3')
    const threeToOne = shareOf(on('B'), ({ to }) => to === 'state1')
    expect(Math.abs(oneToThree - 0.6)).toBeLessThan(0.02)
    expect(Math.abs(threeToOne - 0.7)).toBeLessThan(0.02)

    // What the plots call measured is what really happened.
    expect(sharesOfDraws(byBranch((branch) => world.Taken[branch][DEALER]))).toMatchObject({
      oneToThree,
      threeToOne,
    })
    expect(measureDots(world)).toEqual(
      DotMachine.paths.map((path) => entitiesIn(world, DotMachine, path).length / DOTS),
    )
  })
})

test.each([
  [60, 40, 70, 30],
  [5, 95, 50, 50],
  [100, 0, 0, 100],
  [3, 1, 1, 0],
  [0, 10, 70, 30],
  [0, 0, 70, 30],
  [60, 40, 0, 0],
  [0, 40, 0, 0],
  [0, 0, 0, 0],
])(
  'under weights %i, %i, %i and %i, set in mid-run, the dots settle at the expected shares',
  (...weights) => {
    const world = createChance('settle')
    const play = (seconds: number) => {
      for (let i = 0; i < seconds * TICK_RATE; i++) tickChance(world)
    }
    play(10)
    sendNow(world, DEALER, SetWeights, { data: byBranch((branch) => weights[BRANCHES.indexOf(branch)]) })
    const expected = expectDots(world)
    play(45)
    const samples = Array.from({ length: 20 }, () => {
      play(1)
      return measureDots(world)
    })
    for (const [state, share] of expected.entries()) {
      const mean = samples.reduce((sum, sample) => sum + sample[state], 0) / samples.length
      expect(Math.abs(mean - share), `state ${state + 1}`).toBeLessThan(0.012)
    }
  },
)
