// What each player is told to do off the ball. Most of the time that is nothing, and he keeps the team's shape.
import { defineMachine } from 'bitstate'
import type { CoachView, PlayerView } from 'bitstate/match'
import { type Board, distance, Look, manOnBall, nearestTo, playAt, teammate } from './board.ts'

/** Metres within which a player takes up a duty. Its score is how far inside that he is, so the nearer duty wins. */
const MARKING_RANGE = 4.5
const PRESSING_RANGE = 10
/** Metres from the middle beyond which the ball is on a wing. */
const WING = 18

const isFree = ({ role, job }: PlayerView) => role !== 'keeper' && job !== 'chasing'

/** The opponent in front of our goal, and onside, to whom this player is the nearest free man. */
function manToMark(view: CoachView, id: number): PlayerView | undefined {
  if (view.inPossession || playAt(view).x > 5) return undefined
  const player = teammate(view, id)
  const isHis = (man: PlayerView) =>
    man.x < -26 &&
    Math.abs(man.y) < 14 &&
    man.id !== manOnBall(view) &&
    distance(man, player) < MARKING_RANGE &&
    view.us.some((mate) => mate.role !== 'keeper' && mate.x < man.x + 1.5) &&
    nearestTo(
      man,
      view.us.filter((mate) => isFree(mate) && mate.job !== 'pressing'),
    ) === player
  return nearestTo(player, view.them.filter(isHis))
}

function markingScore({ view }: Board, id: number): number {
  const man = manToMark(view, id)
  return man ? MARKING_RANGE - distance(man, teammate(view, id)) : 0
}

function mark({ view, orders }: Board, id: number): void {
  const man = manToMark(view, id)
  if (man) orders.push({ type: 'mark', player: id, opponent: man.id })
}

/** The touchline is a second defender, so the press waits for the ball to go there. The back line stays out of it. */
function leadsPress({ view }: Board, id: number): boolean {
  const ball = playAt(view)
  if (view.inPossession || Math.abs(ball.y) < WING) return false
  return (
    nearestTo(
      ball,
      view.us.filter((mate) => isFree(mate) && mate.role !== 'defender'),
    )?.id === id
  )
}

const pressingScore = ({ view }: Board, id: number) =>
  PRESSING_RANGE - distance(teammate(view, id), playAt(view))

function press({ orders }: Board, id: number): void {
  orders.push({ type: 'press', player: id })
}

/** Nobody follows the far full-back when the ball goes down the other wing. Defenders are listed from the right. */
function isFarBack({ view }: Board, id: number): boolean {
  const { x, y } = playAt(view)
  if (!view.inPossession || x < 20 || Math.abs(y) < 12) return false
  return view.us.filter(({ role }) => role === 'defender').at(y > 0 ? 0 : -1)?.id === id
}

function joinAttack({ view, orders }: Board, id: number): void {
  const ball = playAt(view)
  const x = 3 * Math.round(Math.min(ball.x + 4, view.offsideLine - 2, 42) / 3)
  orders.push({ type: 'move', player: id, x, y: ball.y > 0 ? -10 : 10, speed: 6 })
}

export const DutyMachine = defineMachine(
  {
    id: 'duty',
    initial: 'inShape',
    on: {
      look: [
        { target: '.inShape', score: 0 },
        { target: '.marking', score: markingScore },
        { target: '.pressing', guard: leadsPress, score: pressingScore },
        { target: '.joiningAttack', guard: isFarBack, score: 1 },
      ],
    },
    states: {
      inShape: {},
      marking: { entry: mark },
      pressing: { entry: press },
      joiningAttack: { entry: joinAttack },
    },
  },
  { events: [Look] },
)
