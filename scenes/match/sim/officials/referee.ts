import { defineMachine, type EventOf, publish, send } from 'bitstate'
import { Foul, Goal, Netted, NewPeriod, Offside, Out, Pass, PlayOn, Shot, Signal } from '../events.ts'
import { BALL, HOME, type Match, Period, REFEREE, Restart, rivalOf, teamOf } from '../world.ts'
import { showCards } from './discipline.ts'
import {
  allSet,
  attackersAt,
  award,
  awardForOut,
  awardFreeKick,
  blowWhistle,
  stopPlay,
  waitMs,
} from './restarts.ts'
import { awardNextKick, KICK_OVER_MS, missKick, scoreKick, shootoutDecided } from './shootout.ts'

const CELEBRATION_MS = 22_000

type Incident = EventOf<typeof Foul | typeof Offside>

const scorers = (world: Match) => attackersAt(world, world.Position.x[BALL])

/** No goal comes straight from a throw-in or an indirect free kick, nor an own goal from any restart. */
function goalStands(world: Match): boolean {
  const restart = world.Ball.restart[BALL]
  if (restart === Restart.throwIn || restart === Restart.indirectFreeKick) return false
  return restart === Restart.none || teamOf(world.Ball.toucher[BALL]) === scorers(world)
}

/** A shot that goes in off an opponent is still the shooter's goal. */
function awardGoal(world: Match): void {
  const { Ball, Position } = world
  const team = scorers(world)
  const shooter = Ball.shooter[BALL]
  const deflected = shooter !== 0 && teamOf(shooter) === team
  const player = deflected ? shooter : Ball.toucher[BALL]
  world.Stats.goals[team]++
  award(world, Restart.kickOff, rivalOf(team), 0, 0)
  const data = {
    player,
    side: team - HOME,
    own: teamOf(player) !== team,
    x: Position.x[BALL],
    y: Position.y[BALL],
  }
  publish(world, Goal, { from: REFEREE, data })
}

function ballOut(world: Match): void {
  awardForOut(world, world.Position.x[BALL], world.Position.y[BALL])
}

const penalise =
  (restart: number) =>
  (world: Match, _: number, { data }: Incident) => {
    awardFreeKick(world, restart, rivalOf(teamOf(data.player)), data.x, data.y)
  }

function awardKickOff(world: Match): void {
  const { Game } = world
  const first = Game.firstKickOff[REFEREE]
  award(world, Restart.kickOff, Game.period[REFEREE] === Period.firstHalf ? first : rivalOf(first), 0, 0)
}

function signalTaker(world: Match): void {
  send(world, world.Game.taker[REFEREE], Signal, { from: REFEREE })
}

function goLive(world: Match): void {
  world.Game.live[REFEREE] = 1
}

function wavePlayOn(world: Match): void {
  world.Game.taker[REFEREE] = 0
  publish(world, PlayOn, { from: REFEREE })
}

const periodIs = (period: number) => (world: Match) => world.Game.period[REFEREE] === period

/** The states between a whistle and the kick that follows it. */
const gettingReady = {
  waiting: { after: { wait: 'checking' } },
  checking: {
    after: {
      200: [
        { guard: allSet, target: 'ready' },
        { target: 'checking', reenter: true },
      ],
    },
  },
  ready: { entry: signalTaker },
} as const

/** Stops and restarts play, and gives goals. */
export const RefereeMachine = defineMachine(
  {
    id: 'referee',
    initial: 'interval',
    on: {
      period: [
        { guard: periodIs(Period.halfTime), target: '.interval' },
        { guard: periodIs(Period.shootout), target: '.shootout' },
        { guard: periodIs(Period.fullTime), target: '.finished' },
        { target: '.stopped', actions: awardKickOff },
      ],
    },
    states: {
      interval: { entry: [stopPlay, showCards] },
      stopped: {
        entry: [showCards, blowWhistle],
        initial: 'waiting',
        states: gettingReady,
        on: {
          pass: { guard: { type: 'stateIn', params: { state: '#referee.stopped.ready' } }, target: 'live' },
          shot: { guard: { type: 'stateIn', params: { state: '#referee.stopped.ready' } }, target: 'live' },
        },
      },
      live: {
        entry: [goLive, wavePlayOn],
        on: {
          netted: [
            { guard: goalStands, target: 'goal', actions: awardGoal },
            { target: 'stopped', actions: ballOut },
          ],
          out: { target: 'stopped', actions: ballOut },
          offside: { target: 'stopped', actions: penalise(Restart.indirectFreeKick) },
          foul: { target: 'stopped', actions: penalise(Restart.freeKick) },
        },
      },
      goal: { after: { [CELEBRATION_MS]: 'stopped' } },
      shootout: {
        entry: showCards,
        initial: 'settingUp',
        states: {
          settingUp: {
            entry: [awardNextKick, blowWhistle],
            initial: 'waiting',
            states: gettingReady,
            on: { shot: 'kicked' },
          },
          kicked: {
            entry: goLive,
            exit: stopPlay,
            on: { netted: { target: 'taken', actions: scoreKick } },
            after: { [KICK_OVER_MS]: { target: 'taken', actions: missKick } },
          },
          taken: {
            after: { 2500: { guard: (world: Match) => !shootoutDecided(world), target: 'settingUp' } },
          },
        },
      },
      finished: { entry: [stopPlay, showCards] },
    },
  },
  { events: [NewPeriod, Pass, Shot, Netted, Out, Offside, Foul], delays: { wait: waitMs } },
)
