import { send } from 'bitstate'
import { Place, Take } from '../events.ts'
import {
  BOX_DEPTH,
  CIRCLE_RADIUS,
  clamp,
  GOAL_HALF_WIDTH,
  HALF_LENGTH,
  HALF_WIDTH,
  inBox,
  length,
  PENALTY_DISTANCE,
  toGoal,
} from '../pitch.ts'
import { HOME, keeperOf, type Match, OffBall, Period, REFEREE, Restart, rivalOf, SQUAD } from '../world.ts'
import { anchor, frame, hasBall, kickOffPlace } from './shape.ts'
import {
  CORNER_ATTACK,
  CORNER_DEFENCE,
  FREE_KICK_ATTACK,
  FREE_KICK_DEFENCE,
  type Station,
} from './stations.ts'
import { chooseTaker } from './takers.ts'

// `scratch.marked` holds who has been placed so far.

/** Metres that players add to each distance in the laws. */
const LEEWAY = 0.6
const WALL_SPACING = 0.75
/** A free kick beyond this u is sent into the box. */
const DELIVERY_RANGE = 18

const restartOf = (world: Match) => world.Game.restart[REFEREE]
const spotU = (world: Match, team: number) => world.Game.spotX[REFEREE] * world.Team.direction[team]
const spotV = (world: Match, team: number) => world.Game.spotY[REFEREE] * world.Team.direction[team]

/** Whether the restart is one for which both teams crowd a penalty area. */
export function isDelivery(world: Match): boolean {
  const restart = restartOf(world)
  if (restart === Restart.corner || restart === Restart.penalty) return true
  const freeKick = restart === Restart.freeKick || restart === Restart.indirectFreeKick
  return freeKick && spotU(world, world.Game.possession[REFEREE]) > DELIVERY_RANGE
}

/** Metres from the ball that the team's players keep. */
function roomAtBall(world: Match, team: number): number {
  const restart = restartOf(world)
  const near = restart === Restart.throwIn || (hasBall(world, team) && restart !== Restart.penalty)
  return near ? 3.5 : CIRCLE_RADIUS + LEEWAY
}

/** Whether the laws let a player of the team stand at (u, v), and he is out of the taker's way there. */
function mayStand(world: Match, team: number, u: number, v: number): boolean {
  const ballU = spotU(world, team)
  const ballV = spotV(world, team)
  if (restartOf(world) === Restart.kickOff && u > -LEEWAY) return false
  if (!hasBall(world, team) && inBox(ballU, ballV) && inBox(u + LEEWAY, v * 0.95)) return false
  return length(u - ballU, v - ballV) >= roomAtBall(world, team)
}

/**
 * The pitch point at which a player's coach wants him, or the first lawful one on the way from there to his own goal.
 * Undefined if he has no such order, and at a penalty, where the referee places everyone.
 */
export function orderedPlace(world: Match, team: number, eid: number): { x: number; y: number } | undefined {
  const { type, u, v } = world.OffBall
  if (type[eid] !== OffBall.stand || restartOf(world) === Restart.penalty) return undefined
  const metres = toGoal(-u[eid], v[eid]) + 1e-9
  const direction = world.Team.direction[team]
  for (let left = metres; left > 0; left -= LEEWAY) {
    const atU = ((u[eid] + HALF_LENGTH) * left) / metres - HALF_LENGTH
    const atV = (v[eid] * left) / metres
    if (mayStand(world, team, atU, atV)) return { x: atU * direction, y: atV * direction }
  }
  return undefined
}

