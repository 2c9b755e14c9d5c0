import { Graphics, GraphicsContext } from 'pixi.js'
import { COLUMNS, isRoad, ROAD, ROWS } from '../sim/map.ts'

export const TILE_PX = 48
export const TOWER_COLOURS = ['#ffe27a', '#ff9248', '#8fe3ff']
export const COLOURS = {
  creep: 0xe5484d,
  wounded: 0xffc2c2,
  stunned: 0xfff066,
  chilled: 0x8fe3ff,
  refused: 0xff8080,
}

const TOWER_CORNERS = [3, 8, 4]
const GRASS = ['#3d6b40', '#416f44']
const DIRT = '#b59d70'
const STONE = '#c9ced6'
const SHADE = '#272c35'

export function drawGround() {
  const ground = new Graphics()
  for (let y = 0; y < ROWS; y++) {
    for (let x = 0; x < COLUMNS; x++) {
      ground.rect((x - 0.5) * TILE_PX, (y - 0.5) * TILE_PX, TILE_PX, TILE_PX)
      ground.fill(isRoad({ x, y }) ? DIRT : GRASS[(x + y) % 2])
    }
  }
  return ground
}

export function drawCastle() {
  const end = ROAD[ROAD.length - 1]
  const castle = new Graphics({ x: end.x * TILE_PX, y: end.y * TILE_PX }).rect(-24, -24, 48, 48)
  for (const left of [-24, -6, 12]) castle.rect(left, -34, 12, 10)
  return castle.fill(STONE).roundRect(-8, 0, 16, 24, 4).fill(SHADE)
}

export function drawTower(kind: number) {
  const base = new GraphicsContext().roundRect(-19, -19, 38, 38, 7).fill(SHADE)
  return base.regularPoly(0, 0, 14, TOWER_CORNERS[kind]).fill(TOWER_COLOURS[kind])
}
