import { Graphics } from 'pixi.js'
import { CAMP, CLEARING } from '../sim/world.ts'

export const UNITS_A_METRE = 26
export const FOREST = 0x1c3524
export const WIDTH = CLEARING.width * UNITS_A_METRE
export const HEIGHT = CLEARING.height * UNITS_A_METRE

/** An even scatter over [0, 1): steps of an irrational length never bunch. */
const scatter = (i: number, step: number) => (i * step) % 1

function drawPine(scenery: Graphics, x: number, y: number, size: number): void {
  scenery.rect(x - 3, y - 10, 6, 12).fill(0x4a3320)
  for (const [tier, color] of [0x1f5434, 0x276440, 0x30754b].entries()) {
    const [half, base] = [size * (0.42 - 0.09 * tier), y - 8 - 0.27 * size * tier]
    scenery.poly([x - half, base, x + half, base, x, base - 0.5 * size]).fill(color)
  }
}

export function drawClearing(): Graphics {
  const scenery = new Graphics().roundRect(-34, -40, WIDTH + 68, HEIGHT + 74, 60).fill(0x5c8a48)
  for (let i = 1; i <= 14; i++) {
    const [x, y] = [70 + (WIDTH - 140) * scatter(i, Math.SQRT2), 40 + (HEIGHT - 80) * scatter(i * i, 0.318)]
    scenery.ellipse(x, y, 60 + 10 * (i % 5), 26 + 7 * (i % 4)).fill({ color: 0x6c9a50, alpha: 0.55 })
  }
  for (let i = 1; i <= 110; i++) {
    const [x, y] = [WIDTH * scatter(i * i, 0.7549), HEIGHT * scatter(i, 0.5698)]
    if (i % 5 === 0) scenery.circle(x, y, 2.2).fill(i % 2 ? 0xfde68a : 0xf8fafc)
    else
      scenery
        .poly([x - 4, y - 6, x, y, x, y - 8, x, y, x + 4, y - 6], false)
        .stroke({ color: 0x47733a, width: 1.5 })
  }

  const [x, y] = [CAMP.x * UNITS_A_METRE, CAMP.y * UNITS_A_METRE]
  scenery.ellipse(x, y - 8, 135, 42).fill({ color: 0xa98f5f, alpha: 0.7 })
  scenery.poly([x - 115, y - 6, x - 35, y - 6, x - 75, y - 70]).fill(0xe8d9b5)
  scenery.poly([x - 88, y - 6, x - 62, y - 6, x - 75, y - 44]).fill(0x5f4029)
  scenery.roundRect(x + 52, y - 10, 36, 7, 3).fill(0x4a3320)
  scenery
    .poly([x + 58, y - 10, x + 82, y - 10, x + 77, y - 26, x + 72, y - 21, x + 67, y - 38])
    .fill(0xf97316)
  scenery.poly([x + 65, y - 10, x + 76, y - 10, x + 70, y - 23]).fill(0xfde047)

  // Far rows first, so that the near ones cover them.
  for (let row = -4; row < 21; row++) {
    for (let column = -5; column < 24; column++) {
      const i = 100 + 31 * row + column
      const [treeX, treeY] = [
        52 * column + 26 * (row & 1) + 14 * scatter(i * i, 0.618),
        46 * row + 16 * scatter(i * i, 0.414),
      ]
      const isClear = treeX > -46 && treeX < WIDTH + 46 && treeY > -24 && treeY < HEIGHT + 84
      if (!isClear) drawPine(scenery, treeX, treeY, 62 + 16 * scatter(i * i, 0.732))
    }
  }
  return scenery
}
