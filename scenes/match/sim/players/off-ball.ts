import { getTick } from 'bitstate'
import { laneSafety } from '../choices/safety.ts'
import { threat } from '../choices/value.ts'
import { clamp, HALF_LENGTH, HALF_WIDTH, length, ramp, TICK_SECONDS } from '../pitch.ts'
import { directionOf, nearest, spaceAt, ticksSinceTouch } from '../senses.ts'
import { anchor, hasBall } from '../team/shape.ts'
import { BALL, Job, type Match, OffBall, rivalOf, teamOf } from '../world.ts'
import { drift, FLAT_OUT, headFor } from './steering.ts'

// What each job asks of a player: where to go, and how urgently.

const FULL_URGENCY = 1.2

/** Keeps his place in the formation; with the ball, a few steps off the nearest opponent. */
export function holdPlace(world: Match, eid: number): void {
  const { Position } = world
  const team = teamOf(eid)
  const direction = world.Team.direction[team]
  let { u, v } = anchor(world, eid)
  const ownU = Position.x[eid] * direction
  if (!hasBall(world, team)) {
    drift(world, eid, u, v, ownU > u + 3 && Position.x[BALL] * direction < ownU + 10 ? 0.45 : 0.22)
    return
  }
  const rival = nearest(world, rivalOf(team), u * direction, v * direction)
  const du = u - Position.x[rival] * direction
  const dv = v - Position.y[rival] * direction
  const apart = length(du, dv) + 0.01
  const step = Math.max(0, 4 - apart) / apart
  u = Math.min(u + du * step, world.Team.front[team])
  v += dv * step
  drift(world, eid, u, v, ownU > world.Team.seenLine[team] || u > 30 ? 0.45 : 0.2)
}

/** Offsets in u and v, in pairs, at which a supporter looks for room. */
const SPOTS = [0, 0, 5, 3, 5, -3, -4, 4, -4, -4, 0, 7, 0, -7]

/** Comes towards the ball and finds the spot with the clearest lane to it. */
export function offerSupport(world: Match, eid: number): void {
  if (followOrder(world, eid)) return
  const { Position, Team } = world
  const team = teamOf(eid)
  const direction = Team.direction[team]
  const ballU = Position.x[BALL] * direction
  const ballV = Position.y[BALL] * direction
  const home = anchor(world, eid)
  const away = length(home.u - ballU, home.v - ballV) + 0.01
  const pull = Math.max(14, Math.min(away, 17 + 0.4 * (away - 17))) / away
  const baseU = ballU + (home.u - ballU) * pull
  const baseV = ballV + (home.v - ballV) * pull
  let best = Number.NEGATIVE_INFINITY
  let bestU = baseU
  let bestV = baseV
  for (let i = 0; i < SPOTS.length; i += 2) {
    const u = Math.min(baseU + SPOTS[i], Team.front[team])
    const v = clamp(baseV + SPOTS[i + 1], 1.5 - HALF_WIDTH, HALF_WIDTH - 1.5)
    const x = u * direction
    const y = v * direction
    const metres = length(u - ballU, v - ballV)
    const open =
      laneSafety(world, team, x, y, metres / 11, 1.5) + 0.06 * Math.min(spaceAt(world, team, x, y), 7)
    const trouble = 0.025 * length(x - Position.x[eid], y - Position.y[eid]) + 0.6 * ramp(metres, 15, 5)
    const score = open + 4 * threat(u, v) - trouble
    if (score <= best) continue
    best = score
    bestU = u
    bestV = v
  }
  drift(world, eid, bestU, bestV, 0.45)
}

/** Sprints beyond the back line, bending towards goal. */
export function runInBehind(world: Match, eid: number): void {
  const direction = directionOf(world, eid)
  const u = Math.min(world.Team.seenLine[teamOf(eid)] + 14, HALF_LENGTH - 5)
  headFor(world, eid, u * direction, world.Position.y[eid] * 0.75, FLAT_OUT)
}

/** Stays goal-side of his man: tight near goal, and elsewhere part way from his own place. */
export function markMan(world: Match, eid: number): void {
  if (!followOrder(world, eid)) mark(world, eid, world.Player.man[eid], false)
}

