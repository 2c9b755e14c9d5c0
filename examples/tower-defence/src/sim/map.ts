// Lengths are in cells, and y grows down the screen.
export const COLUMNS = 24
export const ROWS = 14

/** The road's corners. It runs along the middles of cells. */
export const ROAD = [
  { x: -0.5, y: 2.5 },
  { x: 19.5, y: 2.5 },
  { x: 19.5, y: 6.5 },
  { x: 3.5, y: 6.5 },
  { x: 3.5, y: 11.5 },
  { x: 22.5, y: 11.5 },
]

const LEGS = ROAD.slice(1).map((to, i) => {
  const from = ROAD[i]
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  return { from, to, length: Math.abs(dx + dy), dx: Math.sign(dx), dy: Math.sign(dy) }
})

export const ROAD_LENGTH = LEGS.reduce((sum, { length }) => sum + length, 0)

/** Writes the point that lies `along` the road into `point`. */
export function pointOnRoad(along: number, point: { x: number; y: number }): void {
  let left = along
  for (const { from, length, dx, dy } of LEGS) {
    const walked = Math.min(left, length)
    point.x = from.x + dx * walked
    point.y = from.y + dy * walked
    if (left <= length) return
    left -= length
  }
}

const isBetween = (value: number, a: number, b: number) => value >= Math.min(a, b) && value <= Math.max(a, b)

/** Takes the middle of a cell. */
export const isGrass = (x: number, y: number) =>
  isBetween(x, 0, COLUMNS) &&
  isBetween(y, 0, ROWS) &&
  !LEGS.some(({ from, to }) => isBetween(x, from.x, to.x) && isBetween(y, from.y, to.y))
