import { inBox, length } from '../pitch.ts'
import { keeperOf, type Match, Period, REFEREE, Restart, SQUAD } from '../world.ts'
import { anchor } from './shape.ts'

/** How well a player suits the restart. Only the order matters. */
function suitability(world: Match, eid: number, u: number, v: number): number {
  const { slot, passing, shooting } = world.traits
  const restart = world.Game.restart[REFEREE]
  const wing = slot[eid].attackLane * Math.sign(v)
  if (restart === Restart.kickOff) return slot[eid].depth - 0.1 * Math.abs(slot[eid].lane)
  if (restart === Restart.penalty) return shooting[eid] + 0.02 * slot[eid].depth + eid * 1e-6
  if (restart === Restart.corner) return passing[eid] + 0.2 * wing + 0.3 * slot[eid].attackDepth
  if (restart === Restart.throwIn) return wing - 0.5 * slot[eid].attackDepth
  const home = anchor(world, eid)
  const specialist = u > 18 && slot[eid].role === 'midfielder' ? 40 * (passing[eid] + shooting[eid]) : 0
  return specialist - length(home.u - u, home.v - v) - (u > 18 ? 0 : 20 * slot[eid].attackDepth)
}

/** Who takes the team's restart. In a shoot-out everyone has a turn, the keeper last, before anyone has two. */
export function chooseTaker(world: Match, team: number): number {
  const { Game, Player } = world
  const keeper = keeperOf(team)
  const u = Game.spotX[REFEREE] * world.Team.direction[team]
  const v = Game.spotY[REFEREE] * world.Team.direction[team]
  if (inBox(-u, v)) return keeper
  let turn = 0
  if (Game.period[REFEREE] === Period.shootout) {
    let present = 0
    for (let eid = keeper; eid < keeper + SQUAD; eid++) present += 1 - Player.sentOff[eid]
    turn = world.Stats.shootoutKicks[team] % present
  }
  let taker = keeper
  for (let ceiling = Number.POSITIVE_INFINITY; turn >= 0; turn--) {
    let best = Number.NEGATIVE_INFINITY
    taker = keeper
    for (let eid = keeper + 1; eid < keeper + SQUAD; eid++) {
      const score = suitability(world, eid, u, v)
      if (Player.sentOff[eid] || score <= best || score >= ceiling) continue
      best = score
      taker = eid
    }
    ceiling = best
  }
  return taker
}
