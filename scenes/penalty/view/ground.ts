import { Graphics } from 'pixi.js'
import { FENCE_Y, GOAL, SPOT_Y } from '../sim/world.ts'
import { project } from './camera.ts'

type Point = [x: number, y: number, z?: number]

export const GRASS = 0x3a8f4b
/** Metres to each side: enough to fill a wide window. */
const FAR = 36
const ARC_RADIUS = 9.15
const BOX = { halfWidth: 20.16, depth: 16.5 }
const SMALL_BOX = { halfWidth: 9.16, depth: 5.5 }
const FANS = [0xe5484d, 0x3b82f6, 0xe6ebf2, 0x64748b, 0xe5484d, 0xfbbf24, 0x3b82f6]

const projected = (points: Point[]) => points.map((point) => project(...point))
const line = (graphics: Graphics, ...points: Point[]) => graphics.poly(projected(points), false)

function drawStand(ground: Graphics): void {
  const foot = project(0, FENCE_Y).y
  ground.rect(-1000, foot - 600, 3000, 600).fill(0x141b29)
  for (let row = 11; row >= 0; row--) {
    for (let seat = 0; seat < 84; seat++) {
      const x = -420 + 22 * seat + 11 * (row % 2)
      const y = foot - 46 - 24 * row + ((seat * 7 + row) % 4)
      const color = FANS[(seat * seat + 3 * row + seat * row) % FANS.length]
      ground.roundRect(x - 8, y, 16, 13, 5).fill({ color, alpha: 0.3 })
      ground.circle(x, y - 4, 4.5).fill(0x6e5a4e)
    }
  }
  ground.rect(-1000, foot - 34, 3000, 34).fill(0x1e3a5f)
  ground.rect(-1000, foot - 36, 3000, 3).fill(0x3f6491)
}

function drawNet(ground: Graphics): void {
  const { halfWidth, height, depth } = GOAL
  for (let i = 0; i <= 24; i++) {
    const x = halfWidth * (i / 12 - 1)
    line(ground, [x, 0, height], [x, -depth, height - 0.4], [x, -depth, 0])
  }
  for (let i = 0; i <= 7; i++) {
    const [front, back] = [(height * i) / 7, ((height - 0.4) * i) / 7]
    const corner = (side: number): Point[] => [
      [side * halfWidth, 0, front],
      [side * halfWidth, -depth, back],
    ]
    line(ground, ...corner(-1), ...corner(1).reverse())
  }
  ground.stroke({ color: 0xffffff, width: 1, alpha: 0.38 })
}

/** All that lies behind the players and the ball. */
export function drawGround(): Graphics {
  const ground = new Graphics()
  for (let y = -2.75; y < 36; y += 5.5) {
    const top = project(0, y).y
    ground.rect(-1000, top, 3000, project(0, y + 2.75).y - top).fill(0x419a53)
  }
  drawStand(ground)
  line(ground, [-FAR, 0], [FAR, 0])
  for (const { halfWidth: x, depth: y } of [BOX, SMALL_BOX]) line(ground, [-x, 0], [-x, y], [x, y], [x, 0])
  const reach = Math.acos((BOX.depth - SPOT_Y) / ARC_RADIUS)
  const arc = Array.from({ length: 33 }, (_, i): Point => {
    const angle = reach * (i / 16 - 1)
    return [ARC_RADIUS * Math.sin(angle), SPOT_Y + ARC_RADIUS * Math.cos(angle)]
  })
  line(ground, ...arc).stroke({ color: 0xffffff, width: 3.5, alpha: 0.8 })
  const spot = project(0, SPOT_Y)
  ground.ellipse(spot.x, spot.y, 9, 4).fill({ color: 0xffffff, alpha: 0.8 })
  drawNet(ground)
  return ground
}

export function drawFrame(): Graphics {
  const { halfWidth: x, height: z } = GOAL
  const frame = new Graphics({ zIndex: project(0, 0).y })
  return line(frame, [-x, 0, 0], [-x, 0, z], [x, 0, z], [x, 0, 0]).stroke({
    color: 0xffffff,
    width: 6,
    join: 'round',
  })
}
