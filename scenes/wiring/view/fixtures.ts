// Each fixture is drawn about its own position, in stage units.
import { getTick } from 'bitstate'
import { Container, Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { createCaption } from '../../common/view/states.ts'
import { type Courtyard, FIXTURES, PLATE, TICK_RATE } from '../sim/world.ts'
import { UNITS_A_METRE } from './scenery.ts'

const IRON = 0x2b2f3a
const STONE = 0xb4b9c4
const WATER = 0x7dd3fc
const DROPS = 28

interface Drawing {
  readonly parts: Container[]
  /** Where its name goes. */
  readonly caption: [x: number, y: number]
  show(world: Courtyard, eid: number): void
}

const secondsOf = (world: Courtyard) => getTick(world) / TICK_RATE

function plate(): Drawing {
  const [width, depth] = [2 * PLATE.halfWidth * UNITS_A_METRE, 1.6 * PLATE.halfDepth * UNITS_A_METRE]
  const pit = new Graphics().roundRect(-width / 2 - 3, -depth / 2 - 2, width + 6, depth + 5, 8).fill(IRON)
  const slab = new Graphics().roundRect(-width / 2, -depth / 2, width, depth, 6).fill(0xffffff)
  slab
    .roundRect(-width / 2 + 7, -depth / 2 + 5, width - 14, depth - 10, 4)
    .stroke({ color: 0xcccccc, width: 2 })
  return {
    parts: [pit, slab],
    caption: [0, depth],
    show({ Plate }, eid) {
      slab.y = Plate.load[eid] > 0 ? 0 : -5
      slab.tint = Plate.load[eid] > 0 ? PALETTE.teal : STONE
    },
  }
}

function door(): Drawing {
  const [half, height] = [46, 112]
  const frame = new Graphics().roundRect(-half - 12, -height - 14, 2 * half + 24, height + 14, 6).fill(STONE)
  frame.rect(-half, -height, 2 * half, height).fill(0xf6c667)
  frame.rect(-half, -30, 2 * half, 30).fill(0xd99a3d)
  const leaves = [-1, 1].map((side) => {
    const leaf = new Graphics({ x: side * half }).rect(0, -height, half, height).fill(0x7a4a26)
    for (let x = half / 3; x <= half; x += half / 3) leaf.rect(x - 1.5, -height, 1.5, height).fill(0x53301a)
    return leaf
      .rect(0, -92, half, 6)
      .rect(0, -28, half, 6)
      .circle(half - 9, -56, 4)
      .fill(IRON)
  })
  return {
    parts: [frame, ...leaves],
    caption: [0, -height - 16],
    show({ Device }, eid) {
      const width = 1 - 0.86 * Device.level[eid]
      leaves[0].scale.x = width
      leaves[1].scale.x = -width
    },
  }
}

function lamp(): Drawing {
  const glow = new Graphics()
  for (const radius of [52, 40, 28]) glow.circle(0, 0, radius).fill({ color: 0xffd866, alpha: 0.2 })
  const cage = new Graphics().poly([-15, -14, 0, -27, 15, -14, 10, 19, -10, 19]).fill(IRON)
  const glass = new Graphics().poly([-11, -12, 11, -12, 7, 15, -7, 15]).fill(0xffffff)
  return {
    parts: [glow, cage, glass],
    caption: [0, 36],
    show({ Device }, eid) {
      glow.alpha = Device.level[eid]
      glass.tint = Device.level[eid] > 0.5 ? 0xffe9a3 : 0x566074
    },
  }
}

function fountain(): Drawing {
  const basin = new Graphics().ellipse(0, 9, 62, 24).fill(0x7f8593).ellipse(0, 0, 62, 24).fill(STONE)
  basin.ellipse(0, 0, 52, 17).fill(0x3b82b8).roundRect(-6, -36, 12, 38, 4).ellipse(0, -36, 17, 6).fill(STONE)
  const drops = Array.from({ length: DROPS }, () => new Graphics().circle(0, 0, 3.2).fill(WATER))
  return {
    parts: [basin, ...drops],
    caption: [0, 48],
    show(world, eid) {
      const level = world.Device.level[eid]
      for (const [i, drop] of drops.entries()) {
        const flown = (0.9 * secondsOf(world) + i / DROPS) % 1
        drop.alpha = level
        drop.position.set(
          46 * Math.cos(2.4 * i) * flown,
          -40 + 40 * flown - 280 * level * flown * (1 - flown),
        )
      }
    },
  }
}

function sign(kit: Kit): Drawing {
  const board = new Graphics().roundRect(-30, -24, 60, 44, 6).fill(IRON).stroke({ color: 0x7a4a26, width: 5 })
  const figure = kit.text('0', 28, { fill: PALETTE.amber, fontWeight: '700' })
  figure.y = -2
  return {
    parts: [board, figure],
    caption: [0, 36],
    show({ Device }, eid) {
      figure.text = String(Device.goal[eid])
    },
  }
}

function bell(): Drawing {
  const beam = new Graphics().roundRect(-30, -8, 60, 9, 3).fill(0x53301a)
  const body = new Graphics().circle(0, 45, 5).fill(IRON)
  body.roundRect(-14, 2, 28, 36, 14).poly([-14, 20, 14, 20, 22, 43, -22, 43]).fill(0xe0a82e)
  return {
    parts: [body, beam],
    caption: [0, 64],
    show(world, eid) {
      body.rotation = 0.7 * world.Device.level[eid] * Math.sin(14 * secondsOf(world))
    },
  }
}

const DRAW = { plate, door, lamp, fountain, sign, bell }

/** A fixture with the name that its node has on the canvas. */
export class Fixture extends Container {
  readonly show: Drawing['show']

  constructor(kit: Kit, eid: number) {
    super()
    const { name, kind } = FIXTURES[eid - 1]
    const { parts, caption, show } = DRAW[kind](kit)
    const label = createCaption(kit, 16)
    label.text = name
    label.position.set(...caption)
    this.addChild(...parts, label)
    this.show = show
  }
}
