import { afterEach, expect, test, vi } from 'vitest'
import { calibrate } from '../../cli/calibrate/run.ts'

// The matches are made up, with the figures of real football, so that the verdict is known beforehand.
const SCORES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [2, 2],
  [3, 1],
  [1, 2],
  [4, 1],
  [1, 3],
]
const made = vi.hoisted(() => ({ samples: [], printed: [] }))
vi.mock('../../cli/match/batch.ts', () => ({ playBatch: () => made.samples.map((sample) => ({ sample })) }))
vi.mock('../../cli/output.ts', () => ({ print: (text) => made.printed.push(text) }))
afterEach(() => {
  process.exitCode = undefined
})

async function verdictWith(corners: number) {
  const side = (goals: number) => ({
    ...{ goals, corners, shots: 12.5, shotsOnTarget: 4.4, passes: 430, passesCompleted: 350, throwIns: 22 },
    ...{ goalKicks: 8, fouls: 12, offsides: 2, penalties: 0.15, yellowCards: 2, redCards: 0.1 },
  })
  made.samples = SCORES.map(([home, away]) => ({
    ...{
      home: side(home),
      away: side(away),
      liveSeconds: 3400,
      passMetres: 13_000,
      shotMetres: 460,
      shotsInBox: 15,
    },
    ...{ penaltyGoals: 0.2, quickPasses: 86, centralPasses: 215, keeperPasses: 43, longMoves: 14 },
    ...{ crosses: 30, crossesCompleted: 9, defenderShots: 5 },
    movement: {
      kmPerPlayer: 10,
      widthWithBall: 43,
      widthWithoutBall: 35,
      playersNearBall: 3,
      topSpeed: 9,
      stalls: 0,
      notANumber: 0,
    },
  }))
  await calibrate({ seed: 1, matches: SCORES.length, workers: 1, json: true })
  const { figures, ...rest } = JSON.parse(made.printed.at(-1))
  return {
    code: process.exitCode,
    outside: figures.filter(({ within }) => !within).map(({ name }) => name),
    ...rest,
  }
}

test('calibrate passes when every figure is within its band, whatever the patterns', async () => {
  const { code, outside, patterns, wins } = await verdictWith(5)
  expect([code, outside]).toEqual([undefined, []])
  expect(patterns.map(({ value }) => value)).toEqual([10, 25, 5, 14, 30, 20])
  expect(wins).toEqual({ home: 3, away: 3 })
})

test('and fails when one is outside', async () => {
  expect(await verdictWith(7)).toMatchObject({ code: 1, outside: ['Corners'] })
})
