// The orders that players hold. A player gets these components with his first order, so a match with no coach
// has the same checksum as if orders did not exist.
import { addComponent, observe, onRemove } from 'bitecs'
import type { EventOf } from 'bitstate'
import type { OffBallOrder, OnBallOrder } from '../events.ts'
import { HEIGHTS, type Match, OFF_BALL_ORDERS, ON_BALL_ORDERS } from '../world.ts'

type OffBallData = EventOf<typeof OffBallOrder>['data']
type OnBallData = EventOf<typeof OnBallOrder>['data']

const placeIn = (names: readonly string[], name: string) => Math.max(names.indexOf(name), 0)

export function storeOffBall(world: Match, { player, type, opponent, u, v, speed }: OffBallData): void {
  const { OffBall } = world
  addComponent(world, player, OffBall)
  OffBall.type[player] = placeIn(OFF_BALL_ORDERS, type)
  OffBall.opponent[player] = opponent
  OffBall.u[player] = u
  OffBall.v[player] = v
  OffBall.speed[player] = speed
}

export function holdsOffBall(
  { OffBall }: Match,
  { player, type, opponent, u, v, speed }: OffBallData,
): boolean {
  return (
    OFF_BALL_ORDERS[OffBall.type[player]] === type &&
    OffBall.opponent[player] === opponent &&
    OffBall.u[player] === u &&
    OffBall.v[player] === v &&
    OffBall.speed[player] === speed
  )
}

export function storeOnBall(world: Match, data: OnBallData): void {
  const { OnBall } = world
  const { player } = data
  addComponent(world, player, OnBall)
  OnBall.type[player] = placeIn(ON_BALL_ORDERS, data.type)
  OnBall.to[player] = data.to
  OnBall.aimed[player] = Number(data.aimed)
  OnBall.u[player] = data.u
  OnBall.v[player] = data.v
  OnBall.speed[player] = data.speed
  OnBall.height[player] = placeIn(HEIGHTS, data.height)
  OnBall.firstTime[player] = Number(data.firstTime)
}

export function holdsOnBall({ OnBall }: Match, data: OnBallData): boolean {
  const { player } = data
  return (
    ON_BALL_ORDERS[OnBall.type[player]] === data.type &&
    OnBall.to[player] === data.to &&
    OnBall.aimed[player] === Number(data.aimed) &&
    OnBall.u[player] === data.u &&
    OnBall.v[player] === data.v &&
    OnBall.speed[player] === data.speed &&
    HEIGHTS[OnBall.height[player]] === data.height &&
    OnBall.firstTime[player] === Number(data.firstTime)
  )
}

/** A save that has no such component takes it from the players, but leaves its columns as they are. */
export function dropOrdersWithTheirComponents(world: Match): void {
  for (const component of [world.OffBall, world.OnBall]) {
    observe(world, onRemove(component), (eid: number) => {
      component.type[eid] = 0
    })
  }
}
