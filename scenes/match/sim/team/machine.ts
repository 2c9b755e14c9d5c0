import { defineMachine } from 'bitstate'
import {
  Control,
  Deflection,
  Goal,
  NewPeriod,
  OffBallOrder,
  OnBallOrder,
  Pass,
  PlayOn,
  Whistle,
} from '../events.ts'
import { thinks } from '../senses.ts'
import { BALL, type Match } from '../world.ts'
import { planAttack, planDefence, planDelivery } from './jobs.ts'
import { takeOffBallOrder, takeOnBallOrder } from './orders.ts'
import { arrange, isDelivery } from './set-pieces.ts'
import { hasBall } from './shape.ts'

/** Both teams plan on the tick of the ball's forecast, so that neither has the fresher one. */
const fiveTimesASecond = (plan: typeof planAttack) => (world: Match, team: number) => {
  if (thinks(world, BALL)) plan(world, team)
}

const lostBall = (world: Match, team: number) => !hasBall(world, team)

function countPossession(world: Match, team: number): void {
  if (hasBall(world, team)) world.Stats.possessionTicks[team]++
}

/** A team sets its shape and hands out jobs. No player elects himself to chase or press. */
export const TeamMachine = defineMachine(
  {
    id: 'team',
    initial: 'resting',
    on: {
      whistle: [{ guard: hasBall, target: '.restart.ours' }, { target: '.restart.theirs' }],
      goal: '.resting',
      period: '.resting',
      offBallOrder: { actions: takeOffBallOrder },
      onBallOrder: { actions: takeOnBallOrder },
    },
    states: {
      resting: {},
      restart: {
        initial: 'theirs',
        on: { playOn: [{ guard: isDelivery, target: 'playing.delivery' }, { target: 'playing' }] },
        states: {
          ours: { entry: arrange },
          // They wait to see where the other team goes.
          theirs: { after: { 400: { actions: arrange } } },
        },
      },
      playing: {
        initial: 'choosing',
        update: countPossession,
        states: {
          choosing: { always: [{ guard: hasBall, target: 'attacking' }, { target: 'defending' }] },
          delivery: {
            update: fiveTimesASecond(planDelivery),
            on: { control: 'choosing', pass: 'choosing', deflection: 'choosing' },
            after: { 2400: 'choosing' },
          },
          attacking: {
            update: fiveTimesASecond(planAttack),
            on: { control: { guard: lostBall, target: 'defending' } },
          },
          defending: {
            update: fiveTimesASecond(planDefence),
            on: { control: { guard: hasBall, target: 'attacking' } },
          },
        },
      },
    },
  },
  { events: [Whistle, Goal, NewPeriod, PlayOn, Control, Pass, Deflection, OffBallOrder, OnBallOrder] },
)
