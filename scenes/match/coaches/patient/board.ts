// The coach's own world, and what he reads from a view.
import type { World } from 'bitecs'
import { defineEvent } from 'bitstate'
import { type CoachView, type Option, type Order, type PlayerView, pitch } from 'bitstate/match'

export type Board = World<{
  view: CoachView
  /** Those given so far at this look. */
  orders: Order[]
  /** The options of the man on the ball, by the coach's own scores, best first. */
  choices: Option[]
}>

/** Sent to each player when the coach has a new view. */
export const Look = defineEvent('look')

export interface Point {
  readonly x: number
  readonly y: number
}

export const distance = (a: Point, b: Point): number => pitch.length(a.x - b.x, a.y - b.y)

export function nearestTo(point: Point, players: readonly PlayerView[]): PlayerView | undefined {
  let nearest: PlayerView | undefined
  for (const player of players) {
    if (!nearest || distance(player, point) < distance(nearest, point)) nearest = player
  }
  return nearest
}

/** Metres from a point to the nearest opponent. */
export const roomAt = ({ them }: CoachView, point: Point): number =>
  them.reduce((least, opponent) => Math.min(least, distance(opponent, point)), Number.POSITIVE_INFINITY)

/** Where the ball is, or where it will next be played from. */
export const playAt = ({ ball }: CoachView): Point => ball.next ?? ball

/** Who has the ball or will be first to it. */
export const manOnBall = ({ ball }: CoachView): number => ball.next?.player ?? ball.carrier

export const teammate = ({ us }: CoachView, id: number): PlayerView =>
  us.find((player) => player.id === id) ?? us[0]
