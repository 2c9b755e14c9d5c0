import { type CoachView, type Order, pitch } from 'bitstate/match'
import { roomAt } from './board.ts'

/** Metres. A nearer free kick is left to its taker, who may shoot. */
const SHOOTING_RANGE = 25
/** Metres that the line runs in while a free kick is in the air. */
const RUN_IN = 5

/** Aims a corner, or a free kick within reach of the box, at whichever defender has come up and has most room. */
export function aimSetPiece(view: CoachView): Order[] {
  const { restart } = view
  if (!restart || view.phase !== 'ready' || !view.inPossession) return []
  const isCorner = restart.type === 'corner'
  const isDeep =
    restart.type === 'freeKick' && restart.x > 18 && pitch.toGoal(restart.x, restart.y) > SHOOTING_RANGE
  const [target] = view.us
    .filter(({ id, role, x }) => role === 'defender' && x > 30 && id !== restart.taker)
    .sort((a, b) => roomAt(view, b) - roomAt(view, a))
  if (!target || !(isCorner || isDeep)) return []
  const x = Math.round(target.x + (isCorner ? 0 : RUN_IN))
  return [{ type: 'cross', player: restart.taker, to: target.id, x, y: Math.round(target.y) }]
}
