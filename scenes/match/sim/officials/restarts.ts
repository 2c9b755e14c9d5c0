import { publish, random } from 'bitstate'
import { onSpot } from '../ball/machine.ts'
import { Whistle } from '../events.ts'
import { clamp, GOAL_AREA_DEPTH, HALF_LENGTH, HALF_WIDTH, inBox, length, PENALTY_DISTANCE } from '../pitch.ts'
import { isDelivery } from '../team/set-pieces.ts'
import {
  AWAY,
  BALL,
  HOME,
  LAST_PLAYER,
  type Match,
  Period,
  REFEREE,
  RESTARTS,
  Restart,
  rivalOf,
  teamOf,
} from '../world.ts'

/** The usual seconds from the whistle to each restart, as in `RESTARTS`. */
const USUAL_WAIT = [0, 38, 14.5, 27, 33, 25, 22, 60]
const DELIVERY_WAIT = 50
const SHOOTOUT_WAIT = 24
const FIRST_WAIT = 1.5

export function stopPlay({ Game, Ball }: Match): void {
  Game.live[REFEREE] = 0
  Ball.owner[BALL] = 0
  Ball.inHands[BALL] = 0
}

export function award(world: Match, restart: number, team: number, x: number, y: number): void {
  const { Game } = world
  stopPlay(world)
  Game.restart[REFEREE] = restart
  Game.possession[REFEREE] = team
  Game.taker[REFEREE] = 0
  Game.spotX[REFEREE] = x
  Game.spotY[REFEREE] = y
}

export function awardPenalty(world: Match, team: number): void {
  award(world, Restart.penalty, team, (HALF_LENGTH - PENALTY_DISTANCE) * world.Team.direction[team], 0)
}

export function awardFreeKick(world: Match, restart: number, team: number, x: number, y: number): void {
  if (restart === Restart.freeKick && inBox(x * world.Team.direction[team], y)) awardPenalty(world, team)
  else
    award(
      world,
      restart,
      team,
      clamp(x, 1 - HALF_LENGTH, HALF_LENGTH - 1),
      clamp(y, 0.5 - HALF_WIDTH, HALF_WIDTH - 0.5),
    )
}

/** The team that attacks the end of the pitch where x is. */
export function attackersAt(world: Match, x: number): number {
  return x * world.Team.direction[HOME] > 0 ? HOME : AWAY
}

/** A throw-in, corner or goal kick, for a ball that left the pitch at (x, y). */
export function awardForOut(world: Match, x: number, y: number): void {
  const team = rivalOf(teamOf(world.Ball.toucher[BALL]))
  const end = x < 0 ? -1 : 1
  const side = y < 0 ? -1 : 1
  if (Math.abs(y) - HALF_WIDTH > Math.abs(x) - HALF_LENGTH) {
    award(world, Restart.throwIn, team, clamp(x, 1 - HALF_LENGTH, HALF_LENGTH - 1), side * HALF_WIDTH)
  } else if (team === attackersAt(world, x)) {
    award(world, Restart.corner, team, end * (HALF_LENGTH - 0.4), side * (HALF_WIDTH - 0.4))
  } else award(world, Restart.goalKick, team, end * (HALF_LENGTH - GOAL_AREA_DEPTH), side * 4)
}

export function blowWhistle(world: Match): void {
  const { Game } = world
  const restart = RESTARTS[Game.restart[REFEREE]]
  const side = Game.possession[REFEREE] - HOME
  publish(world, Whistle, {
    from: REFEREE,
    data: { restart, side, x: Game.spotX[REFEREE], y: Game.spotY[REFEREE] },
  })
}

/** The seconds that players expect to have for getting into place. */
export function usualWait(world: Match): number {
  const { Game } = world
  const restart = Game.restart[REFEREE]
  if (Game.period[REFEREE] === Period.shootout) return SHOOTOUT_WAIT
  if (Game.period[REFEREE] === Period.firstHalf && !Game.startedAt[REFEREE]) return FIRST_WAIT
  return restart === Restart.freeKick && isDelivery(world) ? DELIVERY_WAIT : USUAL_WAIT[restart]
}

export function waitMs(world: Match): number {
  return 1000 * usualWait(world) * (0.75 + 0.5 * random(world, REFEREE))
}

/** Whether the ball is on its spot and every player has got to where he was sent. */
export function allSet(world: Match): boolean {
  const { Position, Player } = world
  for (let eid = 1; eid <= LAST_PLAYER; eid++) {
    const away = length(Player.toX[eid] - Position.x[eid], Player.toY[eid] - Position.y[eid])
    if (away > 0.4 && !Player.sentOff[eid]) return false
  }
  return onSpot(world)
}
