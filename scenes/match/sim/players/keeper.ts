import { defineEvent, defineMachine, raise, random, send } from 'bitstate'
import { Deflection, Lunge, PLAYER_EVENTS, Shot } from '../events.ts'
import { Job, type Match } from '../world.ts'
import * as keeping from './goalkeeping.ts'
import { doing, takeJob } from './job.ts'
import { chaseBall, followOrder } from './off-ball.ts'
import { ballStates, canMeet, onBallDelays } from './on-ball.ts'
import { ballInReach } from './receiving.ts'
import { halt } from './steering.ts'
import { stoppageStates } from './stoppages.ts'
import { commits } from './tackling.ts'

function guard(world: Match, eid: number): void {
  if (!followOrder(world, eid)) keeping.guardGoal(world, eid)
  if (commits(world, eid)) raise(world, eid, Lunge)
}

const Guess = defineEvent('guess')

/** At a penalty he dives in the tick of the kick, which is sooner than any timer. */
function guessAtPenalty(world: Match, eid: number): void {
  if (keeping.reactionMs(world, eid) === 0) send(world, eid, Guess)
}

const inReachAnd = (can: typeof canMeet) => (world: Match, eid: number) =>
  ballInReach(world, eid) && can(world, eid)
const react = { guard: keeping.threatened, target: '#keeper.playing.reacting' } as const

export const keeperDelays = {
  ...onBallDelays,
  reaction: keeping.reactionMs,
  dive: keeping.diveMs,
  hold: (world: Match, eid: number) => 3000 + 4000 * random(world, eid),
}

/** A goalkeeper. With the ball at his feet he is a player like any other. */
export const KeeperMachine = defineMachine(
  {
    id: 'keeper',
    initial: 'stopped',
    states: {
      playing: {
        initial: 'free',
        on: {
          contactBegin: [
            { guard: keeping.canHandle, target: '.handling' },
            { guard: canMeet, target: '.meeting' },
          ],
          tripped: '.recovering',
          goal: 'stopped',
          whistle: 'stopped',
          period: 'stopped',
          shootoutKick: 'stopped',
        },
        states: {
          free: {
            initial: 'guarding',
            on: { hold: '.guarding', chase: '.rushing', lunge: 'tackling', shot: react, deflection: react },
            states: {
              guarding: doing(Job.keeping, guard, 5),
              rushing: {
                ...doing(Job.chasing, chaseBall, 1),
                always: [
                  { guard: inReachAnd(keeping.canHandle), target: '#keeper.playing.handling' },
                  { guard: inReachAnd(canMeet), target: '#keeper.playing.meeting' },
                ],
              },
            },
          },
          reacting: {
            entry: [takeJob(Job.saving), halt, guessAtPenalty],
            on: { guess: 'diving' },
            after: { reaction: 'diving' },
          },
          diving: { entry: keeping.dive, after: { dive: 'free' } },
          handling: {
            always: [
              { weight: keeping.catchWeight, target: 'holding', actions: keeping.gather },
              { weight: keeping.parryWeight, target: 'recovering', actions: keeping.parry },
              { weight: keeping.beatenWeight, target: 'beaten' },
            ],
          },
          beaten: { entry: takeJob(Job.recovering), after: { 400: 'free' } },
          holding: { entry: [takeJob(Job.onBall), halt], after: { hold: 'onBall.deciding' } },
          ...ballStates,
        },
      },
      stopped: {
        initial: 'standing',
        on: { whistle: '.standing', period: '.standing', playOn: 'playing', shot: react },
        states: stoppageStates('#keeper.playing.onBall.deciding'),
      },
    },
  },
  {
    events: [...PLAYER_EVENTS, Shot, Deflection, Guess],
    delays: keeperDelays,
  },
)
