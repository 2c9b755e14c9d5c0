// The game's own collision. The grid is made from positions on every tick, so a save needs none of it.
import { queryInOrder } from 'bitstate'
import { COLUMNS, ROWS } from './map.ts'
import type { Game } from './world.ts'

const cellOf = (value: number, cells: number) => Math.max(0, Math.min(cells - 1, Math.floor(value)))

export function GridSystem(game: Game): void {
  const { Position, grid } = game
  grid.first.fill(0)
  for (const eid of queryInOrder(game, [game.Creep])) {
    const cell = cellOf(Position.y[eid], ROWS) * COLUMNS + cellOf(Position.x[eid], COLUMNS)
    grid.next[eid] = grid.first[cell]
    grid.first[cell] = eid
  }
}

/** The creeps within `radius` of an entity. */
export function creepsNear({ Position, grid }: Game, centre: number, radius: number): number[] {
  const [x, y] = [Position.x[centre], Position.y[centre]]
  const found = []
  for (let row = cellOf(y - radius, ROWS); row <= cellOf(y + radius, ROWS); row++) {
    for (let column = cellOf(x - radius, COLUMNS); column <= cellOf(x + radius, COLUMNS); column++) {
      for (let eid = grid.first[row * COLUMNS + column]; eid !== 0; eid = grid.next[eid]) {
        const dx = Position.x[eid] - x
        const dy = Position.y[eid] - y
        if (dx * dx + dy * dy <= radius * radius) found.push(eid)
      }
    }
  }
  return found
}
