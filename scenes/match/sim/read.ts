import { getStates, getTick } from 'bitstate'
import type { Role } from '../teams/formations.ts'
import type { PlayerSheet, TeamSheet } from '../teams/team.ts'
import { scoreOptions } from './choices/options.ts'
import { RefereeMachine } from './officials/referee.ts'
import { HALF_SECONDS } from './officials/timekeeper.ts'
import { TICK_RATE } from './pitch.ts'
import { KeeperMachine } from './players/keeper.ts'
import { OutfielderMachine } from './players/outfielder.ts'
import { offsideLine } from './senses.ts'
import {
  AWAY,
  BALL,
  HOME,
  isKeeper,
  JOBS,
  keeperOf,
  LAST_PLAYER,
  type Match,
  PERIODS,
  Period,
  PLAYS,
  REFEREE,
  RESTARTS,
  type Side,
  sideOf,
  teamOf,
  VIEWER,
} from './world.ts'

// Nothing here changes a match or its checksum.

/** The players' entities: 1 to 11 are the home team and 12 to 22 the away team, each with its keeper first. */
export const PLAYERS: readonly number[] = Array.from({ length: LAST_PLAYER }, (_, i) => i + 1)

/** A side's team sheet. */
export function getTeam(match: Match, side: Side): TeamSheet {
  return side === 0 ? match.setup.home : match.setup.away
}

/** A player's name, shirt number and abilities, with his side and role. */
export function getPlayer(match: Match, eid: number): PlayerSheet & { side: Side; role: Role } {
  const side = sideOf(eid)
  return {
    ...getTeam(match, side).players[eid - keeperOf(teamOf(eid))],
    side,
    role: match.traits.slot[eid].role,
  }
}

/** What a player is doing for his team. */
export function getJob(match: Match, eid: number): (typeof JOBS)[number] {
  return JOBS[match.Player.job[eid]]
}

/** The path of a player's active state, such as 'playing.free.marking'. */
export function getState(match: Match, eid: number): string {
  return (isKeeper(eid) ? getStates(match, eid, KeeperMachine) : getStates(match, eid, OutfielderMachine))[0]
}

/** 1 while the side attacks towards +x, otherwise -1. */
export function getDirection(match: Match, side: Side): number {
  return match.Team.direction[HOME + side]
}

/** Who has the ball at his feet or in his hands, or 0. */
export function getCarrier(match: Match): number {
  return match.Ball.owner[BALL]
}

/** The player whom the viewer controls, or 0. */
export function getPilot(match: Match): number {
  return match.Pad.player[VIEWER]
}

/** Whether the final whistle has gone, after any shoot-out. */
export function isOver(match: Match): boolean {
  return match.Game.period[REFEREE] === Period.fullTime
}

/** What `getClock` gives. */
export interface Clock {
  readonly period: (typeof PERIODS)[number]
  /** Seconds since this half's kick-off. */
  readonly halfSeconds: number
  /** What a stadium clock shows: from 0 in the first half and from 2,700 in the second, on into added time. */
  readonly seconds: number
  /** What the board showed at the end of this half's regular time; 0 before then. */
  readonly addedMinutes: number
}

/** The referee's watch. It runs on through stoppages. */
export function getClock(match: Match): Clock {
  const { period, startedAt, endedAt, addedMinutes } = match.Game
  const ticks = startedAt[REFEREE] ? (endedAt[REFEREE] || getTick(match)) - startedAt[REFEREE] : 0
  const halfSeconds = ticks / TICK_RATE
  return {
    period: PERIODS[period[REFEREE]],
    halfSeconds,
    seconds: halfSeconds + (period[REFEREE] >= Period.secondHalf ? HALF_SECONDS : 0),
    addedMinutes: addedMinutes[REFEREE],
  }
}

/** What `getPhase` gives. */
export interface Phase {
  /** `waiting` is dead time, while players walk to a restart. `ready` runs from the signal to the kick. */
  readonly name: 'live' | 'celebration' | 'waiting' | 'ready' | 'interval' | 'over'
  /** The restart that is coming, or in live play the last one. */
  readonly restart: (typeof RESTARTS)[number]
  /** The side that has the ball or the restart. */
  readonly side: Side
}