/** Sends a player to (u, v), or to the nearest spot from there that the laws allow. His coach's order comes first. */
function place(world: Match, team: number, eid: number, wantedU: number, wantedV: number): void {
  const ours = hasBall(world, team)
  const ballU = spotU(world, team)
  const ballV = spotV(world, team)
  let u = clamp(wantedU, -HALF_LENGTH, HALF_LENGTH - 1)
  let v = clamp(wantedV, 1 - HALF_WIDTH, HALF_WIDTH - 1)
  if (!ours && inBox(ballU, ballV) && inBox(u + LEEWAY, v * 0.95)) u = HALF_LENGTH - BOX_DEPTH - LEEWAY
  const room = roomAtBall(world, team)
  const away = length(u - ballU, v - ballV) + 1e-6
  if (away < room) {
    u = ballU + ((u - ballU) / away) * room
    v = ballV + ((v - ballV) / away) * room
    if (Math.abs(u) > HALF_LENGTH || (!ours && inBox(ballU, ballV)))
      u = ballU - Math.sign(ballU) * Math.max(room, Math.abs(ballU) - 35)
    if (Math.abs(v) > HALF_WIDTH) v = 2 * ballV - v
  }
  const direction = world.Team.direction[team]
  world.scratch.marked[eid] = 1
  const data = orderedPlace(world, team, eid) ?? { x: u * direction, y: v * direction }
  send(world, eid, Place, { from: team, data })
}

/** The unplaced outfield player whose place in the formation is nearest to a depth and lane, or 0. */
function nextFor(world: Match, team: number, depth: number, lane: number): number {
  const keeper = keeperOf(team)
  let best = 0
  let least = Number.POSITIVE_INFINITY
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    const slot = world.traits.slot[eid]
    const cost = length(1.5 * (slot.depth - depth), slot.lane - lane)
    if (world.scratch.marked[eid] || cost >= least) continue
    least = cost
    best = eid
  }
  return best
}

function fillStations(world: Match, team: number, stations: readonly Station[], line: number): void {
  const side = spotV(world, team) < 0 ? -1 : 1
  for (const [depth, lane, u, v] of stations) {
    const eid = nextFor(world, team, depth, lane * side)
    if (eid) place(world, team, eid, line + u, v * side)
  }
}

/** Shoulder to shoulder on the line from the ball to the near half of the goal. */
function buildWall(world: Match, team: number): void {
  const u = spotU(world, team)
  const v = spotV(world, team)
  const metres = toGoal(-u, v)
  const men = metres > 34 ? 1 : metres > 28 || Math.abs(v) > 17 ? 2 : 4
  const du = -HALF_LENGTH - u
  const dv = (Math.sign(v) * GOAL_HALF_WIDTH) / 2 - v
  const away = length(du, dv)
  for (let i = 0; i < men; i++) {
    const along = (CIRCLE_RADIUS + LEEWAY) / away
    const across = ((i - (men - 1) / 2) * WALL_SPACING) / away
    const eid = nextFor(world, team, 0.7, v / HALF_WIDTH)
    if (eid) place(world, team, eid, u + du * along - dv * across, v + dv * along + du * across)
  }
}

function keepShape(world: Match, team: number): void {
  const { Player } = world
  const ours = hasBall(world, team)
  const ballU = spotU(world, team)
  const ballV = spotV(world, team)
  const keeper = keeperOf(team)
  const direction = world.Team.direction[team]
  const throwIn = restartOf(world) === Restart.throwIn
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    if (world.scratch.marked[eid]) continue
    let { u, v } = anchor(world, eid)
    const away = length(u - ballU, v - ballV)
    if (throwIn && ours && away < 30) {
      u = Math.min(ballU + (u - ballU) * 0.72, world.Team.front[team])
      v = ballV + (v - ballV) * 0.65 - Math.sign(ballV) * 2
    } else if (throwIn && !ours && away < 30) {
      // Shuffles across, and picks up an opponent who is going to his zone.
      v += (ballV - v) * 0.3
      const first = keeperOf(rivalOf(team))
      for (let man = first + 1; man < first + SQUAD; man++) {
        const manU = Player.toX[man] * direction
        const manV = Player.toY[man] * direction
        if (world.scratch.marked[man] || length(manU - u, manV - v) > 11) continue
        world.scratch.marked[man] = 1
        u = manU - 2
        v = manV * 0.97
        break
      }
    }
    place(world, team, eid, u, v)
  }
}

