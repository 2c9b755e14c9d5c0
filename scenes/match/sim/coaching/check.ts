// Checks what a coach returns, and turns each order into the data of the event that carries it.
import type { EventOf } from 'bitstate'
import * as v from 'valibot'
import { between, explain, fields } from '../../teams/checks.ts'
import type { OffBallOrder, OnBallOrder } from '../events.ts'
import { clamp, HALF_LENGTH, HALF_WIDTH } from '../pitch.ts'
import { FLAT_OUT } from '../players/steering.ts'
import { keeperOf, type Match, OFF_BALL_ORDERS, rivalOf, SQUAD } from '../world.ts'
import type { Order } from './types.ts'

export type OffBallData = EventOf<typeof OffBallOrder>['data']
export type OnBallData = EventOf<typeof OnBallOrder>['data']

/** m/s. */
const HARDEST_PASS = 26

const ID = "must be a player's id"
const id = v.pipe(v.number(ID), v.integer(ID))
const METRES = 'must be a number of metres'
const metres = v.pipe(v.number(METRES), v.finite(METRES))
const flag = v.optional(v.boolean('must be true or false'))
const point = { x: metres, y: metres }
const aim = { to: id, x: v.optional(metres), y: v.optional(metres), firstTime: flag }
const order = (entries: v.ObjectEntries) => fields({ type: v.string(), player: id, ...entries })

const SCHEMAS: Record<Order['type'], v.GenericSchema> = {
  move: order({ ...point, speed: v.optional(between(0, FLAT_OUT)) }),
  mark: order({ opponent: id }),
  press: order({}),
  stand: order(point),
  pass: order({ ...aim, lofted: flag, speed: v.optional(between(1, HARDEST_PASS)) }),
  cross: order(aim),
  shoot: order({ firstTime: flag }),
  carry: order(point),
}

function absence(match: Match, team: number, field: string, eid: number): string | undefined {
  const first = keeperOf(team)
  if (eid < first || eid >= first + SQUAD)
    return `${field} must be an id from ${first} to ${first + SQUAD - 1}, not ${eid}`
  return match.Player.sentOff[eid] ? `${field} is ${eid}, who has been sent off` : undefined
}

/** What is wrong with an order to a team, if anything. */
export function faultOf(match: Match, team: number, input: unknown): string | undefined {
  const { type } = Object(input) as Order
  if (!Object.hasOwn(SCHEMAS, type)) {
    return `type must be one of ${Object.keys(SCHEMAS).join(', ')}, not ${String(type)}`
  }
  const { issues } = v.safeParse(SCHEMAS[type], input, { abortPipeEarly: true })
  if (issues) return explain(issues, 'the order')
  const order = input as Order
  const fault = absence(match, team, 'player', order.player)
  if (fault) return fault
  if (order.type === 'mark') return absence(match, rivalOf(team), 'opponent', order.opponent)
  if (order.type !== 'pass' && order.type !== 'cross') return undefined
  if (order.to === order.player) return 'he cannot pass to himself; tell him to carry it'
  if ((order.x === undefined) !== (order.y === undefined)) return 'give both x and y, or neither'
  if (order.type === 'pass' && order.lofted && order.speed) return 'a lofted pass takes no speed'
  return absence(match, team, 'to', order.to)
}

export const isOffBall = ({ type }: Order): boolean => (OFF_BALL_ORDERS as readonly string[]).includes(type)

/** The fields of any order, or of none. */
interface Loose {
  readonly type: string
  readonly x?: number
  readonly y?: number
  readonly speed?: number
  readonly opponent?: number
  readonly to?: number
  readonly lofted?: boolean
  readonly firstTime?: boolean
}

const NONE: Loose = { type: 'none' }

export function toOffBallData(
  player: number,
  { type, x = 0, y = 0, speed, opponent = 0 } = NONE,
): OffBallData {
  const u = clamp(x, -HALF_LENGTH, HALF_LENGTH)
  const v = clamp(y, -HALF_WIDTH, HALF_WIDTH)
  return { player, type, opponent, u, v, speed: speed ?? (type === 'move' ? FLAT_OUT : 0) }
}

export function toOnBallData(player: number, order = NONE): OnBallData {
  const { type, x = 0, y = 0, to = 0, speed = 0, lofted, firstTime = false } = order
  return {
    player,
    type,
    to,
    aimed: order.x !== undefined,
    u: clamp(x, -HALF_LENGTH, HALF_LENGTH),
    v: clamp(y, -HALF_WIDTH, HALF_WIDTH),
    speed,
    height: lofted ? 'air' : lofted === false || speed > 0 ? 'ground' : 'any',
    firstTime,
  }
}
