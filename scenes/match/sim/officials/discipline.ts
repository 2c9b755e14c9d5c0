import { defineMachine, type EventOf, publish, send } from 'bitstate'
import {
  Advantage,
  Booking,
  Challenge,
  Control,
  Deflection,
  Dismissal,
  Foul,
  Pass,
  Shot,
  Whistle,
} from '../events.ts'
import { inBox, toGoal } from '../pitch.ts'
import { directionOf, isLive } from '../senses.ts'
import { BALL, Card, isKeeper, keeperOf, LAST_PLAYER, type Match, REFEREE, SQUAD, teamOf } from '../world.ts'
import { stopPlay } from './restarts.ts'

/** A challenge's force above which it is reckless, and above which it endangers an opponent. */
const RECKLESS = 0.742
const EXCESSIVE = 0.943
const ADVANTAGE_MS = 2500
/** The laws abandon a match with fewer. Here the referee keeps his red card in his pocket instead. */
const FEWEST_PLAYERS = 7

type Challenged = EventOf<typeof Challenge>

/** The offender's outfield teammates who are nearer to their goal than the victim is. */
function coveringDefenders(world: Match, offender: number, victim: number): number {
  const { Position, Player } = world
  const direction = directionOf(world, victim)
  const keeper = keeperOf(teamOf(offender))
  const metres = toGoal(Position.x[victim] * direction, Position.y[victim])
  let count = 0
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (
      eid !== offender &&
      !Player.sentOff[eid] &&
      toGoal(Position.x[eid] * direction, Position.y[eid]) < metres + 2
    )
      count++
  }
  return count
}

function cardFor(world: Match, offender: number, victim: number, force: number): number {
  // There are no substitutes to replace a keeper with.
  if (isKeeper(offender)) return Card.none
  if (force > EXCESSIVE) return Card.red
  const direction = directionOf(world, victim)
  const u = world.Position.x[victim] * direction
  const v = world.Position.y[victim]
  const breaking = world.Ball.owner[BALL] === victim && world.Velocity.x[victim] * direction > 3
  const cover = coveringDefenders(world, offender, victim)
  if (breaking && cover === 0 && toGoal(u, v) < 30) return inBox(u, v) ? Card.yellow : Card.red
  return force > RECKLESS || (breaking && cover <= 2) ? Card.yellow : Card.none
}

function note(world: Match, _: number, { from, data }: Challenged): void {
  const { Offence, Player, Position } = world
  Offence.called[REFEREE] = 0
  Offence.player[REFEREE] = from
  Offence.victim[REFEREE] = data.victim
  Offence.x[REFEREE] = Position.x[data.victim]
  Offence.y[REFEREE] = Position.y[data.victim]
  Player.owed[from] = Math.max(Player.owed[from], cardFor(world, from, data.victim, data.force))
}

/** The fouled team still has the ball, going forward, and a penalty or a sending-off is not at stake. */
function betterToPlayOn(world: Match, _: number, { from, data }: Challenged): boolean {
  const { Position, Ball } = world
  const u = Position.x[data.victim] * directionOf(world, data.victim)
  if (!isLive(world) || data.down || u < -10 || inBox(u, Position.y[data.victim])) return false
  const card = cardFor(world, from, data.victim, data.force)
  if (card === Card.red || (card === Card.yellow && world.Player.booked[from])) return false
  return teamOf(Ball.toucher[BALL]) === teamOf(data.victim)
}

function parties({ Offence }: Match): { player: number; victim: number } {
  return { player: Offence.player[REFEREE], victim: Offence.victim[REFEREE] }
}

function signalAdvantage(world: Match): void {
  publish(world, Advantage, { from: REFEREE, data: parties(world) })
}

function callFoul(world: Match): void {
  const { x, y, called } = world.Offence
  called[REFEREE] = 1
  stopPlay(world)
  publish(world, Foul, { from: REFEREE, data: { ...parties(world), x: x[REFEREE], y: y[REFEREE] } })
}

function advantageLost(world: Match, _: number, { from }: EventOf): boolean {
  return isLive(world) && teamOf(from) === teamOf(world.Offence.player[REFEREE])
}

function playersLeft(world: Match, team: number): number {
  let count = 0
  for (let i = 0; i < SQUAD; i++) count += 1 - world.Player.sentOff[keeperOf(team) + i]
  return count
}

/** Shows every card that is owed. Play has stopped. */
export function showCards(world: Match): void {
  const { Player } = world
  const called = world.Offence.called[REFEREE] === 1
  for (let player = 1; player <= LAST_PLAYER; player++) {
    if (!Player.owed[player]) continue
    const card = Player.owed[player] === Card.red ? 'red' : Player.booked[player] ? 'secondYellow' : 'yellow'
    Player.owed[player] = Card.none
    if (card !== 'yellow' && playersLeft(world, teamOf(player)) <= FEWEST_PLAYERS) continue
    publish(world, Booking, {
      from: REFEREE,
      data: { player, card, late: !called || world.Offence.player[REFEREE] !== player },
    })
    if (card === 'yellow') Player.booked[player] = 1
    else {
      Player.sentOff[player] = 1
      send(world, player, Dismissal, { from: REFEREE })
    }
  }
}

const callBack = { guard: advantageLost, target: 'watching', actions: callFoul } as const

/** Fouls, advantage and cards. */
export const DisciplineMachine = defineMachine(
  {
    id: 'discipline',
    initial: 'watching',
    on: {
      challenge: [
        { guard: betterToPlayOn, target: '.advantage', actions: note },
        { guard: isLive, target: '.watching', actions: [note, callFoul] },
      ],
    },
    states: {
      watching: {},
      advantage: {
        entry: signalAdvantage,
        on: {
          control: callBack,
          pass: callBack,
          deflection: callBack,
          shot: 'watching',
          whistle: 'watching',
        },
        after: { [ADVANTAGE_MS]: 'watching' },
      },
    },
  },
  { events: [Challenge, Control, Pass, Deflection, Shot, Whistle] },
)