/** Man to man, he follows him anywhere, and forgets his own place. */
function mark(world: Match, eid: number, man: number, manToMan: boolean): void {
  const { Position, Velocity, Team } = world
  const team = teamOf(eid)
  const direction = Team.direction[team]
  const manU = (Position.x[man] + Velocity.x[man] * 0.6) * direction
  const manV = (Position.y[man] + Velocity.y[man] * 0.6) * direction
  const toGoal = length(manU + HALF_LENGTH, manV) + 0.01
  const toBall = length(Position.x[BALL] - Position.x[man], Position.y[BALL] - Position.y[man]) + 0.01
  const spotU = manU - (1.4 * (manU + HALF_LENGTH)) / toGoal
  const spotV = manV - (1.4 * manV) / toGoal + (0.7 * (Position.y[BALL] * direction - manV)) / toBall
  if (manToMan) {
    drift(world, eid, spotU, spotV, FULL_URGENCY)
    return
  }
  const danger = ramp(toGoal, 30, 16)
  const tight = Math.max(danger, (0.3 + 0.7 * world.traits.pressing[team]) * ramp(toBall, 32, 10))
  const home = anchor(world, eid)
  let u = home.u + (spotU - home.u) * tight
  const runner = Velocity.x[man] * direction < -4
  if (world.traits.slot[eid].role === 'defender') {
    // He keeps the line, and leaves a man who strays beyond it offside, but goes with a runner.
    u = runner ? Math.min(spotU, home.u) : clamp(u, home.u - 1 - 2 * danger, home.u + 4)
  } else u = Math.max(u, Team.back[team])
  drift(world, eid, u, home.v + (spotV - home.v) * tight, runner ? 1.2 : 0.3 + 0.6 * danger)
}

/** Heads for a point `metres` from the ball, or from where it will be met, towards his own goal. */
function getGoalSide(world: Match, eid: number, metres: number, urgency: number): void {
  const { Position, Velocity, Team } = world
  const direction = directionOf(world, eid)
  const rivals = rivalOf(teamOf(eid))
  const owner = world.Ball.owner[BALL]
  let x = Team.meetX[rivals]
  let y = Team.meetY[rivals]
  if (owner) {
    const lead =
      0.3 +
      0.1 * Math.min(length(Position.x[owner] - Position.x[eid], Position.y[owner] - Position.y[eid]), 8)
    x = Position.x[owner] + Velocity.x[owner] * lead
    y = Position.y[owner] + Velocity.y[owner] * lead
  }
  const u = x * direction
  const v = y * direction
  const share = Math.min(metres / (length(u + HALF_LENGTH, v) + 0.01), 0.5)
  drift(world, eid, u - (u + HALF_LENGTH) * share, v - v * share, urgency)
}

/** Closes the carrier down. Beyond the height at which his team presses, he stands off for a few seconds. */
export function closeDown(world: Match, eid: number): void {
  if (followOrder(world, eid)) return
  const u = world.Position.x[BALL] * directionOf(world, eid)
  const limit = -59 + 70 * world.traits.pressing[teamOf(eid)]
  const dawdling = ramp(ticksSinceTouch(world), 100, 200)
  const eager = Math.max(ramp(u, limit + 45, limit), dawdling)
  getGoalSide(world, eid, 6 - 4.6 * eager, 0.3 + 0.9 * eager)
}

export function coverPresser(world: Match, eid: number): void {
  getGoalSide(world, eid, 7, 0.6)
}

/** The job that the player's order gives him now; 0 if he has none, or there is nobody to mark or press. */
export function orderedJob(world: Match, eid: number): number {
  const { type, opponent } = world.OffBall
  if (type[eid] === OffBall.move) return Job.supporting
  if (type[eid] === OffBall.mark) return world.Player.sentOff[opponent[eid]] ? 0 : Job.marking
  if (type[eid] !== OffBall.press) return 0
  return hasBall(world, teamOf(eid)) || world.Ball.inHands[BALL] ? 0 : Job.pressing
}

/** Moves as his coach has told him to. Returns whether there is such an order. */
export function followOrder(world: Match, eid: number): boolean {
  const job = orderedJob(world, eid)
  if (job === 0) return false
  const { opponent, u, v, speed } = world.OffBall
  const direction = directionOf(world, eid)
  if (job === Job.supporting) headFor(world, eid, u[eid] * direction, v[eid] * direction, speed[eid])
  else if (job === Job.marking) mark(world, eid, opponent[eid], true)
  else getGoalSide(world, eid, 1.4, FULL_URGENCY)
  return true
}

/** Goes to where the forecast has him meeting the ball, fast enough to be there first. */
export function chaseBall(world: Match, eid: number): void {
  const { Position, Team } = world
  const team = teamOf(eid)
  if (Team.chaser[team] !== eid || world.Ball.owner[BALL]) return
  const dx = Team.meetX[team] - Position.x[eid]
  const dy = Team.meetY[team] - Position.y[eid]
  const seconds = Math.max(Team.meetAt[team] - getTick(world), 1) * TICK_SECONDS
  const contested = Team.meetAt[rivalOf(team)] < Team.meetAt[team] + 8
  const coming =
    dx * world.Velocity.x[BALL] + dy * world.Velocity.y[BALL] <
    -0.8 * length(dx, dy) * length(world.Velocity.x[BALL], world.Velocity.y[BALL])
  // Left alone, he lets a ball that is rolling straight to him do the work.
  const pace = coming && !contested && Position.z[BALL] < 0.5 ? 1.4 : FLAT_OUT
  // Aiming a little past the point keeps him from braking before a ball that he only just reaches.
  const past = length(dx, dy) / seconds > 4 ? 1.3 : 1
  headFor(world, eid, Position.x[eid] + dx * past, Position.y[eid] + dy * past, pace)
}
