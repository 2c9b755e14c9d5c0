import { isTouching, random, send } from 'bitstate'
import { FOLLOW_THROUGH } from '../ball/forecast.ts'
import { deflect, launch } from '../ball/touch.ts'
import { Interference } from '../events.ts'
import { clamp, inBox, length, ramp, toGoal } from '../pitch.ts'
import { clumsiness, directionOf, isLive, pressureOn, speedOf, ticksSinceTouch, wobble } from '../senses.ts'
import { BALL, Job, type Match, Period, REFEREE, teamOf } from '../world.ts'
import { clearFirstTime } from './heading.ts'

/** A player's collider: how far he can stretch and how high he can jump, in metres. */
export const REACH = 0.85
export const JUMP = 2.4
/** Half the width of a man who has no time to move, with the ball's radius. */
const BODY = 0.5
const CHEST_HEIGHT = 1.35
/** Ticks before anyone can do more than be hit by a ball. */
const REACTION_TICKS = 7
/** m/s. Nobody brings a faster ball under control. */
const TOO_FAST = 20

/** Fills `scratch.approach` with how near the ball will pass the player, how high and how fast. */
export function judgeApproach({ Position, Velocity, scratch: { approach } }: Match, eid: number) {
  const dx = Position.x[BALL] - Position.x[eid]
  const dy = Position.y[BALL] - Position.y[eid]
  const vx = Velocity.x[BALL] - Velocity.x[eid]
  const vy = Velocity.y[BALL] - Velocity.y[eid]
  const seconds = clamp(-(dx * vx + dy * vy) / (vx * vx + vy * vy + 0.01), -0.04, 0.15)
  approach.miss = length(dx + vx * seconds, dy + vy * seconds)
  approach.height = Math.max(0, Position.z[BALL] + Velocity.z[BALL] * seconds)
  approach.speed = length(vx, vy)
  return approach
}

/** Whether the ball is loose, live, and not one that the laws or his last kick keep from this player. */
export function mayTouch(world: Match, eid: number): boolean {
  const { Ball } = world
  const since = ticksSinceTouch(world)
  if (Ball.owner[BALL] || !isLive(world) || since === 0) return false
  return Ball.toucher[BALL] !== eid || (since >= FOLLOW_THROUGH && !Ball.restart[BALL])
}

export const Meeting = { none: 0, offside: 1, block: 2, header: 3, clearance: 4, feet: 5 } as const

/** What happens between a player and a ball that is within his reach. */
export function meeting(world: Match, eid: number): number {
  const { Ball, Player, Position } = world
  if (!mayTouch(world, eid) || world.Game.period[REFEREE] === Period.shootout) return Meeting.none
  const { miss, height, speed } = judgeApproach(world, eid)
  const ours = teamOf(Ball.toucher[BALL]) === teamOf(eid)
  const job = Player.job[eid]
  const hurried = ticksSinceTouch(world) < REACTION_TICKS && speed > 7
  const shot = Ball.shooter[BALL] !== 0 && speed > 13
  // He lets a teammate's ball run to the man it was meant for.
  if (ours && (shot || (job !== Job.chasing && job !== Job.piloted && speed > 5))) return Meeting.none
  if (hurried || shot || speed > TOO_FAST || job > Job.onBall) {
    if ((ours && hurried) || speed < 7) return Meeting.none
    if (miss > (shot ? REACH : BODY) || height > 1.95) return Meeting.none
    return Player.offside[eid] ? Meeting.offside : Meeting.block
  }
  if (height > JUMP - 0.15) return Meeting.none
  if (Player.offside[eid]) return Meeting.offside
  const u = Position.x[eid] * directionOf(world, eid)
  const pressure = pressureOn(world, eid)
  if (height > CHEST_HEIGHT && (pressure > 0.35 || toGoal(u, Position.y[eid]) < 12)) return Meeting.header
  if (!ours && inBox(-u, Position.y[eid]) && pressure > 0.3) return Meeting.clearance
  return Meeting.feet
}

/** For a ball that stays in reach, and so begins no new contact. */
export function ballInReach(world: Match, eid: number): boolean {
  return isTouching(world, BALL, eid)
}

/** The chance of a clean first touch. It falls with the ball's pace and height, a stretch, and company. */
export function cleanTouch(world: Match, eid: number): number {
  const { miss, height, speed } = judgeApproach(world, eid)
  const stolen = teamOf(world.Ball.toucher[BALL]) !== teamOf(eid)
  const pace = ramp(speed, 4, 18)
  const difficulty =
    0.04 * pace +
    0.1 * ramp(height, 0.3, 1.6) +
    (stolen ? 0.75 : 0.15) * pace * ramp(miss, 0.2, 0.9) +
    0.05 * pressureOn(world, eid)
  return clamp(1 - difficulty * clumsiness(world.traits.dribbling[eid]), 0.05, 1)
}

export function miscontrol(world: Match, eid: number): void {
  const { Velocity } = world
  const speed = 2.5 + speedOf(world, BALL) * (0.25 + 0.45 * random(world, eid))
  launch(world, Velocity.x[BALL], Velocity.y[BALL], 0.9 * wobble(world, eid), speed, 2.5 * random(world, eid))
  deflect(world, eid, 'miscontrol')
}

/** The ball hits a player: full on it comes back slowly, and off his edge it flies on. */
export function block(world: Match, eid: number): void {
  const { Velocity } = world
  const glancing = clamp(judgeApproach(world, eid).miss / REACH + 0.25 * wobble(world, eid), 0, 1)
  const turn = (2.6 - 2.3 * Math.sqrt(glancing)) * (random(world, eid) < 0.5 ? -1 : 1)
  const speed = speedOf(world, BALL) * (0.3 + 0.45 * glancing)
  launch(world, Velocity.x[BALL], Velocity.y[BALL], turn, speed, 0.4 * speed * random(world, eid))
  deflect(world, eid, 'block')
}

export function hackClear(world: Match, eid: number): void {
  clearFirstTime(world, eid, clumsiness(world.traits.tackling[eid]), 'foot')
}

export function interfere(world: Match, eid: number): void {
  send(world, REFEREE, Interference, { from: eid })
}
