import { publish, random, teleport } from 'bitstate'
import { flyGhost } from '../ball/flight.ts'
import { imagineBall } from '../ball/forecast.ts'
import { deflect, launch, takeControl } from '../ball/touch.ts'
import { Save } from '../events.ts'
import { clamp, GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, inBox, length, ramp, toGoal } from '../pitch.ts'
import { clumsiness, directionOf, pressureOn, speedOf, ticksSinceTouch, wobble } from '../senses.ts'
import { BALL, type Match, REFEREE, Restart, teamOf } from '../world.ts'
import { judgeApproach, mayTouch } from './receiving.ts'
import { drift, FLAT_OUT, headFor } from './steering.ts'
import { quarry } from './tackling.ts'

/** A keeper's collider, in metres. */
export const KEEPER_REACH = 1.1
export const KEEPER_JUMP = 2.7
/** m/s off the mark. */
const DIVE_SPEED = 3.6
/** Metres outside the frame within which he still goes for the ball. */
const NEAR_MISS = 0.6
/** Seconds until the ball is level with him, at its present speed. */
const TIME_TO_STEP_BACK = 0.85
/** How hard a cross or a pass is to stop, against a shot of the same pace and height. */
const CROSS_DIFFICULTY = 0.25
/** The share of penalties at which the taker sends him the wrong way. */
const WRONG_WAY = 0.68

/** Stands between the ball and the middle of the goal: further out when it is far, or to meet a lone attacker. */
export function guardGoal(world: Match, eid: number): void {
  const { Position, Velocity } = world
  const direction = directionOf(world, eid)
  const depth = Math.max((Position.x[BALL] + Velocity.x[BALL] * 0.2) * direction + HALF_LENGTH, 0.5)
  const v = (Position.y[BALL] + Velocity.y[BALL] * 0.2) * direction
  const metres = length(depth, v)
  if (metres < 40 && Position.z[BALL] > 1 && !world.Ball.owner[BALL] && coverLine(world, eid)) return
  const attacker = quarry(world, eid)
  const through = attacker && metres < 20 && Math.abs(v) < depth + 2 && pressureOn(world, attacker) < 0.8
  const sweeping = world.Game.possession[REFEREE] === teamOf(eid) ? 0.26 : 0.2
  const out = Math.min(through ? 4.5 : 2 + sweeping * Math.max(depth - 24, 0), metres * 0.6)
  const u = Math.max((depth / metres) * out, 0.7) - HALF_LENGTH
  drift(world, eid, u, (v / metres) * out, metres < 35 ? 2 : 0.3)
}

/** The pitch y at which the ball, left alone, would pass within `margin` metres of the frame of his goal; else NaN. */
function crossingOf(world: Match, eid: number, margin: number): number {
  const direction = directionOf(world, eid)
  if (world.Velocity.x[BALL] * direction >= 0) return Number.NaN
  const ghost = imagineBall(world)
  const { x, y, z } = ghost.position
  for (let ticks = 0; ticks < 100 && x[0] * direction > -HALF_LENGTH; ticks++) flyGhost(ghost)
  const crossed = x[0] * direction <= -HALF_LENGTH
  return crossed && Math.abs(y[0]) < GOAL_HALF_WIDTH + margin && z[0] < GOAL_HEIGHT + margin
    ? y[0]
    : Number.NaN
}

const goalBound = (world: Match, eid: number, margin: number): boolean =>
  !Number.isNaN(crossingOf(world, eid, margin))

/** The pitch x at which he stands on his line. */
const lineOf = (world: Match, eid: number): number => (0.5 - HALF_LENGTH) * directionOf(world, eid)

/** Gets back to his line for a cross or a lob that is dropping into the goal. Returns whether there is one. */
function coverLine(world: Match, eid: number): boolean {
  const y = crossingOf(world, eid, NEAR_MISS)
  if (Number.isNaN(y)) return false
  headFor(world, eid, lineOf(world, eid), y, FLAT_OUT)
  return true
}

export function threatened(world: Match, eid: number): boolean {
  return !world.Ball.owner[BALL] && speedOf(world, BALL) > 9 && goalBound(world, eid, NEAR_MISS)
}

export function reactionMs(world: Match, eid: number): number {
  return world.Ball.restart[BALL] === Restart.penalty ? 0 : 330 - 160 * world.traits.keeping[eid]
}

function spring(world: Match, eid: number, dx: number, dy: number): void {
  const { Position, Velocity } = world
  const away = length(dx, dy) + 1e-9
  const speed = Math.min(DIVE_SPEED, away * 3)
  Velocity.x[eid] = (dx / away) * speed
  Velocity.y[eid] = (dy / away) * speed
  headFor(world, eid, Position.x[eid] + dx, Position.y[eid] + dy, DIVE_SPEED)
}

/**
 * Goes for the nearest point of the ball's line, or for where it will cross his own if that point is in the net or
 * he has time to step back. There is no time to watch a penalty, so he guesses.
 */
