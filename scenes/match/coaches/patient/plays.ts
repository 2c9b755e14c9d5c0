// What the man on the ball is told to do with it.
import { defineMachine } from 'bitstate'
import { type CoachView, type Option, type Order, pitch } from 'bitstate/match'
import { type Board, distance, Look, manOnBall, playAt, roomAt, teammate } from './board.ts'
import { rateOptions } from './values.ts'

const { ramp, toGoal } = pitch

/** Seconds for which a man with room holds the ball, while the others find their places. */
const HOLDING_SECONDS = 4.3
/** Seconds after a pass by which the other team has shifted. From then on, playing first time gains nothing. */
const SHIFTING_SECONDS = 1.55
/** In goals: what it is worth to a closely marked man not to stop the ball. */
const FIRST_TIME = 0.002
/** Metres. */
const SHORT_PASS = 24
const VOLLEY_RANGE = 16

type Filter = (option: Option, board: Board) => boolean

const kind =
  (play: Option['play']): Filter =>
  (option) =>
    option.play === play
const anything: Filter = () => true
const safeCarry: Filter = ({ play, chance }) => play === 'carry' && chance > 0.7
const volley: Filter = ({ play }, { view }) =>
  play === 'shot' && toGoal(playAt(view).x, playAt(view).y) < VOLLEY_RANGE
const layOff: Filter = (option, { view }) =>
  option.play === 'pass' &&
  option.chance > 0.9 &&
  distance(playAt(view), option) < SHORT_PASS &&
  view.ball.sinceTouch + (view.ball.next?.seconds ?? 0) <= SHIFTING_SECONDS

/** A short pass is firmer than he would hit it, so that the next man has time. One towards our goal is softer. */
function paceOf(view: CoachView, pass: Option): number | undefined {
  const metres = distance(playAt(view), pass)
  if (teammate(view, pass.to).role === 'keeper') return Math.min(Math.round(5.8 + 0.26 * metres), 20)
  return metres < SHORT_PASS ? Math.round(10 + 0.27 * metres) : undefined
}

function toOrder({ view }: Board, player: number, option: Option): Order | undefined {
  const { play, to } = option
  const firstTime = view.ball.carrier === 0
  // In whole metres, an order changes less often, and a recording holds only the changes.
  const point = { x: Math.round(option.x), y: Math.round(option.y) }
  if (play === 'carry') return { type: 'carry', player, ...point }
  if (play === 'shot') return { type: 'shoot', player, firstTime }
  if (play === 'cross') return { type: 'cross', player, to }
  if (play === 'through') return { type: 'pass', player, to, ...point }
  if (play === 'clearance') return undefined
  return { type: 'pass', player, to, firstTime, speed: paceOf(view, option) }
}

const bestOf = (board: Board, filter: Filter) => board.choices.find((option) => filter(option, board))

/** A transition that is open if some option passes the filter, and scores as the best that does. */
const choice = <const Target extends string>(target: Target, filter: Filter, extra = (_: Board) => 0) => ({
  target,
  guard: (board: Board) => bestOf(board, filter) !== undefined,
  score: (board: Board) => (bestOf(board, filter)?.score ?? 0) + extra(board),
})

/** A state that orders the best option that passes the filter. */
const ordering = (filter: Filter) => ({
  entry(board: Board, id: number) {
    const option = bestOf(board, filter)
    const order = option && toOrder(board, id, option)
    if (order) board.orders.push(order)
  },
})

function weighUp(board: Board, id: number): void {
  board.choices = rateOptions(board.view, teammate(board.view, id))
}

const hasBall = ({ view }: Board, id: number) => view.ball.carrier === id

const isAboutToReceive = ({ view }: Board, id: number) =>
  manOnBall(view) === id &&
  (view.ball.next?.seconds ?? 0) <= 0.6 &&
  view.us.some((mate) => mate.id === view.ball.toucher)

function hasTime(board: Board, id: number): boolean {
  const { view } = board
  const player = teammate(view, id)
  const seconds = HOLDING_SECONDS * ramp(roomAt(view, player), 1.8, 5.7)
  return (
    player.role !== 'keeper' &&
    view.ball.x < 30 &&
    view.ball.sinceTouch < seconds &&
    !!bestOf(board, safeCarry)
  )
}

const hurry = ({ view }: Board) => FIRST_TIME * ramp(roomAt(view, playAt(view)), 12, 4)

export const PlayMachine = defineMachine(
  {
    id: 'play',
    initial: 'offBall',
    on: {
      look: [
        { guard: hasBall, target: '.onBall' },
        { guard: isAboutToReceive, target: '.receiving' },
        { target: '.offBall' },
      ],
    },
    states: {
      offBall: {},
      receiving: {
        entry: weighUp,
        initial: 'deciding',
        states: {
          deciding: {
            always: [
              choice('volleying', volley),
              choice('layingOff', layOff, hurry),
              choice('controlling', anything),
            ],
          },
          volleying: ordering(volley),
          layingOff: ordering(layOff),
          controlling: {},
        },
      },
      onBall: {
        entry: weighUp,
        initial: 'lookingUp',
        states: {
          lookingUp: { always: [{ guard: hasTime, target: 'holding' }, { target: 'deciding' }] },
          holding: ordering(safeCarry),
          deciding: {
            always: [
              choice('passing', kind('pass')),
              choice('playingThrough', kind('through')),
              choice('crossing', kind('cross')),
              choice('carrying', kind('carry')),
              choice('shooting', kind('shot')),
              choice('leftToHim', kind('clearance')),
            ],
          },
          passing: ordering(kind('pass')),
          playingThrough: ordering(kind('through')),
          crossing: ordering(kind('cross')),
          carrying: ordering(kind('carry')),
          shooting: ordering(kind('shot')),
          leftToHim: {},
        },
      },
    },
  },
  { events: [Look] },
)
