import { getTick, random } from 'bitstate'
import { length, ramp } from './pitch.ts'
import { BALL, keeperOf, type Match, REFEREE, Restart, rivalOf, SQUAD, teamOf } from './world.ts'

/** Players and teams think five times a second. */
const THINK_TICKS = 5

/** Whether this is the entity's tick to think. Turns are staggered by place in the team, alike for both sides. */
export function thinks(world: Match, eid: number, every = THINK_TICKS): boolean {
  return (getTick(world) + (eid % SQUAD)) % every === 0
}

/** A bell-shaped draw from the entity's own stream: mean 0, deviation 1, never beyond 3. */
export function wobble(world: Match, eid: number): number {
  return 2 * (random(world, eid) + random(world, eid) + random(world, eid)) - 3
}

/** Whether the ball is in play. */
export function isLive(world: Match): boolean {
  return world.Game.live[REFEREE] === 1
}

/** The restart that is about to be taken; none in live play. */
export function restartNow(world: Match): number {
  return isLive(world) ? Restart.none : world.Game.restart[REFEREE]
}

export function directionOf(world: Match, player: number): number {
  return world.Team.direction[teamOf(player)]
}

export function distance(world: Match, a: number, b: number): number {
  const { x, y } = world.Position
  return length(x[a] - x[b], y[a] - y[b])
}

export function speedOf(world: Match, eid: number): number {
  return length(world.Velocity.x[eid], world.Velocity.y[eid])
}

export function ticksSinceTouch(world: Match): number {
  return getTick(world) - world.Ball.touchedAt[BALL]
}

/** The team's outfield player who is nearest to a pitch point. */
export function nearest(world: Match, team: number, x: number, y: number): number {
  const { Position, Player } = world
  const keeper = keeperOf(team)
  let best = keeper
  let least = Number.POSITIVE_INFINITY
  for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
    const dx = Position.x[eid] - x
    const dy = Position.y[eid] - y
    const squared = dx * dx + dy * dy
    if (squared < least && !Player.sentOff[eid]) {
      least = squared
      best = eid
    }
  }
  return best
}

/** Metres from a pitch point to the nearest outfield opponent of `team`. */
export function spaceAt(world: Match, team: number, x: number, y: number): number {
  const rival = nearest(world, rivalOf(team), x, y)
  return length(world.Position.x[rival] - x, world.Position.y[rival] - y)
}

/** 1 with an opponent within a metre, 0 with none within five. */
export function pressureOn(world: Match, player: number): number {
  return ramp(spaceAt(world, teamOf(player), world.Position.x[player], world.Position.y[player]), 5, 1)
}

/** In the attacking team's u: the second-last opponent, the ball or halfway, whichever is furthest on. */
export function offsideLine(world: Match, team: number): number {
  const { Position, Player } = world
  const direction = world.Team.direction[team]
  const first = keeperOf(rivalOf(team))
  let last = 0
  let secondLast = 0
  for (let eid = first; eid < first + SQUAD; eid++) {
    if (Player.sentOff[eid]) continue
    const u = Position.x[eid] * direction
    secondLast = Math.max(secondLast, Math.min(u, last))
    last = Math.max(last, u)
  }
  return Math.max(secondLast, Position.x[BALL] * direction)
}

/**
 * How far a sprint from rest goes in `seconds`, as seconds at top speed. It is a rational fit to the
 * acceleration in steering.ts. For the remainder of the time a player coasts on his present velocity.
 */
export function sprint(seconds: number): number {
  return seconds > 0 ? (seconds * seconds) / (2.45 + 0.79 * seconds) : 0
}

/** What a player's errors are multiplied by: 1 at the usual ability, 0.46 at the best. */
export const clumsiness = (skill: number): number => 1 + 1.8 * (0.7 - skill)
