import { publish } from 'bitstate'
import { ShootoutKick } from '../events.ts'
import { AWAY, HOME, type Match, REFEREE, rivalOf } from '../world.ts'
import { awardPenalty } from './restarts.ts'

const ROUNDS = 5
/** A kick that has not gone in by then has failed. */
export const KICK_OVER_MS = 1600

/** The teams take turns at the goal at +x, the winners of the toss first. */
export function awardNextKick(world: Match): void {
  const { shootoutKicks } = world.Stats
  const first = world.Game.firstKickOff[REFEREE]
  const team = shootoutKicks[HOME] === shootoutKicks[AWAY] ? first : rivalOf(first)
  world.Team.direction[team] = 1
  world.Team.direction[rivalOf(team)] = -1
  awardPenalty(world, team)
}

function countKick(world: Match, scored: boolean): void {
  const { Stats, Team } = world
  const team = Team.direction[HOME] > 0 ? HOME : AWAY
  Stats.shootoutKicks[team]++
  if (scored) Stats.shootoutGoals[team]++
  publish(world, ShootoutKick, { from: REFEREE, data: { player: world.Game.taker[REFEREE], scored } })
}

export const scoreKick = (world: Match): void => countKick(world, true)
export const missKick = (world: Match): void => countKick(world, false)

/** Whether one team can no longer catch the other: over five kicks each, and then round by round. */
export function shootoutDecided({ Stats: { shootoutKicks: kicks, shootoutGoals: goals } }: Match): boolean {
  const rounds = Math.max(ROUNDS, kicks[HOME], kicks[AWAY])
  return goals[HOME] > goals[AWAY] + rounds - kicks[AWAY] || goals[AWAY] > goals[HOME] + rounds - kicks[HOME]
}
