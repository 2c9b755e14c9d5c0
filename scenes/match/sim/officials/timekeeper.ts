import { defineMachine, getTick, publish, random } from 'bitstate'
import { AddedTime, Booking, Goal, NewPeriod, PlayOn, ShootoutKick, Whistle } from '../events.ts'
import { isLive } from '../senses.ts'
import { AWAY, BALL, HOME, type Match, PERIODS, Period, REFEREE, Restart } from '../world.ts'
import { shootoutDecided } from './shootout.ts'

export const HALF_SECONDS = 45 * 60
const INTERVAL_MS = 4000

const announce = (period: number) => (world: Match) => {
  world.Game.period[REFEREE] = period
  publish(world, NewPeriod, { from: REFEREE, data: { period: PERIODS[period] } })
}

const lose = (seconds: number) => (world: Match) => {
  world.Game.lostSeconds[REFEREE] += seconds
}

function changeEnds({ Team, Game }: Match): void {
  Team.direction[HOME] *= -1
  Team.direction[AWAY] *= -1
  Game.startedAt[REFEREE] = Game.endedAt[REFEREE] = Game.lostSeconds[REFEREE] = Game.addedMinutes[REFEREE] = 0
}

function startClock(world: Match): void {
  world.Game.startedAt[REFEREE] = getTick(world)
}

function stopClock(world: Match): void {
  world.Game.endedAt[REFEREE] = getTick(world)
}

function showBoard(world: Match): void {
  const minutes = Math.ceil(world.Game.lostSeconds[REFEREE] / 60)
  world.Game.addedMinutes[REFEREE] = minutes
  publish(world, AddedTime, { from: REFEREE, data: { minutes } })
}

export const addedMs = (world: Match) =>
  60_000 * world.Game.addedMinutes[REFEREE] + 10_000 * random(world, REFEREE)

/** A half does not end on a penalty, a corner or a shot, nor while a team is attacking near goal. */
function quietMoment(world: Match): boolean {
  const { Game, Position } = world
  const restart = Game.restart[REFEREE]
  if (!isLive(world))
    return restart !== Restart.penalty && restart !== Restart.corner && Game.taker[REFEREE] !== 0
  const attacking = Position.x[BALL] * world.Team.direction[Game.possession[REFEREE]] > 25
  return !attacking && !world.Ball.shooter[BALL]
}

const half = {
  initial: 'beforeKickOff',
  exit: stopClock,
  on: { goal: { actions: lose(40) }, booking: { actions: lose(20) }, whistle: { actions: lose(2) } },
  states: {
    beforeKickOff: { on: { playOn: 'regularTime' } },
    regularTime: { entry: startClock, after: { [HALF_SECONDS * 1000]: 'addedTime' } },
    addedTime: { entry: showBoard, after: { added: 'lastAttack' } },
    lastAttack: { always: { guard: quietMoment, target: 'over' } },
    over: { type: 'final' },
  },
} as const

const needsShootout = ({ setup, Stats }: Match) => setup.shootout && Stats.goals[HOME] === Stats.goals[AWAY]

/** The referee's watch. It runs through stoppages, and adds on some of the time that they take. */
export const TimekeeperMachine = defineMachine(
  {
    id: 'timekeeper',
    initial: 'firstHalf',
    states: {
      firstHalf: { ...half, entry: announce(Period.firstHalf), onDone: 'halfTime' },
      halfTime: { entry: announce(Period.halfTime), after: { [INTERVAL_MS]: 'secondHalf' } },
      secondHalf: {
        ...half,
        entry: [changeEnds, announce(Period.secondHalf)],
        onDone: [{ guard: needsShootout, target: 'shootout' }, { target: 'fullTime' }],
      },
      shootout: {
        entry: announce(Period.shootout),
        on: { shootoutKick: { guard: shootoutDecided, target: 'fullTime' } },
      },
      fullTime: { entry: announce(Period.fullTime), type: 'final' },
    },
  },
  { events: [Goal, Booking, Whistle, PlayOn, ShootoutKick], delays: { added: addedMs } },
)
