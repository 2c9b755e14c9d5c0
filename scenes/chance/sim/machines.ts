import { defineMachine, type Implementations, random, send } from 'bitstate'
import { clamp } from '../../common/sim/body.ts'
import { flyTo } from './flight.ts'
import {
  A,
  B,
  BRANCHES,
  type Branch,
  byBranch,
  type Chance,
  DEALER,
  DEALT_A_TICK,
  DOTS,
  HEAVIEST,
  REST_MS,
  SetWeights,
} from './world.ts'

const count = (branch: Branch) => (world: Chance) => {
  world.Taken[branch][DEALER]++
}

export const dot = {
  events: [A, B],
  actions: {
    flyToPool1: flyTo(0),
    flyToPool2: flyTo(1),
    flyToPool3: flyTo(2),
    countOneToThree: count('oneToThree'),
    countOneToTwo: count('oneToTwo'),
    countThreeToOne: count('threeToOne'),
    countThreeToTwo: count('threeToTwo'),
  },
  // A weight that is a function is read at each draw, so a slider needs no new machine.
  weights: byBranch((branch) => (world: Chance) => world.Weight[branch][DEALER]),
  delays: { aWhile: REST_MS },
} satisfies Implementations<Chance, (typeof A | typeof B)[]>

export const DotMachine = defineMachine(
  {
    id: 'dot',
    initial: 'state1',
    states: {
      state1: {
        entry: 'flyToPool1',
        on: {
          A: [
            { target: 'state3', weight: 'oneToThree', actions: 'countOneToThree' },
            { target: 'state2', weight: 'oneToTwo', actions: 'countOneToTwo' },
          ],
        },
      },
      state2: { entry: 'flyToPool2', after: { aWhile: 'state1' } },
      state3: {
        entry: 'flyToPool3',
        on: {
          B: [
            { target: 'state1', weight: 'threeToOne', actions: 'countThreeToOne' },
            { target: 'state2', weight: 'threeToTwo', actions: 'countThreeToTwo' },
          ],
        },
      },
    },
  },
  dot,
)

const anyDot = (world: Chance, eid: number) => DEALER + 1 + Math.floor(DOTS * random(world, eid))

export const dealer = {
  events: [SetWeights],
  actions: {
    /** He deals blind. A dot whose state has no use for the event ignores it. */
    deal(world, eid) {
      for (let i = 0; i < DEALT_A_TICK; i++) {
        send(world, anyDot(world, eid), A)
        send(world, anyDot(world, eid), B)
      }
    },
    setWeights(world, eid, event) {
      if (event.type !== 'setWeights') return
      for (const branch of BRANCHES) world.Weight[branch][eid] = clamp(event.data[branch], 0, HEAVIEST)
    },
  },
} satisfies Implementations<Chance, (typeof SetWeights)[]>

export const DealerMachine = defineMachine(
  {
    id: 'dealer',
    initial: 'dealing',
    states: { dealing: { update: 'deal', on: { setWeights: { actions: 'setWeights' } } } },
  },
  dealer,
)
