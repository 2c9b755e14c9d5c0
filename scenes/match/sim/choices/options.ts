import { cos, sin } from 'bitstate'
import { arcRow, DRIVEN, LOFTED, rollingSpeed, THROWN } from '../ball/flight.ts'
import { clamp, HALF_LENGTH, HALF_WIDTH, inBox, length, ramp, toGoal } from '../pitch.ts'
import { directionOf, offsideLine, pressureOn, restartNow, spaceAt } from '../senses.ts'
import { patience } from '../team/mood.ts'
import { BALL, isKeeper, keeperOf, type Match, Play, Restart, rivalOf, SQUAD, teamOf } from '../world.ts'
import { carrySafety, landingSafety, laneSafety, shortfall } from './safety.ts'
import { expectedGoals, threat } from './value.ts'

// Every option is scored in goals: its chance of coming off times what that is worth, less its chance of
// failing times what the ball would then be worth to the other team.

/** What merely keeping the ball is worth to a team of middling directness. */
const POSSESSION_VALUE = 0.02
/** What a clear shot is worth beyond its odds: a rebound, a corner, the glory. */
const SHOT_APPETITE = 0.0435
/** A carry keeps every pass open, which a score that looks one move ahead does not see. */
const CARRY_APPETITE = 0.0016
/** A ball that is given away finds the team spread out, so it is worth this many times as much. */
const CAUGHT_OPEN = 1.05
/** Seconds by which the carrier's picture of a runner is out of date. */
const GLANCE_AGE = 0.1
export const CARRY_METRES = 6
/** Radians from straight ahead. */
const CARRY_HEADINGS = [0, 0.55, -0.55, 1.2, -1.2, 2.1, -2.1]
const FORWARD_HEADINGS = 3
const HEADING_COS = Float64Array.from(CARRY_HEADINGS, (angle) => cos(angle))
const HEADING_SIN = Float64Array.from(CARRY_HEADINGS, (angle) => sin(angle))
/** Keeps passes this many metres inside the lines. */
const MARGIN = 1.2
/** Metres. */
export const LONGEST_THROW = 24

/** Seconds of his run by which a pass is played ahead of a man. */
export const leadOf = (metres: number) => 0.35 + metres * 0.035
/** m/s at which a ground pass reaches him. */
export const usualArrival = (metres: number) => 7.5 + 0.06 * metres

export const onPitchX = (x: number) => clamp(x, MARGIN - HALF_LENGTH, HALF_LENGTH - MARGIN)
export const onPitchY = (y: number) => clamp(y, MARGIN - HALF_WIDTH, HALF_WIDTH - MARGIN)

export function addOption(
  world: Match,
  play: number,
  to: number,
  x: number,
  y: number,
  chance: number,
  score: number,
) {
  const { options } = world.scratch
  const i = options.count++
  options.play[i] = play
  options.to[i] = to
  options.x[i] = x
  options.y[i] = y
  options.speed[i] = 0
  options.chance[i] = chance
  options.score[i] = score
  return i
}

/** The score of trying to get the ball to a pitch point. */
function worth(world: Match, team: number, x: number, y: number, chance: number): number {
  const direction = world.Team.direction[team]
  const u = x * direction
  const keep = POSSESSION_VALUE * patience(world, team)
  const room = ramp(spaceAt(world, team, x, y), 2, 13)
  const behindThem = ramp(u - world.Team.seenLine[team], 0, 6) * ramp(Math.abs(y), 28, 10)
  const gain = (keep + threat(u, y)) * (0.65 + 0.35 * room) + 0.012 * behindThem
  const lostAt = (u + Math.min(u, world.Position.x[BALL] * direction)) / 2
  return chance * gain - (1 - chance) * CAUGHT_OPEN * threat(-lostAt, y)
}

