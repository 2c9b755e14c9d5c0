import { clamp, length, ramp } from '../pitch.ts'
import { spaceAt, sprint } from '../senses.ts'
import { BALL, keeperOf, type Match, rivalOf, SQUAD } from '../world.ts'

// The chance that a ball gets past the opponents of `team`, judged by who can be where in time.
// Targets are pitch points.

const REACTION_SECONDS = 0.25
const REACH = 0.8
/** Everyone runs on for this long before the ball is struck. */
const BACKSWING_SECONDS = 0.25

/** 1 when an opponent falls `gap` metres short by a wide margin, 0 when he is there early. */
function escapes(gap: number, doubt: number): number {
  const s = clamp(0.5 + gap / (2 * doubt), 0, 1)
  return s * s * (3 - 2 * s)
}

/** Metres by which a player fails to reach a point in time. Negative if he has time to spare. */
export function shortfall(world: Match, eid: number, x: number, y: number, seconds: number): number {
  const { Position, Velocity } = world
  const run = sprint(seconds - REACTION_SECONDS)
  const coast = BACKSWING_SECONDS + seconds - run
  const away = length(
    x - Position.x[eid] - Velocity.x[eid] * coast,
    y - Position.y[eid] - Velocity.y[eid] * coast,
  )
  return away - REACH - world.traits.topSpeed[eid] * run
}

/** A ground ball that takes `seconds` to the target, and is met `early` metres before it. */
export function laneSafety(
  world: Match,
  team: number,
  x: number,
  y: number,
  seconds: number,
  early: number,
): number {
  const { Position, Velocity, Player } = world
  const fromX = Position.x[BALL]
  const fromY = Position.y[BALL]
  const metres = length(x - fromX, y - fromY) + 0.01
  const alongX = (x - fromX) / metres
  const alongY = (y - fromY) / metres
  const widest = 3 + 8 * sprint(seconds) + 2 * seconds
  const first = keeperOf(rivalOf(team))
  let safety = 1
  for (let eid = first; eid < first + SQUAD; eid++) {
    const dx = Position.x[eid] - fromX
    const dy = Position.y[eid] - fromY
    const along = dx * alongX + dy * alongY
    const across = Math.abs(dx * alongY - dy * alongX)
    if (across > widest || along < -1.5 - across || along > metres + widest || Player.sentOff[eid]) continue
    // He cuts it off best by running a little with the ball, which slows as it goes.
    const closing = (Velocity.x[eid] * alongX + Velocity.y[eid] * alongY) * BACKSWING_SECONDS
    const cut = clamp(along + closing + 0.6 * across, 0.3, metres - early)
    const share = cut / metres
    const time = seconds * share * (0.8 + 0.2 * share)
    const gap = shortfall(world, eid, fromX + alongX * cut, fromY + alongY * cut, time)
    safety *= 0.04 + 0.96 * escapes(gap - 0.25 + 0.7 * time, 0.8 + 0.8 * time)
  }
  return safety
}

/** A high ball: any opponent who gets under it in time makes it a contest. */
export function landingSafety(world: Match, team: number, x: number, y: number, seconds: number): number {
  const first = keeperOf(rivalOf(team))
  const { Position } = world
  const share = 2 / (length(x - Position.x[BALL], y - Position.y[BALL]) + 2)
  const inFront = spaceAt(
    world,
    team,
    Position.x[BALL] + (x - Position.x[BALL]) * share,
    Position.y[BALL] + (y - Position.y[BALL]) * share,
  )
  // It has to rise past anyone standing just in front of it.
  const chargeDown = 1 - 0.3 * ramp(inFront, 2, 0.7)
  let least = Number.POSITIVE_INFINITY
  for (let eid = first; eid < first + SQUAD; eid++) {
    if (!world.Player.sentOff[eid]) least = Math.min(least, shortfall(world, eid, x, y, seconds))
  }
  return (0.3 + 0.7 * escapes(least + 1, 4)) * chargeDown
}

/** A run with the ball to a point a few strides away. */
export function carrySafety(world: Match, team: number, x: number, y: number): number {
  const { Position, Velocity, Player } = world
  const midX = (Position.x[BALL] + x) / 2
  const midY = (Position.y[BALL] + y) / 2
  const first = keeperOf(rivalOf(team))
  let safety = 1
  for (let eid = first; eid < first + SQUAD; eid++) {
    const dx = Position.x[eid] + Velocity.x[eid] * 0.4 - midX
    const dy = Position.y[eid] + Velocity.y[eid] * 0.4 - midY
    const squared = dx * dx + dy * dy
    if (squared < 36 && !Player.sentOff[eid]) safety *= 0.6 + 0.4 * escapes(Math.sqrt(squared) - 2.2, 2.6)
  }
  return safety
}
