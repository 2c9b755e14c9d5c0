import { pitch } from 'bitstate/match'
import { Container, Graphics, type PointData, Text } from 'pixi.js'
import { FONT, PALETTE } from '../../../app/kit/palette.ts'
import type { Strip } from '../colours.ts'
import { MARKINGS } from '../markings.ts'
import { isLegible } from '../phone.ts'
import { nearness, project, UNITS } from './projection.ts'
import { patches } from './shapes.ts'

const { HALF_LENGTH, HALF_WIDTH } = pitch
/** Metres from the centre spot to the advertising boards. */
const BOARDS_X = HALF_LENGTH + 4.5
const BOARDS_Y = HALF_WIDTH + 3.8
const BOARD_HEIGHT = 1.1
const SLOGANS = ['bitstate', 'STATECHARTS', 'bitecs', 'TIMED MESSAGES']
const BOARD_COUNT = 9
/** Where the mower turned, in metres from the halfway line. The last three stripes fill the penalty area. */
const STRIPE_EDGES = [0, 6, 12, 18, 24, 30, 36, 41.5, 47, HALF_LENGTH]
const FLAG_UNITS = 24
const GRASS = { verge: 0x2b7038, dark: 0x33823f, light: 0x3a8d46 }
/** Metres between seats and between rows. */
const SEAT = 1.2
const ROWS = 12
/** One spectator's outline, in picture units. */
const FAN = [
  [-3.8, 3.4],
  [-2.4, -3.4],
  [2.4, -3.4],
  [3.8, 3.4],
]
const COATS = ['#c9ced8', '#566074', '#2a3140']

const rectangle = (left: number, near: number, right: number, far: number) => [
  project(left, far),
  project(right, far),
  project(right, near),
  project(left, near),
]

function drawGrass(): Container[] {
  const verges = [-1, 1].flatMap((end) => [
    rectangle(-BOARDS_X, end * HALF_WIDTH, BOARDS_X, end * BOARDS_Y),
    rectangle(end * HALF_LENGTH, -HALF_WIDTH, end * BOARDS_X, HALF_WIDTH),
  ])
  const edges = [...STRIPE_EDGES.map((x) => -x).reverse(), ...STRIPE_EDGES.slice(1)]
  const stripes = edges.slice(1).map((right, i) => rectangle(edges[i], -HALF_WIDTH, right, HALF_WIDTH))
  const everyOther = (first: number) => stripes.filter((_, i) => i % 2 === first)
  return [
    patches(verges, GRASS.verge),
    patches(everyOther(0), GRASS.dark),
    patches(everyOther(1), GRASS.light),
  ]
}

function drawMarkings(): Graphics {
  const grass = new Graphics()
  for (const path of MARKINGS) {
    const points = path.map(([x, y]) => project(x, y))
    grass.poly(points, false).stroke({ color: 0xe4f1e4, width: 1.7, cap: 'square' })
  }
  for (const x of [-HALF_LENGTH, HALF_LENGTH]) {
    for (const y of [-HALF_WIDTH, HALF_WIDTH]) {
      const foot = project(x, y)
      const top = foot.y - FLAG_UNITS * nearness(y)
      grass.poly([foot.x, foot.y, foot.x, top], false).stroke({ color: 0xffffff, width: 1.3 })
      grass.poly([foot.x, top, foot.x + 10, top + 4, foot.x, top + 8]).fill(PALETTE.amber)
    }
  }
  return grass
}

/** The same scatter on every visit, from 0 to 1. */
const scatter = (x: number, y: number) => Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1

/** Rings of seats that fade into the dark. Each side's followers gather at one end. */
function drawCrowd(strips: readonly Strip[]): Container {
  const crowd = new Container()
  for (let row = ROWS - 1; row >= 0; row--) {
    const [reachX, reachY] = [BOARDS_X + 1.6 + row * SEAT, BOARDS_Y + 2.6 + row * SEAT * 1.2]
    const seats = new Map<string, PointData[]>()
    const seat = (x: number, y: number) => {
      const luck = scatter(x, y)
      const followed = strips[x + 60 * (scatter(y, x) - 0.5) < 0 ? 0 : 1]
      const colour = luck < 0.5 ? followed.shirt : COATS[Math.floor((luck - 0.5) * 7)]
      if (colour) seats.set(colour, [...(seats.get(colour) ?? []), project(x + 0.3 * luck, y)])
    }
    for (const end of [-1, 1]) {
      for (let x = -reachX; x <= reachX; x += SEAT) if (Math.abs(x % 19) > SEAT) seat(x, end * reachY)
      for (let y = SEAT - reachY; y < reachY; y += SEAT * 1.2) seat(end * reachX, y)
    }
    for (const [colour, places] of seats) {
      const fans = places.map((at) => FAN.map(([dx, dy]) => ({ x: at.x + dx, y: at.y + dy })))
      crowd.addChild(patches(fans, colour, 0.6 * (1 - row / ROWS)))
    }
  }
  return crowd
}

const SLOGAN_SIZE = 1.07 * UNITS * nearness(BOARDS_Y)

function drawBoards(slogans: Container): Container {
  const panels = new Graphics()
  panels.poly(rectangle(-BOARDS_X, -BOARDS_Y, BOARDS_X, BOARDS_Y)).stroke({ color: PALETTE.line, width: 6 })
  const width = (2 * BOARDS_X) / BOARD_COUNT
  for (let i = 0; i < BOARD_COUNT; i++) {
    const [left, right] = [i, i + 1].map((edge) => project(edge * width - BOARDS_X, BOARDS_Y))
    const height = left.y - project(0, BOARDS_Y, BOARD_HEIGHT).y
    panels
      .rect(left.x, left.y - height, right.x - left.x, height + 3)
      .fill(i % 2 ? 0x17324a : PALETTE.surface)
    const fill = i % 2 ? PALETTE.muted : PALETTE.teal
    const slogan = new Text({
      text: SLOGANS[i % SLOGANS.length],
      style: { fontFamily: FONT, fontSize: 32, fontWeight: '700', letterSpacing: 3, fill },
      anchor: 0.5,
      scale: SLOGAN_SIZE / 32,
      position: { x: (left.x + right.x) / 2, y: left.y - height / 2 + 1.5 },
      autoGenerateMipmaps: true,
    })
    slogans.addChild(slogan)
  }
  return new Container({ children: [panels, slogans] })
}

/** All that never moves and is behind the players. As a render group, it is not gone through again each frame. */
export function createGround(strips: readonly Strip[]) {
  const slogans = new Container()
  const container = new Container({
    isRenderGroup: true,
    children: [drawCrowd(strips), ...drawGrass(), drawMarkings(), drawBoards(slogans)],
  })
  return {
    container,
    /** `zoom` is pixels to a picture unit. */
    draw(zoom: number): void {
      slogans.visible = isLegible(SLOGAN_SIZE * zoom)
    },
  }
}
