import { Container, Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { createCaption } from '../../common/view/states.ts'
import { BOW } from '../sim/flight.ts'
import { byBranch, POOL_RADIUS, POOLS, REST_MS } from '../sim/world.ts'

export const POOL_COLORS = [PALETTE.teal, PALETTE.amber, PALETTE.violet]
const RIM = POOL_RADIUS + 10

/** From and to are places in POOLS. The labels sit where no stream runs. */
const ARROWS = {
  oneToThree: { from: 0, to: 2, label: { x: 500, y: 26 } },
  oneToTwo: { from: 0, to: 1, label: { x: 452, y: 275 } },
  threeToOne: { from: 2, to: 0, label: { x: 500, y: 140 } },
  threeToTwo: { from: 2, to: 1, label: { x: 775, y: 352 } },
  rest: { from: 1, to: 0, label: { x: 215, y: 352 } },
}

/** Follows the middle of the dots' lane, from rim to rim. */
function drawArrow(lines: Graphics, from: number, to: number): void {
  const [start, end] = [POOLS[from], POOLS[to]]
  const [dx, dy] = [end.x - start.x, end.y - start.y]
  const points = Array.from({ length: 101 }, (_, i) => {
    const bow = BOW * 4 * (i / 100) * (1 - i / 100)
    return { x: start.x + (dx * i) / 100 + bow * dy, y: start.y + (dy * i) / 100 - bow * dx }
  }).filter(({ x, y }) => [start, end].every((pool) => Math.hypot(x - pool.x, y - pool.y) > RIM + 14))
  const [before, tip] = points.slice(-2)
  const heading = Math.atan2(tip.y - before.y, tip.x - before.x)
  lines.poly(points, false).stroke({ color: PALETTE.muted, width: 3 })
  lines.regularPoly(tip.x, tip.y, 13, 3, -heading - Math.PI / 2).fill(PALETTE.muted)
}

/** The machine's diagram: `below` goes under the dots, and `above` over them. */
export function createDiagram(kit: Kit) {
  const below = new Graphics()
  const above = new Container()
  for (const [i, { x, y }] of POOLS.entries()) {
    below
      .circle(x, y, RIM)
      .fill({ color: POOL_COLORS[i], alpha: 0.08 })
      .stroke({ color: POOL_COLORS[i], width: 2 })
    above.addChild(createCaption(kit, 64, String(i + 1))).position.set(x, y)
  }
  const labelled = (name: keyof typeof ARROWS, text = '') => {
    const { from, to, label } = ARROWS[name]
    drawArrow(below, from, to)
    const caption = above.addChild(createCaption(kit, 26, text))
    caption.position = label
    return caption
  }
  labelled('rest', `after ${REST_MS / 1000} s`)
  return { below, above, labels: byBranch((branch) => labelled(branch)) }
}
