import { Graphics } from 'pixi.js'
import { YARD } from '../sim/world.ts'

export const UNITS_A_METRE = 50
const WALL_Y = YARD.wallY * UNITS_A_METRE
export const GRASS = 0x4d7c46
const WIDTH = YARD.width * UNITS_A_METRE
/** The picture goes on past the yard by this many units, to fill a window of any shape. */
const BLEED = 900
const STONES = [0x8a8f9c, 0x7f8593, 0x939aa6, 0x858a96, 0x7a808e]
const FLOWERS = [0xfde68a, 0xfda4af, 0xffffff]

function drawWall(scenery: Graphics): void {
  scenery.rect(-BLEED, -BLEED, WIDTH + 2 * BLEED, BLEED + WALL_Y).fill(0x27365a)
  scenery.rect(-BLEED, 0, WIDTH + 2 * BLEED, WALL_Y).fill(0x666b79)
  for (let x = -BLEED, i = 0; x < WIDTH + BLEED; x += 60, i++) {
    if (i % 2 === 0) scenery.rect(x + 1, -26, 58, 26).fill(STONES[i % STONES.length])
    for (let row = 0; row < 6; row++) {
      const stone = STONES[(i * i + 3 * row * i + row) % STONES.length]
      scenery.rect(x + (row % 2) * 30 + 1, row * 25 + 1, 58, 23).fill(stone)
    }
  }
}

/** All that never moves. */
export function drawScenery(): Graphics {
  const scenery = new Graphics()
  drawWall(scenery)
  const middle = WIDTH / 2
  scenery
    .poly([middle - 70, WALL_Y, middle + 70, WALL_Y, middle + 600, BLEED, middle - 600, BLEED])
    .fill(0xb9a57f)
  scenery.rect(-BLEED, WALL_Y, WIDTH + 2 * BLEED, 9).fill({ color: 0, alpha: 0.18 })
  for (let i = 0; i < 70; i++) {
    const [x, y] = [((i * 397) % 1400) - 200, WALL_Y + 24 + ((i * i * 31) % 190)]
    if (Math.abs(x - middle) > 230) scenery.circle(x, y, 2.2).fill(FLOWERS[i % FLOWERS.length])
  }
  for (const x of [-90, 25, 230, 745, 985, 1100]) {
    scenery
      .circle(x - 22, WALL_Y - 2, 18)
      .circle(x + 22, WALL_Y - 1, 17)
      .fill(0x2f5e38)
    scenery.circle(x, WALL_Y - 10, 25).fill(0x3a7043)
  }
  return scenery
}
