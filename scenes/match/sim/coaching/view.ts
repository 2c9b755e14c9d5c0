import { BitstateError, getTick } from 'bitstate'
import { TICK_RATE } from '../pitch.ts'
import { getClock, getPhase, getTeam, listOptions, type Option } from '../read.ts'
import { isLive, offsideLine, ticksSinceTouch } from '../senses.ts'
import { AWAY, BALL, HOME, JOBS, keeperOf, type Match, REFEREE, rivalOf, type Side, SQUAD } from '../world.ts'
import type { CoachView, PlayerView } from './types.ts'

function viewPlayers(match: Match, team: number, direction: number): PlayerView[] {
  const { Position, Velocity, Player, traits } = match
  const sheets = getTeam(match, team === HOME ? 0 : 1).players
  const keeper = keeperOf(team)
  const players: PlayerView[] = []
  for (let id = keeper; id < keeper + SQUAD; id++) {
    if (Player.sentOff[id]) continue
    players.push({
      id,
      role: traits.slot[id].role,
      sheet: sheets[id - keeper],
      x: Position.x[id] * direction,
      y: Position.y[id] * direction,
      vx: Velocity.x[id] * direction,
      vy: Velocity.y[id] * direction,
      job: JOBS[Player.job[id]],
      booked: Player.booked[id] > 0,
    })
  }
  return players
}

const isLoose = (match: Match) => isLive(match) && match.Ball.owner[BALL] === 0

function viewBall(match: Match, direction: number): CoachView['ball'] {
  const { Position, Velocity, Ball, Team } = match
  const tie = Team.meetAt[HOME] === Team.meetAt[AWAY]
  const first = tie ? match.Game.possession[REFEREE] : Team.meetAt[HOME] < Team.meetAt[AWAY] ? HOME : AWAY
  return {
    x: Position.x[BALL] * direction,
    y: Position.y[BALL] * direction,
    z: Position.z[BALL],
    vx: Velocity.x[BALL] * direction,
    vy: Velocity.y[BALL] * direction,
    carrier: Ball.owner[BALL],
    toucher: Ball.toucher[BALL],
    sinceTouch: ticksSinceTouch(match) / TICK_RATE,
    next: isLoose(match)
      ? {
          player: Team.chaser[first],
          x: Team.meetX[first] * direction,
          y: Team.meetY[first] * direction,
          seconds: Math.max(Team.meetAt[first] - getTick(match), 0) / TICK_RATE,
        }
      : undefined,
  }
}

/** Options are scored from the ball, so it is put where the player would have it, and then put back. */
function imagineOptions(match: Match, team: number, eid: number): Option[] {
  const { Position, Team, Game } = match
  const { x, y } = Position
  const [ballX, ballY] = [x[BALL], y[BALL]]
  if (!isLive(match)) {
    x[BALL] = Game.spotX[REFEREE]
    y[BALL] = Game.spotY[REFEREE]
  } else if (match.Ball.owner[BALL] !== eid) {
    const meets = isLoose(match) && Team.chaser[team] === eid
    x[BALL] = meets ? Team.meetX[team] : x[eid]
    y[BALL] = meets ? Team.meetY[team] : y[eid]
  }
  const options = listOptions(match, eid, Team.direction[team])
  x[BALL] = ballX
  y[BALL] = ballY
  return options
}

export function viewFor(match: Match, side: Side): CoachView {
  const { Game, Stats } = match
  const team = HOME + side
  const direction = match.Team.direction[team]
  const phase = getPhase(match)
  const tick = getTick(match)
  const us = viewPlayers(match, team, direction)
  const isComing = phase.name === 'waiting' || phase.name === 'ready'
  return {
    side,
    tick,
    clock: getClock(match),
    goals: { us: Stats.goals[team], them: Stats.goals[rivalOf(team)] },
    phase: phase.name,
    restart: isComing
      ? {
          type: phase.restart,
          x: Game.spotX[REFEREE] * direction,
          y: Game.spotY[REFEREE] * direction,
          taker: Game.taker[REFEREE],
        }
      : undefined,
    inPossession: phase.side === side,
    ball: viewBall(match, direction),
    us,
    them: viewPlayers(match, rivalOf(team), direction),
    offsideLine: offsideLine(match, team),
    optionsOf(player) {
      if (getTick(match) !== tick)
        throw new BitstateError(`optionsOf: this view is of tick ${tick}, which is over.`)
      if (us.some(({ id }) => id === player)) return imagineOptions(match, team, player)
      throw new BitstateError(`optionsOf needs the id of one of view.us, but got ${player}.`)
    },
  }
}