function phaseName(match: Match): Phase['name'] {
  const [state = ''] = getStates(match, REFEREE, RefereeMachine)
  if (state.endsWith('waiting') || state.endsWith('checking')) return 'waiting'
  if (state.endsWith('ready')) return 'ready'
  if (state === 'goal' || state === 'shootout.taken') return 'celebration'
  return state === 'interval' ? 'interval' : state === 'finished' ? 'over' : 'live'
}

/** Whether play is live or stopped, for what, and whose ball it is. */
export function getPhase(match: Match): Phase {
  const { restart, possession } = match.Game
  return {
    name: phaseName(match),
    restart: RESTARTS[restart[REFEREE]],
    side: possession[REFEREE] === HOME ? 0 : 1,
  }
}

/** The x beyond which the side's players are offside. */
export function getOffsideLine(match: Match, side: Side): number {
  return offsideLine(match, HOME + side) * getDirection(match, side)
}

/** Something that a player could do with the ball, and the point that it would go to. */
export interface Option {
  readonly play: (typeof PLAYS)[number]
  /** The receiver, or 0. */
  readonly to: number
  readonly x: number
  readonly y: number
  /** His estimate that it comes off, from 0 to 1. */
  readonly chance: number
  /** In goals: what he expects to gain, less what he risks. */
  readonly score: number
}

/** What a player could do with the ball where it is, best first. A `direction` of -1 turns the pitch round. */
export function listOptions(match: Match, eid: number, direction: number): Option[] {
  scoreOptions(match, eid)
  const { count, play, to, x, y, chance, score } = match.scratch.options
  const options: Option[] = []
  for (let i = 0; i < count; i++) {
    options.push({
      play: PLAYS[play[i]],
      to: to[i],
      x: x[i] * direction,
      y: y[i] * direction,
      chance: chance[i],
      score: score[i],
    })
  }
  return options.sort((a, b) => b.score - a.score)
}

/** What the carrier could do now, best first. Empty while the ball is loose. */
export function getOptions(match: Match): Option[] {
  const carrier = getCarrier(match)
  return carrier ? listOptions(match, carrier, 1) : []
}

const rounded = (value: number) => Math.round(value * 1000) / 1000

/** Seconds so far with the ball in play. */
export function getLiveSeconds({ Stats }: Match): number {
  return (Stats.possessionTicks[HOME] + Stats.possessionTicks[AWAY]) / TICK_RATE
}

/**
 * A side's figures so far. Passes leave out restarts and clearances. `fouls` and `offsides` are those that it
 * committed, `penalties` those that it took, and `possession` is its share of live time, from 0 to 1.
 */
export function getStats(match: Match, side: Side) {
  const { Stats } = match
  const team = HOME + side
  const live = getLiveSeconds(match) * TICK_RATE
  return {
    goals: Stats.goals[team],
    shots: Stats.shots[team],
    shotsOnTarget: Stats.shotsOnTarget[team],
    passes: Stats.passes[team],
    passesCompleted: Stats.passesCompleted[team],
    corners: Stats.corners[team],
    throwIns: Stats.throwIns[team],
    goalKicks: Stats.goalKicks[team],
    fouls: Stats.fouls[team],
    offsides: Stats.offsides[team],
    penalties: Stats.penalties[team],
    yellowCards: Stats.yellowCards[team],
    redCards: Stats.redCards[team],
    possession: live ? rounded(Stats.possessionTicks[team] / live) : 0.5,
    xg: rounded(Stats.xg[team]),
  }
}

/** What `getStats` gives. */
export type SideStats = ReturnType<typeof getStats>

/** Goals in the shoot-out, or undefined if none has begun. */
export function getShootout({ Stats, Game }: Match): { home: number; away: number } | undefined {
  const begun = Game.period[REFEREE] === Period.shootout || Stats.shootoutKicks[HOME] > 0
  return begun ? { home: Stats.shootoutGoals[HOME], away: Stats.shootoutGoals[AWAY] } : undefined
}
