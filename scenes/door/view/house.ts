import { Container, Graphics } from 'pixi.js'
import { DOORWAY, PLOT } from '../sim/world.ts'

export const UNITS_A_METRE = 56
const WIDTH = PLOT.width * UNITS_A_METRE
const HEIGHT = PLOT.height * UNITS_A_METRE
const FOOT = DOORWAY.y * UNITS_A_METRE
const WALL = 136
const CORNER = 14
/** The doorway, in stage units. */
export const OPENING = {
  x: (DOORWAY.x - DOORWAY.width / 2) * UNITS_A_METRE,
  y: FOOT - 114,
  width: DOORWAY.width * UNITS_A_METRE,
  height: 114,
}

export function drawGround(): Graphics {
  const ground = new Graphics().roundRect(0, 0, WIDTH, HEIGHT, CORNER).fill(0x3f7148)
  ground
    .roundRect(0, 0, WIDTH, FOOT, CORNER)
    .rect(0, FOOT - CORNER, WIDTH, CORNER)
    .fill(0xa87b4f)
  for (let y = 100; y < FOOT; y += 22) ground.rect(0, y, WIDTH, 1.5).fill({ color: 0, alpha: 0.12 })
  ground.roundRect(0, 0, WIDTH, 84, CORNER).rect(0, 40, WIDTH, 44).fill(0xd8c6a5)
  ground.rect(0, 80, WIDTH, 6).fill(0x6b4a2e)
  ground
    .ellipse(WIDTH / 2, 160, 104, 32)
    .fill(0x9f3a3a)
    .ellipse(WIDTH / 2, 160, 86, 23)
  ground.stroke({ color: 0xe9c46a, width: 2.5 })
  // The hearth, and the stairs by which each visitor leaves.
  ground.roundRect(46, 20, 92, 72, 4).fill(0x77706a).roundRect(64, 44, 56, 48, 10).fill(0x1f1a17)
  ground.poly([74, 90, 84, 62, 92, 74, 100, 56, 111, 90]).fill(0xf59e0b)
  ground.poly([84, 90, 93, 74, 102, 90]).fill(0xfde68a)
  for (let i = 0; i < 7; i++) {
    ground.rect(WIDTH - 88, 6 + i * 17, 76, 17).fill(0x3b2a1a + i * 0x0d0905)
    ground.rect(WIDTH - 88, 20 + i * 17, 76, 3).fill({ color: 0, alpha: 0.25 })
  }
  for (let i = 0; i < 7; i++) {
    ground.ellipse(WIDTH / 2 + (i % 2 ? 7 : -7), FOOT + 62 + i * 41, 29, 12).fill(0x8b9189)
  }
  for (let i = 0; i < 46; i++) {
    const [x, y] = [18 + ((i * 173) % (WIDTH - 36)), FOOT + 30 + ((i * i * 37) % (HEIGHT - FOOT - 44))]
    if (Math.abs(x - WIDTH / 2) < 50) continue
    if (i % 4 === 0) ground.circle(x, y, 3).fill(i % 8 === 0 ? 0xfde68a : 0xfbcfe8)
    else ground.poly([x - 4, y, x - 3, y - 7, x, y - 2, x + 3, y - 8, x + 4, y]).fill(0x568c5c)
  }
  return ground.roundRect(OPENING.x - 14, FOOT, OPENING.width + 28, 42, 4).fill(0x9ca3a0)
}

/** The front wall. It is sorted with the visitor, who passes behind it. */
export function createWall() {
  const { x, y, width, height } = OPENING
  const top = FOOT - WALL
  const wall = new Graphics().rect(0, top, x, WALL).rect(x + width, top, WIDTH - x - width, WALL)
  wall.rect(x, top, width, y - top).fill(0xb4654a)
  for (let row = 0; row < WALL / 17; row++) {
    for (let left = row % 2 ? 2 : 21; left < WIDTH - 36; left += 38) {
      if (left + 35 > x && left < x + width) continue
      wall
        .rect(left, top + 2 + row * 17, 35, 14)
        .fill({ color: 0xffffff, alpha: 0.04 + 0.03 * ((left + row) % 3) })
    }
  }
  wall.rect(0, top - 8, WIDTH, 10).fill(0x5d3a2c)
  for (const left of [58, WIDTH - 122]) {
    wall
      .rect(left, top + 34, 64, 56)
      .fill(0xfcd98a)
      .stroke({ color: 0xf1e7d3, width: 5 })
    wall
      .rect(left + 30, top + 34, 4, 56)
      .rect(left, top + 60, 64, 4)
      .fill(0xf1e7d3)
  }
  wall.poly([x, FOOT, x, y, x + width, y, x + width, FOOT], false).stroke({ color: 0xf1e7d3, width: 6 })

  const leaf = new Graphics({ x, y }).rect(0, 0, width, height).fill(0x2f6f8f)
  leaf
    .rect(11, 12, width - 22, 36)
    .rect(11, 62, width - 22, 40)
    .fill(0x275d79)
  leaf.circle(width - 9, 56, 4).fill(0xfbbf24)
  const padlock = new Graphics({ x: x + width + 2, y: y + 52 }).roundRect(-7, -17, 14, 22, 7)
  padlock.stroke({ color: 0xe5e7eb, width: 4 }).roundRect(-12, -5, 24, 20, 4).fill(0xfbbf24)
  padlock.circle(0, 3, 2.6).rect(-1.2, 3, 2.4, 7).fill(0x422006)

  const container = new Container({ zIndex: FOOT, children: [leaf, wall, padlock] })
  return {
    container,
    show(swing: number, isLocked: boolean): void {
      leaf.scale.x = Math.cos(1.4 * swing)
      leaf.skew.y = -0.9 * swing * swing
      padlock.visible = isLocked
    },
  }
}
