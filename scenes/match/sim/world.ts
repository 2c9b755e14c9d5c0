import type { World } from 'bitecs'
import type { Slot } from '../teams/formations.ts'
import type { TeamSheet } from '../teams/team.ts'

// A match makes its own world, so its entities always get these ids. Each side's keeper comes first.
export const SQUAD = 11
export const LAST_PLAYER = 2 * SQUAD
/** The ball's entity. */
export const BALL = 23
/** The home team's entity. */
export const HOME = 24
/** The away team's entity. */
export const AWAY = 25
/** The entity of all the officials. */
export const REFEREE = 26
/** The entity that takes a human player's inputs. */
export const VIEWER = 27
/** Room for the above and for each goal's net, posts and bar. */
export const CAPACITY = 36

/** 0 is the home side and 1 the away side. */
export type Side = 0 | 1

/** The side that a player is on. */
export const sideOf = (player: number): Side => (player > SQUAD ? 1 : 0)
export const teamOf = (player: number): number => (player > SQUAD ? AWAY : HOME)
export const rivalOf = (team: number): number => HOME + AWAY - team
export const keeperOf = (team: number): number => (team === HOME ? 1 : 1 + SQUAD)
/** Whether a player is one of the two keepers. */
export const isKeeper = (player: number): boolean => player === 1 || player === 1 + SQUAD

/** Collision layers. */
export const Layer = { ball: 1, player: 2, net: 4, woodwork: 8 } as const

/** Columns hold indexes into such lists; events and readers give the names. */
function numbered<const Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> {
  return Object.fromEntries(names.map((name, i) => [name, i])) as Record<Name, number>
}

/** A player can be given a new job while his present one comes before `onBall`. */
export const JOBS = [
  'waiting',
  'holding',
  'supporting',
  'running',
  'marking',
  'covering',
  'pressing',
  'chasing',
  'keeping',
  'piloted',
  'onBall',
  'tackling',
  'saving',
  'recovering',
  'walking',
  'taking',
  'celebrating',
  'sentOff',
] as const
export const Job = numbered(JOBS)

export const RESTARTS = [
  'none',
  'kickOff',
  'throwIn',
  'goalKick',
  'corner',
  'freeKick',
  'indirectFreeKick',
  'penalty',
] as const
export const Restart = numbered(RESTARTS)

export const PERIODS = ['firstHalf', 'halfTime', 'secondHalf', 'shootout', 'fullTime'] as const
export const Period = numbered(PERIODS)

export const PLAYS = ['pass', 'through', 'cross', 'clearance', 'shot', 'carry'] as const
export const Play = numbered(PLAYS)

/** A coach's orders. */
export const OFF_BALL_ORDERS = ['none', 'move', 'mark', 'press', 'stand'] as const
export const OffBall = numbered(OFF_BALL_ORDERS)
export const ON_BALL_ORDERS = ['none', 'pass', 'cross', 'shoot', 'carry'] as const
export const OnBall = numbered(ON_BALL_ORDERS)
export const HEIGHTS = ['any', 'ground', 'air'] as const
export const Height = numbered(HEIGHTS)

export const Card = { none: 0, yellow: 1, red: 2 } as const

const reals = () => new Float64Array(CAPACITY)
const wholes = () => new Int32Array(CAPACITY)
const small = () => new Uint8Array(CAPACITY)

export interface Vectors {
  readonly x: Float64Array
  readonly y: Float64Array
  readonly z: Float64Array
}

export const vectors = (): Vectors => ({ x: reals(), y: reals(), z: reals() })

