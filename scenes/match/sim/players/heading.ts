import { random, send } from 'bitstate'
import { launch } from '../ball/touch.ts'
import { canObey } from '../choices/ordered.ts'
import { Challenge } from '../events.ts'
import { HALF_LENGTH, length, ramp, toGoal } from '../pitch.ts'
import { clumsiness, directionOf, distance, nearest, pressureOn, wobble } from '../senses.ts'
import { BALL, Job, keeperOf, type Match, OnBall, Play, REFEREE, rivalOf, SQUAD, teamOf } from '../world.ts'
import { announcePass, shootAt } from './kicking.ts'

/** Metres from the ball within which an opponent jumps for it too. */
const DUEL_RANGE = 1.9
/** The share of aerial duels in which the loser fouls the winner. */
const AERIAL_FOUL_RATE = 0.1
/** The share of contested headers that are met well enough to aim at goal. The rest are flicked on. */
const CLEAN_HEADER_RATE = 0.52
/** Metres from goal within which he heads at it: by choice, and if he is told to shoot first time. */
const HEADING_RANGE = 13.5
const ORDERED_RANGE = 17
/** Standard deviations in radians. */
const HEADER_ERROR = 0.28
const CLEARING_ERROR = 0.6

function nearbyTeammate(world: Match, eid: number): number {
  const { Position, Player } = world
  const direction = directionOf(world, eid)
  const keeper = keeperOf(teamOf(eid))
  let to = 0
  let least = Number.POSITIVE_INFINITY
  for (let mate = keeper + 1; mate < keeper + SQUAD; mate++) {
    const cost =
      Math.abs(distance(world, eid, mate) - 9) - 0.35 * (Position.x[mate] - Position.x[eid]) * direction
    if (mate === eid || Player.sentOff[mate] || cost >= least) continue
    least = cost
    to = mate
  }
  return to
}

function nodTo(world: Match, eid: number, to: number, error: number): void {
  const { Position } = world
  const dx = Position.x[to] - Position.x[BALL]
  const dy = Position.y[to] - Position.y[BALL]
  launch(
    world,
    dx,
    dy,
    HEADER_ERROR * error * wobble(world, eid),
    Math.min(4 + 0.5 * length(dx, dy), 13),
    2.5,
  )
  announcePass(world, eid, Play.pass, to, 'head')
}

/** Gets the ball away from goal first time. A hurried man puts it anywhere, even behind. */
export function clearFirstTime(world: Match, eid: number, error: number, body: string): void {
  const { Position, Velocity } = world
  const direction = directionOf(world, eid)
  const depth = HALF_LENGTH + Position.x[BALL] * direction
  // Some of the ball's own pace stays on it, so a cross tends to be flicked on.
  let dx = 10 * direction + 0.4 * Velocity.x[BALL]
  let dy = 0.6 * Position.y[BALL] + 0.6 * Velocity.y[BALL]
  if (random(world, eid) < 0.7 * ramp(depth, 17, 7) * (0.3 + 0.7 * pressureOn(world, eid))) {
    // Safety first: behind, well wide of the goal.
    dx = -depth * direction
    dy = (dy < 0 ? -1 : 1) * (8 + 1.4 * depth) - 0.3 * Position.y[BALL]
  }
  const speed = (body === 'head' ? 11 : 17) + 2 * wobble(world, eid)
  const spread = CLEARING_ERROR * error * (dx * direction < 0 ? 0.35 : 1)
  launch(world, dx, dy, spread * wobble(world, eid), speed, 3.5 + 4 * random(world, eid))
  announcePass(world, eid, Play.clearance, 0, body)
}

function head(world: Match, eid: number, contested: boolean): void {
  const u = world.Position.x[BALL] * directionOf(world, eid)
  const v = world.Position.y[BALL]
  const error = clumsiness(world.traits.heading[eid]) * (contested ? 1.4 : 1)
  const clean = !contested || random(world, eid) < CLEAN_HEADER_RATE
  const order = world.OnBall.firstTime[eid] && canObey(world, eid) ? world.OnBall.type[eid] : OnBall.none
  if (clean && (order === OnBall.pass || order === OnBall.cross))
    nodTo(world, eid, world.OnBall.to[eid], error)
  else if (clean && toGoal(u, v) < (order === OnBall.shoot ? ORDERED_RANGE : HEADING_RANGE))
    shootAt(world, eid, 13 + 4 * random(world, eid), HEADER_ERROR * error, 'head')
  else if (u < -22 || (contested && u < 0)) clearFirstTime(world, eid, error, 'head')
  else nodTo(world, eid, nearbyTeammate(world, eid), error)
}

/** The player jumps for the ball. If an opponent jumps with him, the better placed and abler tends to win. */
export function jumpForBall(world: Match, eid: number): void {
  const { Position, Player, traits } = world
  const rival = nearest(world, rivalOf(teamOf(eid)), Position.x[BALL], Position.y[BALL])
  const away = distance(world, rival, BALL)
  if (away > DUEL_RANGE || Player.job[rival] > Job.onBall || Player.offside[rival]) {
    head(world, eid, false)
    return
  }
  // Near a goal the defender has the easier job: any contact will do.
  const attacking = (Position.x[BALL] * directionOf(world, eid)) / HALF_LENGTH
  const edge = 0.2 * (away - distance(world, eid, BALL)) + 0.7 * (traits.heading[eid] - traits.heading[rival])
  const winner = random(world, eid) < 0.5 + edge - 0.14 * attacking ? eid : rival
  head(world, winner, true)
  if (random(world, eid) < AERIAL_FOUL_RATE) {
    // Referees rarely punish a defender for a tussle in his own box, and defenders know how far to go.
    const u = Position.x[BALL] * directionOf(world, winner)
    const fouled = u > 34 && random(world, eid) < 0.9 ? eid + rival - winner : winner
    const data = { victim: fouled, force: 0.85 * random(world, eid), down: true }
    send(world, REFEREE, Challenge, { from: eid + rival - fouled, data })
  }
}
