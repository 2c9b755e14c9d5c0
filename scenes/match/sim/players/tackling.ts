import { publish, random, send } from 'bitstate'
import { deflect, launch, takeControl } from '../ball/touch.ts'
import { Challenge, Dispossessed, TakeOn, Tripped } from '../events.ts'
import { inBox, ramp } from '../pitch.ts'
import { directionOf, distance, isLive, speedOf, ticksSinceTouch, wobble } from '../senses.ts'
import { BALL, isKeeper, type Match, REFEREE, teamOf } from '../world.ts'
import { FLAT_OUT, headFor } from './steering.ts'

export const LUNGE_MS = 200
/** Metres from the ball. */
const TACKLE_RANGE = 1.9
/** Ticks after gaining the ball in which a player cannot be tackled. Fewer make the ball ping-pong. */
const PROTECTION_TICKS = 8

/** The opponent who has the ball at his feet, or 0. */
export function quarry(world: Match, eid: number): number {
  const owner = world.Ball.owner[BALL]
  return owner && !world.Ball.inHands[BALL] && isLive(world) && teamOf(owner) !== teamOf(eid) ? owner : 0
}

function inOwnBox(world: Match, eid: number, at: number): boolean {
  return inBox(-world.Position.x[at] * directionOf(world, eid), world.Position.y[at])
}

/** Asked five times a second: the nearer the ball, the likelier he goes in. */
export function commits(world: Match, eid: number): boolean {
  if (!quarry(world, eid) || ticksSinceTouch(world) < PROTECTION_TICKS) return false
  const nearness = ramp(distance(world, eid, BALL), TACKLE_RANGE, 0.5)
  const caution = inOwnBox(world, eid, BALL) && !isKeeper(eid) ? 0.8 : 1
  return (
    nearness > 0 &&
    random(world, eid) < nearness * caution * (0.13 + 0.24 * world.traits.pressing[teamOf(eid)])
  )
}

export function lunge(world: Match, eid: number): void {
  const { Position, Velocity } = world
  world.Player.man[eid] = quarry(world, eid)
  const x = Position.x[BALL] + Velocity.x[BALL] * 0.3
  headFor(world, eid, x, Position.y[BALL] + Velocity.y[BALL] * 0.3, FLAT_OUT)
}

/** Whether the man he went for still has the ball. */
function stillOn(world: Match, eid: number): boolean {
  const man = world.Player.man[eid]
  return man !== 0 && quarry(world, eid) === man
}

/** 1 when the carrier's body is between the tackler and the ball, 0 when the ball is between them. */
function shielded(world: Match, eid: number): number {
  return ramp(distance(world, eid, BALL) - distance(world, eid, world.Player.man[eid]), -0.4, 0.5)
}

// The weights of a duel's four ends.

export function winWeight(world: Match, eid: number): number {
  if (!stillOn(world, eid)) return 0
  const { tackling, dribbling } = world.traits
  const skill = 1 + 1.2 * (tackling[eid] - dribbling[world.Player.man[eid]])
  return Math.max(0.1, skill) * ramp(distance(world, eid, BALL), 2.1, 0.7) * (1 - 0.5 * shielded(world, eid))
}

export function foulWeight(world: Match, eid: number): number {
  const man = world.Player.man[eid]
  if (!man || !isLive(world)) return 0
  const care = (inOwnBox(world, eid, man) ? 0.95 : 1) * (world.Player.booked[eid] ? 0.5 : 1)
  const contact = ramp(distance(world, eid, man), 2.2, 0.8) * (0.6 + 0.7 * shielded(world, eid))
  return (stillOn(world, eid) ? 0.72 : 0.16) * contact * care * (1.7 - world.traits.tackling[eid])
}

export const missWeight = (world: Match, eid: number): number => (stillOn(world, eid) ? 0.35 : 0)
export const tooLateWeight = (world: Match, eid: number): number => (stillOn(world, eid) ? 0 : 1)

export function winBall(world: Match, eid: number): void {
  send(world, world.Player.man[eid], Dispossessed, { from: eid })
  takeControl(world, eid, 'tackle')
}

export function pokeBall(world: Match, eid: number): void {
  const { Position } = world
  send(world, world.Player.man[eid], Dispossessed, { from: eid })
  // Away from his own foot, and by choice towards the nearer touchline.
  const dy = Position.y[BALL] - Position.y[eid] + Position.y[BALL] / 18
  const speed = 6 + 6 * random(world, eid)
  launch(world, Position.x[BALL] - Position.x[eid], dy, 0.6 * wobble(world, eid), speed, random(world, eid))
  deflect(world, eid, 'tackle')
}

export function getBeaten(world: Match, eid: number): void {
  const player = world.Player.man[eid]
  const data = { player, beaten: eid, x: world.Position.x[player], y: world.Position.y[player] }
  publish(world, TakeOn, { from: player, data })
}

export function commitFoul(world: Match, eid: number): void {
  const victim = world.Player.man[eid]
  const recklessness = 0.12 * shielded(world, eid) + 0.14 * ramp(speedOf(world, eid), 2, 7)
  const force = recklessness + random(world, eid) * (world.Player.booked[eid] ? 0.66 : 0.8)
  const down = force > 0.25
  if (down) send(world, victim, Tripped, { from: eid })
  send(world, REFEREE, Challenge, { from: eid, data: { victim, force, down: down && stillOn(world, eid) } })
}