/** Everything that changes in a match, apart from the engine's own state. All of it is tracked. */
export function createComponents() {
  return {
    /** Metres. The ball's z is its lowest point: 0 on the grass. */
    Position: vectors(),
    /** Metres a second. */
    Velocity: vectors(),
    Player: {
      /** A unit vector. */
      faceX: reals(),
      faceY: reals(),
      /** Where he is going, and how fast at most. */
      toX: reals(),
      toY: reals(),
      pace: reals(),
      metres: reals(),
      job: small(),
      /** Whom he marks, tackles or congratulates. */
      man: small(),
      /** 1 while he stood offside at his team's last touch. */
      offside: small(),
      booked: small(),
      /** The card that he will be shown at the next stoppage. */
      owed: small(),
      sentOff: small(),
    },
    /** The orders that a player holds, in his team's frame. The events that bring them describe the fields. */
    OffBall: { type: small(), opponent: small(), u: reals(), v: reals(), speed: reals() },
    OnBall: {
      type: small(),
      to: small(),
      aimed: small(),
      u: reals(),
      v: reals(),
      speed: reals(),
      height: small(),
      firstTime: small(),
    },
    Ball: {
      /** Who has it at his feet or in his hands; 0 while it is loose. */
      owner: small(),
      inHands: small(),
      toucher: small(),
      touchedAt: wholes(),
      /** Whom the last touch was meant for. */
      receiver: small(),
      /** Whose shot it is; kept through deflections. */
      shooter: small(),
      /** The restart that put it in play, until a second player touches it. */
      restart: small(),
      /** 1 while the last touch bars the toucher's own keeper from using his hands. */
      backPass: small(),
    },
    /** On the ball's entity: what its owner has decided to do. A speed of 0 means through the air. */
    Plan: { play: small(), to: small(), x: reals(), y: reals(), speed: reals() },
    Team: {
      /** 1 while attacking towards +x, otherwise -1. */
      direction: new Int8Array(CAPACITY),
      /** The formation's frame: its back and front lines in u, and its middle in v. */
      back: reals(),
      front: reals(),
      middle: reals(),
      /** The offside line in u as the attackers see it, which is late. */
      seenLine: reals(),
      /** Who can be first to a loose ball, where, and on which tick. */
      chaser: small(),
      meetX: reals(),
      meetY: reals(),
      meetAt: wholes(),
    },
    /** On the teams' entities. */
    Stats: {
      goals: wholes(),
      shots: wholes(),
      shotsOnTarget: wholes(),
      passes: wholes(),
      passesCompleted: wholes(),
      corners: wholes(),
      throwIns: wholes(),
      goalKicks: wholes(),
      fouls: wholes(),
      offsides: wholes(),
      penalties: wholes(),
      yellowCards: wholes(),
      redCards: wholes(),
      possessionTicks: wholes(),
      xg: reals(),
      shootoutKicks: wholes(),
      shootoutGoals: wholes(),
    },
    /** On the referee's entity. */
    Game: {
      period: small(),
      /** The ticks of this half's kick-off and last whistle; 0 until they happen. */
      startedAt: wholes(),
      endedAt: wholes(),
      lostSeconds: wholes(),
      addedMinutes: small(),
      live: small(),
      /** The team that last had the ball under control, or that has the restart. */
      possession: small(),
      firstKickOff: small(),
      restart: small(),
      /** 0 in live play, and until the team has picked him. */
      taker: small(),
      spotX: reals(),
      spotY: reals(),
      /** The last pass's maker until its fate is known, for the statistics. */
      passer: small(),
    },
    /** On the referee's entity: the last foul, kept while he plays advantage. */
    Offence: { player: small(), victim: small(), called: small(), x: reals(), y: reals() },
    /** On the viewer's entity: whom he controls and what he holds down. */
    Pad: { player: small(), follow: small(), x: reals(), y: reals(), sprint: small() },
  }
}

/** The team sheets as columns by entity. Fixed for the match, so not tracked. Skills run from 0 to 1. */
export interface Traits {
  readonly slot: readonly Slot[]
  readonly topSpeed: Float64Array
  /** A team's entity holds its players' mean. */
  readonly passing: Float64Array
  readonly shooting: Float64Array
  readonly dribbling: Float64Array
  readonly tackling: Float64Array
  readonly heading: Float64Array
  readonly keeping: Float64Array
  readonly lineHeight: Float64Array
  readonly pressing: Float64Array
  readonly directness: Float64Array
}

const MAX_OPTIONS = 64

/** Working memory. Each part is written before it is read within one hook, so none of it is state. */
export function createScratch() {
  const list = () => new Float64Array(MAX_OPTIONS)
  return {
    point: { u: 0.5, v: 0.5 },
    approach: { miss: 0.5, height: 0.5, speed: 0.5 },
    ghost: { position: vectors(), velocity: vectors() },
    jobs: small(),
    marked: small(),
    options: {
      count: 0,
      play: new Uint8Array(MAX_OPTIONS),
      to: new Uint8Array(MAX_OPTIONS),
      x: list(),
      y: list(),
      speed: list(),
      chance: list(),
      score: list(),
      weight: list(),
    },
    envelope: { from: 0 },
  }
}

/** What fixes a match: the same setup and inputs always give the same match. Plain JSON. */
export interface MatchSetup {
  readonly seed: string | number
  readonly home: TeamSheet
  readonly away: TeamSheet
  /** Whether a draw goes to penalties. */
  readonly shootout: boolean
}

/** A match is a bitecs world that carries its own components. */
export type Match = World<
  ReturnType<typeof createComponents> & {
    readonly setup: MatchSetup
    readonly traits: Traits
    readonly scratch: ReturnType<typeof createScratch>
  }
>