function lineUpForKickOff(world: Match, team: number): void {
  for (let eid = keeperOf(team) + 1; eid < keeperOf(team) + SQUAD; eid++) {
    const { u, v } = kickOffPlace(world, eid)
    if (!world.scratch.marked[eid]) place(world, team, eid, u, v)
  }
}

/** Round the edge of the box, the two teams in turn. For a shoot-out, side by side in the centre circle. */
function lineUpForPenalty(world: Match, team: number): void {
  const ours = hasBall(world, team)
  for (let i = 1; i < SQUAD; i++) {
    const eid = keeperOf(team) + i
    const { depth, lane } = world.traits.slot[eid]
    if (world.scratch.marked[eid]) continue
    if (world.Game.period[REFEREE] === Period.shootout) {
      place(world, team, eid, 0, (team === HOME ? 1 : -1) * world.Team.direction[team] * (0.4 + 0.85 * i))
    } else if (depth === (ours ? 0 : 1)) place(world, team, eid, ours ? 8 : -14, 17 * lane)
    else {
      const v = (i % 2 ? 1 : -1) * (ours ? 19 - 1.6 * i : 1.6 * i - 0.2)
      const arc = Math.sqrt(Math.max(0, (CIRCLE_RADIUS + LEEWAY) * (CIRCLE_RADIUS + LEEWAY) - v * v))
      const u = HALF_LENGTH - Math.max(BOX_DEPTH + LEEWAY, PENALTY_DISTANCE + arc)
      place(world, team, eid, ours ? u : -u, v)
    }
  }
}

function placeKeeper(world: Match, team: number): void {
  const restart = restartOf(world)
  const ours = hasBall(world, team)
  const keeper = keeperOf(team)
  const u = spotU(world, team)
  if (world.scratch.marked[keeper]) return
  if (ours && world.Game.period[REFEREE] === Period.shootout) place(world, team, keeper, HALF_LENGTH, 21)
  else if (!ours && isDelivery(world)) {
    const penalty = restart === Restart.penalty
    place(
      world,
      team,
      keeper,
      (penalty ? 0 : 0.9) - HALF_LENGTH,
      penalty ? 0 : -0.4 * Math.sign(spotV(world, team)),
    )
  } else place(world, team, keeper, 3 - HALF_LENGTH + 0.14 * Math.max(u + 25, 0), 0.08 * spotV(world, team))
}

/** Tells each of the team's players where to be for the restart, and one of them to take it if it is theirs. */
export function arrange(world: Match, team: number): void {
  const { Team, Game } = world
  const restart = restartOf(world)
  const ours = hasBall(world, team)
  const takers = Game.possession[REFEREE]
  world.scratch.marked.set(world.Player.sentOff)
  world.scratch.marked[Game.taker[REFEREE]] = 1

  // Both teams shape up for where the ball will go, which for a goal kick is well upfield.
  const ballU = Math.max(spotU(world, takers), restart === Restart.throwIn ? -HALF_LENGTH : -24)
  frame(world, rivalOf(takers), -ballU, -spotV(world, takers))
  const line = isDelivery(world) ? clamp(ballU + 13, 34, 46) : -Team.back[rivalOf(takers)]
  Team.seenLine[takers] = Math.max(line, ballU)
  frame(world, takers, ballU, spotV(world, takers))

  if (ours) {
    const taker = chooseTaker(world, team)
    Game.taker[REFEREE] = taker
    world.scratch.marked[taker] = 1
    send(world, taker, Take, { from: team })
  }
  placeKeeper(world, team)
  if (restart === Restart.kickOff) lineUpForKickOff(world, team)
  else if (restart === Restart.penalty) lineUpForPenalty(world, team)
  else if (restart === Restart.corner) fillStations(world, team, ours ? CORNER_ATTACK : CORNER_DEFENCE, 0)
  else if (isDelivery(world)) {
    if (!ours) buildWall(world, team)
    fillStations(world, team, ours ? FREE_KICK_ATTACK : FREE_KICK_DEFENCE, ours ? line : -line)
  }
  keepShape(world, team)
}
