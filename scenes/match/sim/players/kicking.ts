import { publish, random, send } from 'bitstate'
import { airSeconds, arcRow, DRIVEN, GRAVITY, LOFTED, THROW_HEIGHT, THROWN } from '../ball/flight.ts'
import { launch, touch } from '../ball/touch.ts'
import { expectedGoals, PENALTY_XG } from '../choices/value.ts'
import { Chase, Pass, Shot } from '../events.ts'
import { GOAL_HALF_WIDTH, HALF_LENGTH, length, toGoal } from '../pitch.ts'
import { clumsiness, directionOf, isLive, pressureOn, restartNow, wobble } from '../senses.ts'
import {
  BALL,
  keeperOf,
  type Match,
  PLAYS,
  Play,
  RESTARTS,
  Restart,
  rivalOf,
  teamOf,
  VIEWER,
} from '../world.ts'

// Errors are standard deviations in radians, for a player of usual ability with time on the ball.
const PASS_ERROR = 0.045
/** Through the air, as in `PLAYS`: a pass, a through ball, a cross and a clearance. */
const AIR_ERROR = [0.08, 0.09, 0.135, 0.26]
const SHOT_ERROR = 0.096
const PENALTY_ERROR = 0.055
/** A still ball is easier to strike. */
const DEAD_BALL_ERROR = 0.85
/** The share of passes that are badly struck, and how many times their error is. */
const MISHIT_RATE = 0.07
const MISHIT_ERROR = 3.5

/** Books and publishes a pass whose velocity is already set, and calls its receiver to it. */
export function announcePass(world: Match, eid: number, play: number, to: number, body: string): void {
  const { Ball, Position } = world
  const restart = restartNow(world)
  touch(world, eid)
  Ball.shooter[BALL] = 0
  Ball.receiver[BALL] = to
  Ball.restart[BALL] = restart
  Ball.backPass[BALL] = body === 'head' ? 0 : 1
  const x = Position.x[BALL]
  const y = Position.y[BALL]
  publish(world, Pass, {
    from: eid,
    data: { player: eid, to, kind: PLAYS[play], restart: RESTARTS[restart], body, x, y },
  })
  if (to) send(world, to, Chase, { from: eid })
}

/** Plays the pass, through ball, cross or clearance that is in `Plan`. `difficulty` multiplies its error. */
export function strikePass(world: Match, eid: number, difficulty: number): void {
  const { Plan, Position } = world
  const play = Plan.play[BALL]
  const dx = Plan.x[BALL] - Position.x[BALL]
  const dy = Plan.y[BALL] - Position.y[BALL]
  const thrown = restartNow(world) === Restart.throwIn
  const mishit =
    !thrown && random(world, eid) < MISHIT_RATE * clumsiness(world.traits.passing[eid]) ? MISHIT_ERROR : 1
  const error =
    difficulty *
    clumsiness(world.traits.passing[eid]) *
    (isLive(world) ? 1 + 0.7 * pressureOn(world, eid) : DEAD_BALL_ERROR)
  const body = thrown || (world.Ball.inHands[BALL] && Plan.speed[BALL] > 0) ? 'hands' : 'foot'
  if (Plan.speed[BALL] > 0) {
    const speed = Math.min(Plan.speed[BALL] * (1 + 0.07 * error * wobble(world, eid)), 26)
    Position.z[BALL] = 0
    launch(world, dx, dy, PASS_ERROR * error * mishit * wobble(world, eid), speed, 0)
  } else {
    const arc = thrown ? THROWN : play === Play.cross ? DRIVEN : LOFTED
    // Aimed to land a little beyond the man, so that it reaches him off the ground.
    const beyond = play === Play.cross ? 2 : 1
    const metres = (length(dx, dy) + beyond) * (1 + 0.09 * error * (0.4 + 0.6 * mishit) * wobble(world, eid))
    const speed = arc.speed[arcRow(Math.max(metres, 3))]
    const spread = thrown ? PASS_ERROR : AIR_ERROR[play]
    Position.z[BALL] = thrown ? THROW_HEIGHT : 0
    launch(world, dx, dy, spread * error * wobble(world, eid), speed, speed * arc.rise)
  }
  announcePass(world, eid, play, Plan.to[BALL], body)
}

/** Where across the goal to aim, in pitch y: mostly the side that the keeper leaves open. */
function pickCorner(world: Match, eid: number): number {
  const { Position, Pad } = world
  const inside = GOAL_HALF_WIDTH - 0.7 - 1.2 * random(world, eid)
  if (Pad.player[VIEWER] === eid && Pad.y[VIEWER] !== 0) return Pad.y[VIEWER] < 0 ? -inside : inside
  const keeper = keeperOf(rivalOf(teamOf(eid)))
  const depth = Math.abs(HALF_LENGTH * directionOf(world, eid) - Position.x[BALL])
  const toKeeper = Math.max(Math.abs(Position.x[keeper] - Position.x[BALL]), 0.5)
  const covered = Position.y[BALL] + ((Position.y[keeper] - Position.y[BALL]) * depth) / toKeeper
  return covered + wobble(world, eid) > 0 ? -inside : inside
}

/** Aims at the goal at `speed`, misses by about `error` radians each way, and publishes the shot. */
export function shootAt(world: Match, eid: number, speed: number, error: number, body: string): void {
  const { Position, Ball } = world
  const restart = restartNow(world)
  const direction = directionOf(world, eid)
  const x = Position.x[BALL]
  const y = Position.y[BALL]
  const dx = HALF_LENGTH * direction - x
  const dy = pickCorner(world, eid) - y
  const seconds = airSeconds(length(dx, dy), speed)
  const height = restart === Restart.freeKick ? 1.9 : 0.4 + 1.4 * random(world, eid)
  const lift = (height - Position.z[BALL]) / seconds + 0.54 * GRAVITY * seconds
  launch(world, dx, dy, error * wobble(world, eid), speed, lift + speed * 0.7 * error * wobble(world, eid))
  touch(world, eid)
  Ball.shooter[BALL] = eid
  Ball.restart[BALL] = restart
  const xg = restart === Restart.penalty ? PENALTY_XG : expectedGoals(x * direction, y, body === 'head')
  publish(world, Shot, { from: eid, data: { player: eid, restart: RESTARTS[restart], body, xg, x, y } })
}

export function strikeShot(world: Match, eid: number, difficulty: number): void {
  const { Position, traits } = world
  const restart = restartNow(world)
  const metres = toGoal(Position.x[BALL] * directionOf(world, eid), Position.y[BALL])
  const power = Math.min(17 + 0.4 * metres, 25) + 3 * traits.shooting[eid] + 1.5 * wobble(world, eid)
  const error = difficulty * clumsiness(traits.shooting[eid])
  if (restart === Restart.penalty) shootAt(world, eid, power, PENALTY_ERROR * error, 'foot')
  else if (restart === Restart.freeKick) shootAt(world, eid, power - 3, 0.75 * SHOT_ERROR * error, 'foot')
  else shootAt(world, eid, power, SHOT_ERROR * error * (1 + 0.5 * pressureOn(world, eid)), 'foot')
}
