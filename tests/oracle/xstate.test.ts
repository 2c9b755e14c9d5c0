import { expect, test } from 'vitest'
import { compare } from './compare.ts'

const CHARTS = Number(process.env.CHARTS ?? 200)

test(`${CHARTS} random charts give XState's states and actions, in its order`, {
  timeout: CHARTS * 1000,
}, () => {
  let steps = 0
  for (let seed = 0; seed < CHARTS; seed++) {
    const { config, ours, theirs } = compare(seed)
    expect(ours, `seed ${seed}: ${JSON.stringify(config)}`).toEqual(theirs)
    steps += ours.length
  }
  // A chart that cycles is compared only up to there. Most must get much further.
  expect(steps / CHARTS).toBeGreaterThan(15)
})
