// A coach's order for the ball, as an option like any other. The kick itself is the same as for the player's own choice.
import { rollingSpeed } from '../ball/flight.ts'
import { HALF_LENGTH, length, toGoal } from '../pitch.ts'
import { directionOf, restartNow } from '../senses.ts'
import { BALL, Height, type Match, OnBall, Play, Restart } from '../world.ts'
import {
  addOption,
  CARRY_METRES,
  LONGEST_THROW,
  leadOf,
  onPitchX,
  onPitchY,
  usualArrival,
} from './options.ts'
import { laneSafety } from './safety.ts'

/** Metres. From further out, all that a player can do is hit it high towards the goal. */
const LONGEST_SHOT = 42
/** Metres. Left to himself, he lifts a pass that is longer than the first, or than the second if its lane is shut. */
const LONGEST_GROUND_PASS = 38
const SHORTEST_LOB = 24
/** Metres from the end of a carry at which he has arrived. */
const ARRIVED = 1.5

/** Whether the player holds an order for the ball that the laws and the moment allow. */
export function canObey(world: Match, eid: number): boolean {
  const { OnBall: order, Position } = world
  const type = order.type[eid]
  if (type === OnBall.none) return false
  const restart = restartNow(world)
  const atFeet = restart === Restart.none && !world.Ball.inHands[BALL]
  if (type === OnBall.shoot) return atFeet || restart === Restart.freeKick
  if (type === OnBall.carry) {
    const direction = directionOf(world, eid)
    const du = onPitchX(order.u[eid]) - Position.x[eid] * direction
    return atFeet && length(du, onPitchY(order.v[eid]) - Position.y[eid] * direction) > ARRIVED
  }
  return restart !== Restart.penalty && !world.Player.sentOff[order.to[eid]]
}

/** Offers a play towards a pitch point, cut short at `most` metres from the ball. */
function offer(world: Match, play: number, to: number, x: number, y: number, most: number): void {
  const { Position } = world
  const dx = x - Position.x[BALL]
  const dy = y - Position.y[BALL]
  const share = Math.min(1, most / (length(dx, dy) + 1e-9))
  addOption(world, play, to, Position.x[BALL] + dx * share, Position.y[BALL] + dy * share, 1, 0)
}

function offerPass(world: Match, eid: number, team: number): void {
  const { OnBall: order, Position, Velocity } = world
  const direction = world.Team.direction[team]
  const to = order.to[eid]
  const lead = leadOf(length(Position.x[to] - Position.x[BALL], Position.y[to] - Position.y[BALL]))
  const x = order.aimed[eid] ? order.u[eid] * direction : onPitchX(Position.x[to] + Velocity.x[to] * lead)
  const y = order.aimed[eid] ? order.v[eid] * direction : onPitchY(Position.y[to] + Velocity.y[to] * lead)
  const thrown = restartNow(world) === Restart.throwIn
  const crossed = order.type[eid] === OnBall.cross && !thrown
  offer(world, crossed ? Play.cross : Play.pass, to, x, y, thrown ? LONGEST_THROW : Number.POSITIVE_INFINITY)
  if (thrown || crossed || order.height[eid] === Height.air) return
  const metres = length(x - Position.x[BALL], y - Position.y[BALL])
  const speed = order.speed[eid] || rollingSpeed(metres, usualArrival(metres))
  const isShut = () => laneSafety(world, team, x, y, metres / (0.75 * speed), 1.5) < 0.5
  const lifts = metres > LONGEST_GROUND_PASS || (metres > SHORTEST_LOB && isShut())
  if (order.height[eid] === Height.ground || !lifts) world.scratch.options.speed[0] = speed
}

/** Makes the player's order the only entry of `scratch.options`. He must be able to obey it. */
export function offerOrder(world: Match, eid: number, team: number): void {
  const { OnBall: order, Position } = world
  const { options } = world.scratch
  const direction = world.Team.direction[team]
  options.count = 0
  options.weight[0] = 1
  if (order.type[eid] === OnBall.carry) {
    const x = onPitchX(order.u[eid] * direction)
    offer(world, Play.carry, eid, x, onPitchY(order.v[eid] * direction), CARRY_METRES)
  } else if (order.type[eid] === OnBall.shoot) {
    const inRange = toGoal(Position.x[BALL] * direction, Position.y[BALL]) <= LONGEST_SHOT
    addOption(world, inRange ? Play.shot : Play.clearance, 0, HALF_LENGTH * direction, 0, 1, 0)
  } else offerPass(world, eid, team)
}
