import { HALF_LENGTH, HALF_WIDTH } from '../pitch.ts'
import { directionOf } from '../senses.ts'
import type { Match } from '../world.ts'
import { headFor } from './steering.ts'

export function celebrate(world: Match, eid: number): void {
  const { depth, lane } = world.traits.slot[eid]
  const side = world.Position.y[23] < 0 ? -1 : 1
  const x = (HALF_LENGTH - 6 - 4 * (1 - depth)) * directionOf(world, eid)
  headFor(world, eid, x, side * (HALF_WIDTH - 6) + 2.5 * lane, 2 + 4 * depth)
}