function offerPass(world: Match, eid: number, mate: number, restart: number): void {
  const { Position, Velocity } = world
  const team = teamOf(eid)
  const apart = length(Position.x[mate] - Position.x[BALL], Position.y[mate] - Position.y[BALL])
  if (apart < 5 || apart > (restart === Restart.throwIn ? LONGEST_THROW : 62)) return
  const lead = leadOf(apart)
  const x = onPitchX(Position.x[mate] + Velocity.x[mate] * lead)
  const y = onPitchY(Position.y[mate] + Velocity.y[mate] * lead)
  const metres = length(x - Position.x[BALL], y - Position.y[BALL])
  const row = arcRow(metres)
  if (restart === Restart.throwIn) {
    const chance = landingSafety(world, team, x, y, THROWN.seconds[row]) * (1 - metres * 0.012)
    addOption(world, Play.pass, mate, x, y, chance, worth(world, team, x, y, chance))
    return
  }
  const speed = rollingSpeed(metres, usualArrival(metres))
  const seconds = metres / (0.49 * (speed + 7.5 + 0.06 * metres))
  const along = metres > 38 ? 0 : laneSafety(world, team, x, y, seconds, 1.5) * (1 - metres * 0.001)
  const over = metres < 24 ? 0 : landingSafety(world, team, x, y, LOFTED.seconds[row]) * (1 - metres * 0.0038)
  const chance = Math.max(along, over)
  // Nobody wants to make his keeper work, a very short pass shifts no opponent, and a keeper may go long.
  const launching =
    restart === Restart.goalKick || world.Ball.inHands[BALL] ? 0.06 * world.traits.directness[team] : 0
  const score =
    worth(world, team, x, y, chance) -
    (isKeeper(mate) ? 0.001 : 0) -
    0.0023 * ramp(metres, 22, 6) +
    launching * ramp(metres, 30, 50)
  world.scratch.options.speed[addOption(world, Play.pass, mate, x, y, chance, score)] =
    along > over ? speed : 0
}

function offerThroughBall(world: Match, eid: number, mate: number): void {
  const { Position, Velocity } = world
  const team = teamOf(eid)
  const direction = world.Team.direction[team]
  const x = direction * Math.min(Position.x[mate] * direction + 13, HALF_LENGTH - 5)
  const y = onPitchY(Position.y[mate] + Velocity.y[mate] * 1.5)
  const metres = length(x - Position.x[BALL], y - Position.y[BALL])
  if (metres < 10 || metres > 58) return
  const speed = rollingSpeed(metres, 5.5)
  const seconds = metres / (0.47 * (speed + 5.5))
  const flight = LOFTED.seconds[arcRow(metres)]
  const along = metres > 36 ? 0 : laneSafety(world, team, x, y, seconds, 5)
  const over = metres < 22 ? 0 : (landingSafety(world, team, x, y, flight) - 0.1) * 0.71
  const late = shortfall(world, mate, x, y, (along > over ? seconds : flight) + 0.4)
  const chance = Math.max(along, over) * 0.85 * ramp(late, 5, -1)
  const i = addOption(world, Play.through, mate, x, y, chance, worth(world, team, x, y, chance))
  world.scratch.options.speed[i] = along > over ? speed : 0
}

/** A team that prizes the ball more than most still has to go for goal, and expects to win it back. */
function regain(world: Match, eid: number): number {
  return 0.7 * POSSESSION_VALUE * (patience(world, teamOf(eid)) - 1)
}

function offerCross(world: Match, eid: number, mate: number): void {
  const { Position, Velocity } = world
  const team = teamOf(eid)
  const direction = world.Team.direction[team]
  const u = clamp((Position.x[mate] + Velocity.x[mate] * 0.6) * direction + 2, 39, HALF_LENGTH - 5)
  const x = u * direction
  const y = clamp(Position.y[mate] * 0.85, -9, 9)
  const metres = length(x - Position.x[BALL], y - Position.y[BALL])
  if (metres < 12) return
  const seconds = DRIVEN.seconds[arcRow(metres)]
  const arrives = ramp(shortfall(world, mate, x, y, seconds + 0.3), 4, -1)
  const chance = landingSafety(world, team, x, y, seconds) * arrives * 0.85
  // Even a cross that is cleared may leave a corner or a second ball.
  addOption(
    world,
    Play.cross,
    mate,
    x,
    y,
    chance,
    chance * expectedGoals(u, y, true) * 0.7 + (0.0205 + regain(world, eid)) * arrives,
  )
}

/** The share of the way to goal that no outfield opponent stands in. */
function sightOfGoal(world: Match, team: number): number {
  const { Position } = world
  const aheadX = HALF_LENGTH * world.Team.direction[team] - Position.x[BALL]
  const aheadY = -Position.y[BALL]
  const metres = length(aheadX, aheadY)
  const keeper = keeperOf(rivalOf(team))
  let sight = 1
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    const dx = Position.x[eid] - Position.x[BALL]
    const dy = Position.y[eid] - Position.y[BALL]
    const along = (dx * aheadX + dy * aheadY) / metres
    const across = Math.abs(dx * aheadY - dy * aheadX) / metres
    if (along > 0 && along < metres) sight *= 1 - 0.3 * ramp(across, 1.6, 0.4)
  }
  return sight
}

function offerShot(world: Match, eid: number, restart: number): void {
  const direction = directionOf(world, eid)
  const u = world.Position.x[BALL] * direction
  const v = world.Position.y[BALL]
  if (toGoal(u, v) > 34) return
  const sight = restart ? 0.85 : sightOfGoal(world, teamOf(eid))
  const chance = expectedGoals(u, v, false) * sight * (0.65 + 0.5 * world.traits.shooting[eid])
  const appetite = SHOT_APPETITE * sight * (restart ? 1.35 : ramp(toGoal(u, v), 65, 15))
  addOption(world, Play.shot, 0, HALF_LENGTH * direction, 0, chance, chance + appetite + regain(world, eid))
}

