import { getTick } from 'bitstate'
import { clamp, HALF_LENGTH, HALF_WIDTH, inBox, isOut, ramp, TICK_SECONDS } from '../pitch.ts'
import { nearest, sprint } from '../senses.ts'
import { AWAY, BALL, HOME, Job, keeperOf, type Match, SQUAD, VIEWER } from '../world.ts'
import { flyGhost, type Ghost } from './flight.ts'

const HORIZON_TICKS = 150
/** Metres. Less than a player's true reach, so that he arrives with some to spare. */
const SAFE_REACH = 0.55
const HEAD_HEIGHT = 1.9
const HANDS_HEIGHT = 2.5
/** Seconds by which a player must be earlier to claim a teammate's pass, or a keeper to leave his goal. */
const NOT_FOR_ME = 0.6
const KEEPER_CAUTION = 0.4
const SWEEPER_CAUTION = 0.9
/** Ticks before a player can reach a ball that he has just played. */
export const FOLLOW_THROUGH = 10

/** An imagined copy of the ball as it is now. */
export function imagineBall({ Position, Velocity, scratch: { ghost } }: Match): Ghost {
  ghost.position.x[0] = Position.x[BALL]
  ghost.position.y[0] = Position.y[BALL]
  ghost.position.z[0] = Position.z[BALL]
  ghost.velocity.x[0] = Velocity.x[BALL]
  ghost.velocity.y[0] = Velocity.y[BALL]
  ghost.velocity.z[0] = Velocity.z[BALL]
  return ghost
}

/** The team's player who reaches the imagined ball most easily in `ticks`, or 0 if none can. */
function firstThere(world: Match, team: number, ticks: number): number {
  const { Position, Velocity, Player, Ball, traits } = world
  const { position } = world.scratch.ghost
  const x = position.x[0]
  const y = position.y[0]
  const keeper = keeperOf(team)
  const receiver = Ball.receiver[BALL]
  const pilot = world.Pad.player[VIEWER]
  const seconds = ticks * TICK_SECONDS
  const run = sprint(seconds)
  const coast = seconds - run
  const othersRun = receiver >= keeper && receiver < keeper + SQUAD ? sprint(seconds - NOT_FOR_ME) : run
  const tooSoon = Ball.restart[BALL] || getTick(world) + ticks - Ball.touchedAt[BALL] < FOLLOW_THROUGH
  const barred = tooSoon ? Ball.toucher[BALL] : 0
  const atHome = inBox(-x * world.Team.direction[team], y)
  const caution = atHome ? KEEPER_CAUTION * ramp(HALF_LENGTH - Math.abs(x), 2, 6) : SWEEPER_CAUTION
  const end = position.z[0] <= HEAD_HEIGHT ? keeper + SQUAD : atHome ? keeper + 1 : keeper
  let best = 0
  let most = 0
  for (let eid = keeper; eid < end; eid++) {
    let effort = othersRun
    if (eid === receiver) effort = run
    else if (eid === keeper) effort = sprint(seconds - caution)
    const dx = x - Position.x[eid] - Velocity.x[eid] * coast
    const dy = y - Position.y[eid] - Velocity.y[eid] * coast
    const reach = SAFE_REACH + traits.topSpeed[eid] * effort
    const spare = reach * reach - dx * dx - dy * dy
    if (spare <= most || eid === barred || Player.sentOff[eid]) continue
    if (Player.job[eid] > Job.onBall && Player.job[eid] < Job.walking) continue
    if (eid === pilot && eid !== receiver) continue
    most = spare
    best = eid
  }
  return best
}

function appoint(world: Match, team: number, chaser: number, ticks: number): void {
  const { Team } = world
  const { position } = world.scratch.ghost
  Team.chaser[team] = chaser
  Team.meetX[team] = clamp(position.x[0], -HALF_LENGTH, HALF_LENGTH)
  Team.meetY[team] = clamp(position.y[0], -HALF_WIDTH, HALF_WIDTH)
  Team.meetAt[team] = getTick(world) + ticks
}

/** Works out for each team who can be first to the loose ball, where and when. */
export function forecast(world: Match): void {
  const { chaser } = world.Team
  const ghost = imagineBall(world)
  const { x, y, z } = ghost.position
  chaser[HOME] = 0
  chaser[AWAY] = 0
  let ticks = 1
  for (; ticks < HORIZON_TICKS && !(chaser[HOME] && chaser[AWAY]); ticks++) {
    flyGhost(ghost)
    if (isOut(x[0], y[0])) break
    if (z[0] > HANDS_HEIGHT || (ticks > 16 && ticks & 1)) continue
    for (let team = HOME; team <= AWAY; team++) {
      const first = chaser[team] ? 0 : firstThere(world, team, ticks)
      if (first) appoint(world, team, first, ticks)
    }
  }
  // Nobody can stop it going out: the nearest man still follows it.
  for (let team = HOME; team <= AWAY; team++) {
    if (!chaser[team]) appoint(world, team, nearest(world, team, x[0], y[0]), ticks)
  }
}
