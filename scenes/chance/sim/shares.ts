import {
  type Chance,
  DEALER,
  DEALT_A_TICK,
  DOTS,
  getWeights,
  REST_MS,
  TICK_RATE,
  type Weights,
} from './world.ts'

/** The mean time until the dealer next picks a given dot for an A, or for a B. */
const WAIT_MS = (1000 * DOTS) / (DEALT_A_TICK * TICK_RATE)

/** Each branch's share of its event's draws, from weights or from counts. NaN where both are 0. */
export function sharesOfDraws({ oneToThree, oneToTwo, threeToOne, threeToTwo }: Weights): Weights {
  return {
    oneToThree: oneToThree / (oneToThree + oneToTwo),
    oneToTwo: oneToTwo / (oneToThree + oneToTwo),
    threeToOne: threeToOne / (threeToOne + threeToTwo),
    threeToTwo: threeToTwo / (threeToOne + threeToTwo),
  }
}

/** The shares of the dots that are in states 1, 2 and 3 now. */
export function measureDots({ Flight }: Chance): number[] {
  const counts = [0, 0, 0]
  for (let eid = DEALER + 1; eid <= DEALER + DOTS; eid++) counts[Flight.pool[eid]]++
  return counts.map((count) => count / DOTS)
}

/**
 * The shares that states 1, 2 and 3 settle at under the present weights. A state's share is in proportion to its
 * visits on one round trip from state 1, times the mean length of a visit.
 */
export function expectDots(world: Chance): number[] {
  const { oneToThree, oneToTwo, threeToTwo } = sharesOfDraws(getWeights(world))
  // No transition is taken when the weights sum to 0, so such a state keeps every dot that reaches it.
  const threeKeeps = Number.isNaN(threeToTwo)
  if (threeKeeps && oneToThree > 0) return [0, 0, 1]
  const kept = threeKeeps ? measureDots(world)[2] : 0
  if (Number.isNaN(oneToThree)) return [1 - kept, 0, kept]

  const visitsToTwo = oneToTwo + (threeKeeps ? 0 : oneToThree * threeToTwo)
  const times = [WAIT_MS, visitsToTwo * REST_MS, oneToThree * WAIT_MS]
  const [one, two, three] = times.map((ms) => ((1 - kept) * ms) / (times[0] + times[1] + times[2]))
  return [one, two, three + kept]
}