function offerCarries(world: Match, eid: number, pressure: number, headings: number): void {
  const { Position, Player } = world
  const team = teamOf(eid)
  const direction = world.Team.direction[team]
  // Straight up the pitch, then bending towards goal in the last third.
  const aheadX = HALF_LENGTH * direction - Position.x[eid]
  const aheadY = -Position.y[eid] * ramp(Position.x[eid] * direction, 15, 45)
  const ahead = length(aheadX, aheadY) + 0.01
  for (let i = 0; i < headings; i++) {
    const alongX = (aheadX * HEADING_COS[i] - aheadY * HEADING_SIN[i]) / ahead
    const alongY = (aheadX * HEADING_SIN[i] + aheadY * HEADING_COS[i]) / ahead
    const x = Position.x[eid] + alongX * CARRY_METRES
    const y = Position.y[eid] + alongY * CARRY_METRES
    if (x !== onPitchX(x) || y !== onPitchY(y)) continue
    const turn = (1 - alongX * Player.faceX[eid] - alongY * Player.faceY[eid]) / 2
    const risk = (1 - carrySafety(world, team, x, y)) * (1.5 - 0.7 * world.traits.dribbling[eid])
    const chance = clamp(1 - risk - 0.06 * turn - 0.04 * pressure - (isKeeper(eid) ? 0.25 : 0), 0, 1)
    addOption(world, Play.carry, eid, x, y, chance, worth(world, team, x, y, chance) + CARRY_APPETITE)
  }
}

function offerClearance(world: Match, eid: number): void {
  const { Position } = world
  const direction = directionOf(world, eid)
  const x = onPitchX(Position.x[BALL] + 38 * direction)
  const y = clamp(Position.y[BALL] + (Position.y[BALL] < 0 ? -18 : 18), -HALF_WIDTH - 2, HALF_WIDTH + 2)
  const u = x * direction
  addOption(
    world,
    Play.clearance,
    0,
    x,
    y,
    0.35,
    0.43 * (POSSESSION_VALUE + threat(u, y)) - 0.45 * threat(-u, y),
  )
}

/** Fills `scratch.options` with what the player could do with the ball. It draws nothing and changes no state. */
export function scoreOptions(world: Match, eid: number): void {
  const { Position, Velocity, Player } = world
  const team = teamOf(eid)
  const direction = world.Team.direction[team]
  const restart = restartNow(world)
  const u = Position.x[BALL] * direction
  const v = Position.y[BALL]
  world.scratch.options.count = 0
  if (restart === Restart.penalty) {
    offerShot(world, eid, restart)
    return
  }
  const free = restart === Restart.none && !world.Ball.inHands[BALL]
  const deadBall = restart === Restart.freeKick || restart === Restart.indirectFreeKick
  const noOffside = restart === Restart.throwIn || restart === Restart.goalKick || restart === Restart.corner
  const line = noOffside ? HALF_LENGTH : Math.max(world.Team.seenLine[team], u)
  const canCross = restart !== Restart.throwIn && (deadBall ? u > 14 : u > 24 && Math.abs(v) > 13)
  // A man who is through on goal does not turn back.
  const through = free && toGoal(u, v) < 32 && Math.abs(v) < 16 && offsideLine(world, team) <= u
  const first = keeperOf(team)
  for (let mate = first; mate < first + SQUAD; mate++) {
    if (mate === eid || Player.sentOff[mate]) continue
    const mateU = Position.x[mate] * direction
    const forward = Velocity.x[mate] * direction
    if (mateU - Math.max(0, forward) * GLANCE_AGE > line) continue
    if (through && mateU < u - 3) continue
    if (restart === Restart.kickOff && (mateU > -3 || mateU < -25)) continue
    offerPass(world, eid, mate, restart)
    if (free && forward > 2.5 && mateU > line - 9 && mateU > u) offerThroughBall(world, eid, mate)
    if (canCross && inBox(mateU + 5, Position.y[mate] * 1.4)) offerCross(world, eid, mate)
  }
  const pressure = free ? pressureOn(world, eid) : 0
  if (free) offerCarries(world, eid, pressure, through ? FORWARD_HEADINGS : CARRY_HEADINGS.length)
  if (free || restart === Restart.freeKick) offerShot(world, eid, restart)
  if ((u < -15 && pressure > 0.2) || world.scratch.options.count === 0) offerClearance(world, eid)
}
