// What the coach thinks an option is worth. He starts from the player's own score, which is in goals.
import { type CoachView, type Option, type PlayerView, pitch } from 'bitstate/match'
import { distance, playAt, roomAt, teammate } from './board.ts'

const { ramp } = pitch

/** Losing the ball costs this much more than the player thinks. */
const LOSS = 0.015
/** From the middle, both wings are open. */
const CENTRE = 0.001
/** The keeper is the spare man, whom the players overlook. */
const KEEPER = 0.009
/** A longer pass makes the other team run further. */
const SWITCH = 0.0035
const THROUGH_BALL = -0.003
/** A forward can wait for a better chance. A defender cannot, and a shot gives him time to get back. */
const SHOT = -0.006
const DEFENDERS_SHOT = 0.004
const CROSS = -0.025

function crossBonus(view: CoachView, cross: Option): number {
  const from = playAt(view)
  const share = 3 / distance(from, cross)
  const inFront = { x: from.x + (cross.x - from.x) * share, y: from.y + (cross.y - from.y) * share }
  const blocked = ramp(roomAt(view, inFront), 5, 2.5)
  const unmarked = ramp(roomAt(view, teammate(view, cross.to)), 1.5, 5)
  return CROSS + 0.05 * cross.chance + 0.02 * unmarked - 0.025 * blocked
}

function bonus(view: CoachView, player: PlayerView, option: Option): number {
  const { play, to, x, y, chance } = option
  if (play === 'clearance') return 0
  if (play === 'shot') return player.role === 'defender' ? DEFENDERS_SHOT : SHOT
  if (play === 'cross') return crossBonus(view, option)
  const keeping = CENTRE * chance * ramp(Math.abs(y), 16, 8) * ramp(x, 20, 0) - LOSS * (1 - chance)
  if (play === 'carry') return keeping
  if (play === 'through') return keeping + THROUGH_BALL
  const toKeeper = teammate(view, to).role === 'keeper'
  return keeping + SWITCH * ramp(distance(playAt(view), option), 12, 26) + (toKeeper ? KEEPER : 0)
}

/** The player's options by the coach's scores, best first. From the side, he can see who is clearly offside. */
export function rateOptions(view: CoachView, player: PlayerView): Option[] {
  const isOnside = ({ to }: Option) =>
    to === 0 || to === player.id || teammate(view, to).x <= view.offsideLine + 2
  return view
    .optionsOf(player.id)
    .filter(isOnside)
    .map((option) => ({ ...option, score: option.score + bonus(view, player, option) }))
    .sort((a, b) => b.score - a.score)
}
