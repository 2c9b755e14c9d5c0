import { COLUMNS, isOnMap, type Point, ROWS } from '../sim/map.ts'

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

/** `onChoose` gets the tile, and the exact point within it. */
export function createCursor(canvas: HTMLCanvasElement, onChoose: (tile: Point, point: Point) => void) {
  let tile: Point = { x: 0, y: 0 }

  function follow({ offsetX, offsetY }: MouseEvent) {
    const x = (offsetX / canvas.clientWidth) * COLUMNS - 0.5
    const y = (offsetY / canvas.clientHeight) * ROWS - 0.5
    tile = { x: Math.round(x), y: Math.round(y) }
    return { x, y }
  }

  canvas.onpointermove = follow
  canvas.onclick = (event) => {
    const point = follow(event)
    onChoose(tile, point)
  }
  canvas.onkeydown = (event) => {
    if (event.key === 'Enter') onChoose(tile, tile)
    const move = ARROWS[event.key]
    if (!move) return
    event.preventDefault()
    const next = { x: tile.x + move.x, y: tile.y + move.y }
    if (isOnMap(next)) tile = next
  }
  return () => (canvas.matches(':hover, :focus-visible') ? tile : undefined)
}
