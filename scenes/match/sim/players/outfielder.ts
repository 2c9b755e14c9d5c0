import { defineMachine, raise } from 'bitstate'
import { Cover, Dismissal, Lunge, Mark, PLAYER_EVENTS, Press, Run, Support } from '../events.ts'
import { followPad } from '../viewer.ts'
import { Job, type Match } from '../world.ts'
import { CelebrationTree, noteScorer } from './celebrating.ts'
import { doing, takeJob } from './job.ts'
import {
  chaseBall,
  closeDown,
  coverPresser,
  holdPlace,
  markMan,
  offerSupport,
  runInBehind,
} from './off-ball.ts'
import { ballStates, canMeet, onBallDelays } from './on-ball.ts'
import { ballInReach } from './receiving.ts'
import { leavePitch, scored, stoppageStates, trudgeBack } from './stoppages.ts'
import { commits } from './tackling.ts'

function press(world: Match, eid: number): void {
  closeDown(world, eid)
  if (commits(world, eid)) raise(world, eid, Lunge)
}

const atFeet = {
  guard: (world: Match, eid: number) => ballInReach(world, eid) && canMeet(world, eid),
  target: '#outfielder.playing.meeting',
} as const

/** An outfield player. His team tells him his job; the ball tells him when it is within reach. */
export const OutfielderMachine = defineMachine(
  {
    id: 'outfielder',
    initial: 'stopped',
    states: {
      playing: {
        initial: 'free',
        on: {
          contactBegin: { guard: canMeet, target: '.meeting' },
          tripped: '.recovering',
          goal: [
            { guard: scored, target: 'stopped.celebrating', actions: noteScorer },
            { target: 'stopped.dejected' },
          ],
          whistle: 'stopped',
          period: 'stopped',
          shootoutKick: 'stopped',
          dismissal: 'sentOff',
        },
        states: {
          free: {
            initial: 'holding',
            on: {
              hold: '.holding',
              support: '.supporting',
              run: '.running',
              mark: '.marking',
              cover: '.covering',
              press: '.pressing',
              chase: '.chasing',
              obey: '.piloted',
              lunge: 'tackling',
            },
            states: {
              waiting: { entry: takeJob(Job.waiting) },
              holding: doing(Job.holding, holdPlace, 10),
              supporting: doing(Job.supporting, offerSupport, 15),
              running: { entry: [takeJob(Job.running), runInBehind], after: { 2400: 'holding' } },
              marking: doing(Job.marking, markMan, 5),
              covering: doing(Job.covering, coverPresser, 5),
              pressing: doing(Job.pressing, press, 5),
              chasing: { ...doing(Job.chasing, chaseBall, 1), always: atFeet },
              piloted: { ...doing(Job.piloted, followPad, 1), always: atFeet },
            },
          },
          ...ballStates,
        },
      },
      stopped: {
        initial: 'standing',
        on: {
          whistle: '.standing',
          period: '.standing',
          playOn: 'playing.free.waiting',
          dismissal: 'sentOff',
        },
        states: {
          ...stoppageStates('#outfielder.playing.onBall.deciding'),
          celebrating: { entry: takeJob(Job.celebrating), tree: CelebrationTree },
          dejected: { entry: [takeJob(Job.walking), trudgeBack] },
        },
      },
      sentOff: { entry: [takeJob(Job.sentOff), leavePitch] },
    },
  },
  { events: [...PLAYER_EVENTS, Support, Run, Mark, Cover, Press, Dismissal], delays: onBallDelays },
)
