import { getTick } from 'bitstate'
import { clamp, ramp, TICK_RATE } from '../pitch.ts'
import { type Match, Period, REFEREE, rivalOf } from '../world.ts'

/** For a team that is behind, grows from 0 to 1 over the last half-hour. */
export function desperation(world: Match, team: number): number {
  const { Game, Stats } = world
  if (Game.period[REFEREE] !== Period.secondHalf || !Game.startedAt[REFEREE]) return 0
  const minutes = (getTick(world) - Game.startedAt[REFEREE]) / (60 * TICK_RATE)
  return clamp(Stats.goals[rivalOf(team)] - Stats.goals[team], 0, 1) * ramp(minutes, 15, 45)
}

/** How much a team cares about keeping the ball; 1 is usual. Good passers care more, as they can do more with it. */
export function patience(world: Match, team: number): number {
  const { directness, passing } = world.traits
  const style = 1.7 - 1.4 * directness[team] - 0.3 * desperation(world, team)
  return style * Math.max(0.3, 1 + 2.5 * (passing[team] - 0.7))
}
