import { defineMachine, type EventOf } from 'bitstate'
import {
  Booking,
  Control,
  Deflection,
  Foul,
  Goal,
  Offside,
  Pass,
  PlayOn,
  Save,
  Shot,
  Whistle,
} from '../events.ts'
import { type Match, Period, REFEREE, Restart, teamOf } from '../world.ts'

type Counter = keyof Match['Stats']
type Deed = EventOf<
  typeof Pass | typeof Shot | typeof Control | typeof Deflection | typeof Foul | typeof Offside | typeof Goal
>

const count =
  (counter: Counter) =>
  (world: Match, _: number, { data }: Deed) => {
    world.Stats[counter][teamOf(data.player)]++
  }

/** Restarts and clearances are not passes. */
function isPass(_world: Match, _: number, { data }: EventOf<typeof Pass>): boolean {
  return data.restart === 'none' && data.kind !== 'clearance'
}

function notePasser(world: Match, _: number, { data }: Deed): void {
  world.Game.passer[REFEREE] = data.player
}

/** A pass is complete if the next touch is a teammate's. */
function settlePass({ Game, Stats }: Match, _: number, { data }: Deed): void {
  const passer = Game.passer[REFEREE]
  if (passer && passer !== data.player && teamOf(passer) === teamOf(data.player))
    Stats.passesCompleted[teamOf(passer)]++
  Game.passer[REFEREE] = 0
}

function forgetPass(world: Match): void {
  world.Game.passer[REFEREE] = 0
}

function addXg(world: Match, _: number, { data }: EventOf<typeof Shot>): void {
  world.Stats.xg[teamOf(data.player)] += data.xg
}

function countSave(world: Match, _: number, { data }: EventOf<typeof Save>): void {
  world.Stats.shotsOnTarget[teamOf(data.shooter)]++
}

const notOwnGoal = (_world: Match, _: number, { data }: EventOf<typeof Goal>) => !data.own

/** A restart counts once it is taken, so that these figures agree with the list of actions. */
function countRestart({ Game, Stats }: Match): void {
  const team = Game.possession[REFEREE]
  const restart = Game.restart[REFEREE]
  if (restart === Restart.corner) Stats.corners[team]++
  else if (restart === Restart.throwIn) Stats.throwIns[team]++
  else if (restart === Restart.goalKick) Stats.goalKicks[team]++
  else if (restart === Restart.penalty) Stats.penalties[team]++
}

/** A second yellow counts as a yellow and a red. A foul that was let go counts only if it earns a card. */
function countCard({ Stats }: Match, _: number, { data }: EventOf<typeof Booking>): void {
  if (data.late) Stats.fouls[teamOf(data.player)]++
  if (data.card !== 'red') Stats.yellowCards[teamOf(data.player)]++
  if (data.card !== 'yellow') Stats.redCards[teamOf(data.player)]++
}

const inPlay = (world: Match) => world.Game.period[REFEREE] !== Period.shootout
const onTarget = count('shotsOnTarget')

/** Keeps the figures inside the simulation, so that they are right at any tick of a replay. */
export const StatisticianMachine = defineMachine(
  {
    id: 'statistician',
    initial: 'noShot',
    on: {
      pass: [
        { guard: isPass, target: '.noShot', actions: [settlePass, count('passes'), notePasser] },
        { target: '.noShot', actions: settlePass },
      ],
      shot: { guard: inPlay, target: '.shotInFlight', actions: [settlePass, count('shots'), addXg] },
      control: { target: '.noShot', actions: settlePass },
      deflection: { actions: settlePass },
      whistle: { target: '.noShot', actions: forgetPass },
      playOn: { actions: countRestart },
      foul: { actions: count('fouls') },
      offside: { actions: count('offsides') },
      booking: { actions: countCard },
    },
    states: {
      // A cross that drifts in counts as a shot.
      noShot: { on: { goal: { guard: notOwnGoal, actions: [count('shots'), onTarget] } } },
      shotInFlight: {
        on: {
          save: { target: 'shotSaved', actions: countSave },
          goal: { guard: notOwnGoal, actions: onTarget },
        },
      },
      shotSaved: {},
    },
  },
  { events: [Pass, Shot, Control, Deflection, Whistle, PlayOn, Foul, Offside, Booking, Goal, Save] },
)
