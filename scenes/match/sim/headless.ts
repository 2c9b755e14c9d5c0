import type { Headless } from '../../common/sim/headless.ts'
import { createMatch, MACHINES, tickMatch } from './match.ts'
import { waitMs } from './officials/restarts.ts'
import { addedMs } from './officials/timekeeper.ts'
import { keeperDelays } from './players/keeper.ts'
import { onBallDelays } from './players/on-ball.ts'
import { getPlayer, getTeam, isOver } from './read.ts'
import { AWAY, BALL, HOME, LAST_PLAYER, type Match, REFEREE, VIEWER } from './world.ts'

/** A name for any entity of a match, fit to start a sentence. */
export function nameOf(match: Match, eid: number): string {
  if (eid >= 1 && eid <= LAST_PLAYER) {
    const { name, number, side } = getPlayer(match, eid)
    return `${name} (${getTeam(match, side).name} ${number})`
  }
  if (eid === HOME || eid === AWAY) return getTeam(match, eid === HOME ? 0 : 1).name
  return eid === BALL
    ? 'The ball'
    : eid === REFEREE
      ? 'The referee'
      : eid === VIEWER
        ? 'The viewer'
        : 'The goal'
}

/** The match as a scene, for `bitstate run` and the editor. */
export const headless: Headless<Match> = {
  create: (seed) => createMatch({ seed }),
  tick: tickMatch,
  nameOf,
  machines: MACHINES,
  implementations: {
    outfielder: { delays: onBallDelays },
    keeper: { delays: keeperDelays },
    timekeeper: { delays: { added: addedMs } },
    referee: { delays: { wait: waitMs } },
  },
  isOver,
}