export function dive(world: Match, eid: number): void {
  const { Position, Velocity } = world
  const speed = speedOf(world, BALL) + 1e-9
  const acrossX = -Velocity.y[BALL] / speed
  const acrossY = Velocity.x[BALL] / speed
  let metres = (Position.x[BALL] - Position.x[eid]) * acrossX + (Position.y[BALL] - Position.y[eid]) * acrossY
  const isPenalty = world.Ball.restart[BALL] === Restart.penalty
  if (isPenalty && random(world, eid) < WRONG_WAY) metres = metres < 0 ? 3 : -3
  const seconds = length(Position.x[BALL] - Position.x[eid], Position.y[BALL] - Position.y[eid]) / speed
  const stepsBack =
    !isPenalty && (seconds > TIME_TO_STEP_BACK || Math.abs(Position.x[eid] + acrossX * metres) > HALF_LENGTH)
  const y = stepsBack ? crossingOf(world, eid, NEAR_MISS) : Number.NaN
  if (Number.isNaN(y)) spring(world, eid, acrossX * metres, acrossY * metres)
  else spring(world, eid, lineOf(world, eid) - Position.x[eid], y - Position.y[eid])
}

/** Until the ball has gone by. */
export function diveMs(world: Match, eid: number): number {
  const { x, y } = world.Position
  return clamp((1250 * length(x[BALL] - x[eid], y[BALL] - y[eid])) / (speedOf(world, BALL) + 1), 400, 2000)
}

export function canHandle(world: Match, eid: number): boolean {
  const { Ball, Position } = world
  const fromTeammate = Ball.backPass[BALL] === 1 && teamOf(Ball.toucher[BALL]) === teamOf(eid)
  return (
    mayTouch(world, eid) &&
    !fromTeammate &&
    inBox(-Position.x[BALL] * directionOf(world, eid), Position.y[BALL])
  )
}

/** The chance that he gets enough on a ball in reach to stop it. */
function stops(world: Match, eid: number): number {
  const { miss, height, speed } = judgeApproach(world, eid)
  const stretch = ramp(miss, 0.3, KEEPER_REACH + 0.1)
  const difficulty =
    0.07 + 0.43 * stretch + 0.25 * ramp(height, 1.6, 2.4) + 0.2 * ramp(ticksSinceTouch(world), 12, 4)
  const isCross = world.Ball.shooter[BALL] === 0 && ticksSinceTouch(world) > 18
  const hurry = ramp(speed, 6, 20) * ramp(ticksSinceTouch(world), 50, 18) * (isCross ? CROSS_DIFFICULTY : 1)
  return clamp(1 - difficulty * hurry * clumsiness(world.traits.keeping[eid]), 0.05, 1)
}

function holds(world: Match, eid: number): number {
  const { miss, height, speed } = judgeApproach(world, eid)
  const crowded = height > 1.4 ? 0.25 * pressureOn(world, eid) : 0
  const unseen = ramp(ticksSinceTouch(world), 45, 22)
  const difficulty = unseen * ramp(speed, 8, 21) * (0.5 + 0.5 * miss + 0.13 * speedOf(world, eid)) + crowded
  return clamp(1 - difficulty * clumsiness(world.traits.keeping[eid]), 0, 1)
}

// The weights of the three things that can happen when the ball comes within reach of his hands.
export const catchWeight = (world: Match, eid: number): number => stops(world, eid) * holds(world, eid)
export const parryWeight = (world: Match, eid: number): number => stops(world, eid) * (1 - holds(world, eid))
export const beatenWeight = (world: Match, eid: number): number => 1 - stops(world, eid)

/** Publishes a save if the ball is an opponent's shot on target, and says whether it was. */
function saves(world: Match, eid: number, held: boolean): boolean {
  const { Position } = world
  const shooter = world.Ball.shooter[BALL]
  const saved = shooter !== 0 && teamOf(shooter) !== teamOf(eid) && goalBound(world, eid, 0.1)
  if (saved) publish(world, Save, { from: eid, data: { player: eid, shooter, held } })
  // Within the tick the ball may have flown past his hands and over the line.
  const edge = HALF_LENGTH - 0.3
  teleport(world, BALL, clamp(Position.x[BALL], -edge, edge), Position.y[BALL], Position.z[BALL])
  return saved
}

export function gather(world: Match, eid: number): void {
  const high = world.Position.z[BALL] > 1
  takeControl(world, eid, saves(world, eid, true) ? 'catch' : high ? 'claim' : 'pickUp')
  world.Ball.inHands[BALL] = 1
}

/** Pushes a shot round the post or back into play, or punches a cross away. */
export function parry(world: Match, eid: number): void {
  const { Position } = world
  const direction = directionOf(world, eid)
  const speed = speedOf(world, BALL)
  const saved = saves(world, eid, false)
  const side = Position.y[BALL] + wobble(world, eid) < 0 ? -1 : 1
  if (saved && random(world, eid) < 0.7 && toGoal(-Position.x[BALL] * direction, Position.y[BALL]) < 7) {
    const dx = -HALF_LENGTH * direction - Position.x[BALL]
    launch(
      world,
      dx,
      side * (GOAL_HALF_WIDTH + 3.5) - Position.y[BALL],
      0.1 * wobble(world, eid),
      0.5 * speed,
      3,
    )
  } else {
    launch(world, direction, side, 0.4 * wobble(world, eid), 4 + 0.3 * speed, 1 + 3 * random(world, eid))
  }
  deflect(world, eid, saved ? 'parry' : 'punch')
}
