import { clamp, HALF_LENGTH, ramp } from '../pitch.ts'
import { BALL, type Match, REFEREE, teamOf } from '../world.ts'
import { desperation } from './mood.ts'

/** Metres from the middle of the formation to lane 1, with the ball and without it. */
const ATTACK_HALF_WIDTH = 25
const DEFENCE_HALF_WIDTH = 18.5
/** Metres by which the front line stays short of the offside line that it sees. */
const ONSIDE_MARGIN = 1.2

export const hasBall = (world: Match, team: number): boolean => world.Game.possession[REFEREE] === team

/** Sets the team's frame for a ball at (u, v): one back line, one front line, and a lean towards the ball. */
export function frame(world: Match, team: number, u: number, v: number): void {
  const { Team, traits } = world
  const height = (traits.lineHeight[team] - 0.5 + 0.15 * desperation(world, team)) * 16 * ramp(u, -40, -10)
  if (hasBall(world, team)) {
    Team.back[team] = clamp(0.66 * u - 11 + height / 2, -43, 9 + height / 2)
    Team.front[team] = Math.min(Team.seenLine[team] - ONSIDE_MARGIN, Math.max(u + 34, 0), HALF_LENGTH - 7)
    Team.middle[team] = 0.33 * v
  } else {
    const back = clamp(Math.min(0.66 * u - 27 + height, u - 6), 6 - HALF_LENGTH, -2 + height / 4)
    Team.back[team] = back
    Team.front[team] = back + 20 + 16 * ramp(u, -20, 35)
    Team.middle[team] = v * (0.2 + 0.16 * ramp(u, -45, -20))
  }
}

/** A player's place in the frame, in `scratch.point`. */
export function anchor(world: Match, eid: number) {
  const { Team, traits } = world
  const { point } = world.scratch
  const team = teamOf(eid)
  const slot = traits.slot[eid]
  const back = Team.back[team]
  const depth = Team.front[team] - back
  if (hasBall(world, team)) {
    const direction = Team.direction[team]
    // As the ball goes down one wing, the far side comes in to attack the box.
    const farSide = ramp(-slot.attackLane * world.Position.y[BALL] * direction, 0, 12)
    const narrowing = 0.6 * farSide * slot.attackDepth * ramp(world.Position.x[BALL] * direction, 18, 36)
    point.u = back + depth * slot.attackDepth
    // Whoever gives the width on the ball's side goes right out to the touchline.
    const hugging = Math.abs(slot.attackLane) > 0.8 && slot.attackLane * Team.middle[team] > 0 ? 1.12 : 1
    point.v = (Team.middle[team] + slot.attackLane * ATTACK_HALF_WIDTH * hugging) * (1 - narrowing)
    if (slot.attackDepth > 0.9 && Math.abs(slot.attackLane) < 0.5) point.v *= 1 - 0.4 * ramp(point.u, 30, 42)
  } else {
    point.u = back + depth * slot.depth
    point.v = Team.middle[team] + slot.lane * DEFENCE_HALF_WIDTH * (0.68 + 0.32 * ramp(point.u, -44, -24))
  }
  return point
}

/** Where a player stands for a kick-off, in `scratch.point`: in his own half and outside the circle. */
export function kickOffPlace(world: Match, eid: number) {
  const { point } = world.scratch
  const { role, depth, lane } = world.traits.slot[eid]
  point.v = 23 * lane
  point.u =
    role === 'keeper' ? 6 - HALF_LENGTH : Math.min(-27 + 25.5 * depth, Math.abs(point.v) < 10 ? -10 : 0)
  if (depth > 0.9 && lane !== 0) {
    point.u = -1
    point.v = 10.5 * Math.sign(lane)
  }
  return point
}
