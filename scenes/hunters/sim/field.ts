// What hunters, leaders and boars all do.
import { getTick, queryNearest } from 'bitstate'
import { between, clamp, distanceBetween, hasArrived, lengthOf, walkTo } from '../../common/sim/body.ts'
import { CLEARING, type Hunt, TICK_RATE } from './world.ts'

/** The nearest on a layer within `reach` metres, or 0. */
export const nearest = (world: Hunt, eid: number, mask: number, reach: number) =>
  queryNearest(world, world.Position.x[eid], world.Position.y[eid], reach, { mask })?.eid ?? 0

export const distanceTo = (world: Hunt, eid: number, target: number) =>
  target === 0 ? Infinity : distanceBetween(world, eid, target)

/** Mirrors what lies past either end back inside, so that nobody is pinned against the trees. */
const reflect = (value: number, size: number) => size - Math.abs(size - Math.abs(value))

/** Once the last walk is over, starts another of up to `reach` metres each way, drifting off the edges. */
export function wander(world: Hunt, eid: number, reach: number, speed: number): void {
  if (!hasArrived(world, eid)) return
  const x = clamp(world.Position.x[eid], reach, CLEARING.width - reach) + between(world, eid, -reach, reach)
  const y = clamp(world.Position.y[eid], reach, CLEARING.height - reach) + between(world, eid, -reach, reach)
  walkTo(world, eid, x, y, speed)
}

export function follow(world: Hunt, eid: number, target: number, speed: number): void {
  if (target !== 0) walkTo(world, eid, world.Position.x[target], world.Position.y[target], speed)
}

export function runFrom(world: Hunt, eid: number, threat: number, speed: number): void {
  const { x, y } = world.Position
  const dx = x[eid] - x[threat]
  const dy = y[eid] - y[threat]
  const scale = (2 * speed) / Math.max(0.1, lengthOf(dx, dy))
  const toX = reflect(x[eid] + dx * scale, CLEARING.width)
  walkTo(world, eid, toX, reflect(y[eid] + dy * scale, CLEARING.height), speed)
}

export function heal({ Health }: Hunt, eid: number, pointsASecond: number): void {
  Health.value[eid] = Math.min(100, Health.value[eid] + pointsASecond / TICK_RATE)
}

/** Notes that `eid` is the one who handled an alarm. */
export function answer(world: Hunt, eid: number, { from }: { from: number }): void {
  world.Tally.count[eid]++
  if (from === 0) return
  world.Call.answeredBy[from] = eid
  world.Call.tick[from] = getTick(world)
}
