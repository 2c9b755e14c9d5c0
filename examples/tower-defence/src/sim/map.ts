export type Point = { x: number; y: number }

export const COLUMNS = 20
export const ROWS = 11

// Tile (c, r) is centred on x = c, y = r. The road starts off the map, and each leg is along one axis.
export const ROAD: Point[] = [
  { x: -1, y: 2 },
  { x: 4, y: 2 },
  { x: 4, y: 8 },
  { x: 9, y: 8 },
  { x: 9, y: 2 },
  { x: 14, y: 2 },
  { x: 14, y: 8 },
  { x: 18, y: 8 },
]

const LEGS = ROAD.slice(1).map((to, index) => {
  const from = ROAD[index]
  const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y)
  return { from, to, length, dx: Math.sign(to.x - from.x), dy: Math.sign(to.y - from.y) }
})

export const ROAD_TILES = LEGS.reduce((sum, leg) => sum + leg.length, 0)

// A lane shifts the whole road diagonally, so that it stays unbroken at the corners.
export function pointOnRoad(walkedTiles: number, laneTiles: number): Point {
  let [index, along] = [0, Math.min(walkedTiles, ROAD_TILES)]
  while (along > LEGS[index].length) along -= LEGS[index++].length
  const { from, dx, dy } = LEGS[index]
  return { x: from.x + dx * along + laneTiles, y: from.y + dy * along + laneTiles }
}

export const isOnMap = ({ x, y }: Point) =>
  Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < COLUMNS && y >= 0 && y < ROWS

export const isRoad = ({ x, y }: Point) =>
  LEGS.some(({ from, to }) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0)
