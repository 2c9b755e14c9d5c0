import type { Role } from '../../teams/formations.ts'
import type { PlayerSheet } from '../../teams/team.ts'
import type { Clock, Option, Phase } from '../read.ts'
import type { JOBS, Side } from '../world.ts'

// A coach sees the pitch from his own end, in both halves: metres from the centre spot, with x towards the goal
// that he attacks and y towards his left. Speeds are m/s.

interface Point {
  readonly x: number
  readonly y: number
}

/** A player as a coach sees him. `id` is his entity, and is what an order names. */
export interface PlayerView extends Point {
  readonly id: number
  readonly role: Role
  /** His name, shirt number and abilities. */
  readonly sheet: PlayerSheet
  readonly vx: number
  readonly vy: number
  readonly job: (typeof JOBS)[number]
  readonly booked: boolean
}

interface BallView extends Point {
  readonly z: number
  readonly vx: number
  readonly vy: number
  /** Who has it at his feet or in his hands; 0 while it is loose. */
  readonly carrier: number
  /** Who touched it last, and how many seconds ago. Running with it is no new touch. */
  readonly toucher: number
  readonly sinceTouch: number
  /** While it is loose and live: who can be first to it, where, and in how many seconds. */
  readonly next?: Point & { readonly player: number; readonly seconds: number }
}

/** What a coach sees. It is a copy, so he may keep it, but `optionsOf` answers only during his turn. */
export interface CoachView {
  readonly side: Side
  readonly tick: number
  readonly clock: Clock
  readonly goals: { readonly us: number; readonly them: number }
  readonly phase: Phase['name']
  /** The restart that is coming, with its spot and its taker (0 until one is picked). Absent in live play. */
  readonly restart?: Point & { readonly type: Phase['restart']; readonly taker: number }
  /** Whether his side last had the ball under control, or has the restart. */
  readonly inPossession: boolean
  readonly ball: BallView
  /** The players on the pitch, the keeper first. */
  readonly us: readonly PlayerView[]
  readonly them: readonly PlayerView[]
  /** The x beyond which his players are offside. */
  readonly offsideLine: number
  /** What one of his players could do with the ball, best first: where it is, or where he would meet it. */
  optionsOf(player: number): Option[]
}

type Aim = Partial<Point> & { readonly firstTime?: boolean }

/** What a coach tells one player. A player can hold one order for off the ball and one for on it. */
export type Order = { readonly player: number } & (
  | ({ readonly type: 'move'; readonly speed?: number } & Point)
  | { readonly type: 'mark'; readonly opponent: number }
  | { readonly type: 'press' }
  | ({ readonly type: 'stand' } & Point)
  | ({ readonly type: 'pass'; readonly to: number; readonly lofted?: boolean; readonly speed?: number } & Aim)
  | ({ readonly type: 'cross'; readonly to: number } & Aim)
  | { readonly type: 'shoot'; readonly firstTime?: boolean }
  | ({ readonly type: 'carry' } & Point)
)

/** The user's code for one side. One coach can serve both sides, and any number of matches. */
export interface Coach<Memory extends object = object> {
  readonly name: string
  /**
   * Called five times a second. The orders stand until the next call, and a player with none plays as usual.
   * `memory` is his own, for this side of this match. It starts empty, and is emptied if the match is rewound.
   */
  think(view: CoachView, memory: Partial<Memory>): readonly Order[] | undefined
}
