// Coaches are outside the simulation. Between ticks they see a copy of it, and their orders go in as events.
import { BitstateError, getTick, type Recording } from 'bitstate'
import { OffBallOrder, OnBallOrder } from '../events.ts'
import { HALF_SECONDS } from '../officials/timekeeper.ts'
import { holdsOffBall, holdsOnBall } from '../players/orders.ts'
import { getClock, isOver } from '../read.ts'
import { HOME, keeperOf, type Match, type Side, SQUAD } from '../world.ts'
import { faultOf, isOffBall, toOffBallData, toOnBallData } from './check.ts'
import type { Coach, Order } from './types.ts'
import { viewFor } from './view.ts'

const TURN_TICKS = 5
/** Orders given after this tick of the five arrive just before the teams next hand out jobs. */
const TURN_PHASE = 2
/** Seconds beyond added time after which coaches are not asked, so that none can keep a half from ending. */
const LAST_ATTACK_SECONDS = 90

const SIDE_NAMES = ['home', 'away'] as const

interface Seat {
  readonly coach: Coach
  memory: object
  /** The tick of his last turn. */
  tick: number
}

const seats = new WeakMap<Match, readonly (Seat | undefined)[]>()

export function appointCoaches(match: Match, home?: Coach, away?: Coach): void {
  seats.set(
    match,
    [home, away].map((coach) => coach && { coach, memory: {}, tick: 0 }),
  )
}

/** The side's coach, if it has one. */
export function getCoach(match: Match, side: Side): Coach | undefined {
  return seats.get(match)?.[side]?.coach
}

/** By player: his order for off the ball, and for on it. */
interface Sheet {
  readonly offBall: (Order | undefined)[]
  readonly onBall: (Order | undefined)[]
}

function ask(match: Match, side: Side, seat: Seat | undefined): Sheet {
  const sheet: Sheet = { offBall: [], onBall: [] }
  if (!seat || isOver(match)) return sheet
  const { period, halfSeconds, addedMinutes } = getClock(match)
  if (period !== 'shootout' && halfSeconds > HALF_SECONDS + 60 * addedMinutes + LAST_ATTACK_SECONDS)
    return sheet
  const tick = getTick(match)
  const failure = (what: string, options?: ErrorOptions) =>
    new BitstateError(`The ${SIDE_NAMES[side]} coach "${seat.coach.name}", at tick ${tick}, ${what}`, options)
  if (tick <= seat.tick) seat.memory = {}
  seat.tick = tick
  let orders: readonly Order[]
  try {
    orders = seat.coach.think(viewFor(match, side), seat.memory) ?? []
  } catch (cause) {
    throw failure(`threw: ${cause instanceof Error ? cause.message : String(cause)}`, { cause })
  }
  if (orders instanceof Promise) {
    // Its outcome no longer matters, and must not hide this error.
    orders.catch(() => {})
    throw failure('returned a promise. think must not be async.')
  }
  if (!Array.isArray(orders)) throw failure('returned something other than a list of orders.')
  for (const order of orders as readonly Order[]) {
    const fault = faultOf(match, HOME + side, order)
    const place = !fault && isOffBall(order) ? 'offBall' : 'onBall'
    const earlier = fault ? undefined : sheet[place][order.player]
    if (fault || earlier) {
      const whom = typeof order?.player === 'number' ? ` player ${order.player}` : ''
      throw failure(
        `gave${whom} a bad order: ${fault ?? `he cannot both ${earlier?.type} and ${order.type}`}.`,
      )
    }
    sheet[place][order.player] = order
  }
  return sheet
}

/** On the coaches' turn, asks both, and then sends whatever differs from the orders that the players hold. */
export function consultCoaches(match: Match, send: Recording['send']): void {
  if (getTick(match) % TURN_TICKS !== TURN_PHASE) return
  const [homeSeat, awaySeat] = seats.get(match) ?? []
  const sheets = [ask(match, 0, homeSeat), ask(match, 1, awaySeat)]
  for (let side = 0; side < 2; side++) {
    const team = HOME + side
    const { offBall, onBall } = sheets[side]
    for (let eid = keeperOf(team); eid < keeperOf(team) + SQUAD; eid++) {
      if (offBall[eid] || match.OffBall.type[eid]) {
        const data = toOffBallData(eid, offBall[eid])
        if (!holdsOffBall(match, data)) send(team, OffBallOrder, { data })
      }
      if (onBall[eid] || match.OnBall.type[eid]) {
        const data = toOnBallData(eid, onBall[eid])
        if (!holdsOnBall(match, data)) send(team, OnBallOrder, { data })
      }
    }
  }
}
