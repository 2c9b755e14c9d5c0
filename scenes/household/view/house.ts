// The house, drawn in centimetres from the origin of the simulation.
import { Graphics } from 'pixi.js'
import { STAIRS, UPSTAIRS } from '../sim/world.ts'

export const UNITS_A_METRE = 100
export const WIDTH = 1300
export const SKY = 0x16213a
const UP = UPSTAIRS * UNITS_A_METRE
const WOOD = 0x9a6a43
const DARK_WOOD = 0x5f4029
const WHITE = 0xf8fafc
const STEEL = 0x94a3b8

/** Makes the function that draws a box by its left edge and its height above `floor`. */
const boxesOn =
  (house: Graphics, floor: number) =>
  (color: number, x: number, above: number, width: number, height: number, radius = 4) =>
    house.roundRect(x, floor - above - height, width, height, radius).fill(color)

function drawShell(house: Graphics): void {
  const box = boxesOn(house, 0)
  for (let i = 0; i < 70; i++) {
    house
      .circle(((i * 397) % 2100) - 400, -180 - ((i * i * 53) % 900), 1.5 + (i % 3))
      .fill({ color: WHITE, alpha: 0.5 })
  }
  house.circle(60, -740, 34).fill(0xfdf3c4).circle(76, -750, 30).fill(SKY)
  box(0x24402f, -2000, -1000, 5300, 984, 0)
  box(0x7c3a32, 1000, 640, 70, 130)
  box(DARK_WOOD, -16, -22, WIDTH + 32, 624)
  house.poly([-60, -596, WIDTH / 2, -790, WIDTH + 60, -596]).fill(0xa8493d)
  house
    .circle(WIDTH / 2, -680, 32)
    .fill(0xfde68a)
    .stroke({ color: DARK_WOOD, width: 8 })
  const rooms = [
    [0xe9cfa6, 0, 0, 470],
    [0xd8c0a4, 480, 0, 290],
    [0xc5dcc0, 780, 0, 520],
    [0xb4cde6, 0, -UP, 600],
    [0xd8c0a4, 610, -UP, 320],
    [0xb5e0de, 940, -UP, 360],
  ]
  for (const [color, x, floor, width] of rooms) {
    box(color, x, floor, width, 282, 0)
    // An open doorway in the wall on its left.
    if (x > 0) box(0xbfa585, x - 10, floor, 10, 205, 0)
  }
  for (const [x, above] of [
    [70, 130],
    [890, 135],
    [270, 435],
    [650, 440],
  ]) {
    box(WHITE, x, above, 104, 104)
    for (const pane of [0, 1, 2, 3])
      box(0x2b4170, x + 7 + 48 * (pane % 2), above + 7 + 48 * (pane >> 1), 42, 42, 1)
  }
  const [foot, head] = [STAIRS.footX * UNITS_A_METRE, STAIRS.headX * UNITS_A_METRE]
  for (let step = 0; step < 10; step++) {
    const x = foot + ((head - foot) * (step + 0.5)) / 10
    box(step % 2 ? 0xb08355 : 0xa87a4d, x, (-UP * step) / 10, 772 - x, -UP / 10, 0)
  }
}

function drawDownstairs(house: Graphics): void {
  const box = boxesOn(house, 0)
  // Toys, a picture and the ironing board.
  box(0xe5484d, 40, 0, 32, 32)
  box(0x3b82f6, 75, 0, 32, 32)
  box(0xfbbf24, 57, 32, 32, 32)
  house.poly([55, -64, 91, -64, 73, -92]).fill(0x22a565)
  box(DARK_WOOD, 270, 175, 100, 70)
  box(0x9fd3e8, 277, 182, 86, 56, 1)
  house.poly([277, -182, 310, -222, 330, -200, 343, -212, 363, -182]).fill(0x4d8b5a)
  house.moveTo(360, 0).lineTo(430, -80).moveTo(430, 0).lineTo(360, -80).stroke({ color: 0x64748b, width: 5 })
  box(0x6d8fd6, 340, 78, 115, 10)
  house.poly([362, -88, 398, -88, 386, -108, 366, -108]).fill(WHITE)
  // A chair, the table, the stove and its cupboard.
  box(DARK_WOOD, 800, 0, 8, 95)
  box(DARK_WOOD, 842, 0, 8, 36)
  box(WOOD, 800, 32, 52, 8)
  for (const x of [878, 968]) box(DARK_WOOD, x, 0, 9, 68)
  box(WOOD, 862, 66, 130, 11)
  box(WHITE, 1175, 0, 112, 88)
  box(0x334155, 1189, 14, 84, 44)
  for (const x of [1198, 1220, 1242, 1264]) house.circle(x, -73, 5).fill(0x475569)
  box(0x475569, 1190, 90, 56, 34, 8)
  box(0x334155, 1184, 120, 68, 6)
  box(WOOD, 1110, 200, 177, 66)
  for (const x of [1186, 1205]) box(DARK_WOOD, x, 210, 5, 20)
}

function drawUpstairs(house: Graphics): void {
  const box = boxesOn(house, UP)
  // The bed, the desk and its books.
  box(DARK_WOOD, 60, 0, 14, 96)
  box(DARK_WOOD, 246, 0, 14, 66)
  box(WOOD, 66, 16, 186, 16)
  box(WHITE, 74, 30, 172, 18, 8)
  box(0xfef3c7, 76, 46, 46, 14, 7)
  box(DARK_WOOD, 410, 0, 8, 95)
  box(DARK_WOOD, 452, 0, 8, 36)
  box(WOOD, 410, 32, 52, 8)
  for (const x of [486, 572]) box(DARK_WOOD, x, 0, 9, 68)
  box(WOOD, 472, 66, 118, 11)
  house.poly([482, UP - 77, 484, UP - 88, 505, UP - 81, 526, UP - 88, 528, UP - 77]).fill(WHITE)
  box(WOOD, 460, 180, 125, 8)
  for (const [i, color] of [0xe5484d, 0x22a565, 0xfbbf24, 0x7c5cd6, 0x3b82f6].entries()) {
    box(color, 472 + 19 * i, 188, 16, 40 + 6 * (i % 3), 2)
  }
  // The plant, the basin and the toilet.
  for (const [x, y] of [
    [862, 88],
    [898, 94],
    [880, 124],
    [880, 76],
  ])
    house.ellipse(x, UP - y, 19, 27).fill(y > 90 ? 0x3fa060 : 0x2f8650)
  house.poly([856, UP - 54, 904, UP - 54, 896, UP, 864, UP]).fill(0xc2603c)
  box(WHITE, 1032, 0, 22, 72)
  box(WHITE, 1003, 66, 80, 22, 10)
  box(STEEL, 1039, 88, 8, 16)
  box(WHITE, 1008, 130, 70, 90, 30)
  box(0xd7f0fa, 1014, 136, 58, 78, 25)
  box(WHITE, 1240, 30, 34, 76, 7)
  box(WHITE, 1205, 0, 50, 30)
  box(WHITE, 1182, 20, 80, 22, 10)
}

export function drawHouse(): Graphics {
  const house = new Graphics()
  drawShell(house)
  drawDownstairs(house)
  drawUpstairs(house)
  return house
}

/** The parts that come and go. They are drawn over the people. */
export function drawProps() {
  const steam = new Graphics({ x: 1218, y: -134 })
  for (const x of [-14, 0, 14]) steam.moveTo(x, 0).bezierCurveTo(x + 12, -14, x - 12, -26, x, -42)
  const bowl = new Graphics({ x: 900, y: -77 }).ellipse(0, -17, 22, 6).fill(0xf08a3c)
  return {
    steam: steam.stroke({ color: WHITE, width: 5, cap: 'round' }),
    bowl: bowl.poly([-26, -17, 26, -17, 14, 0, -14, 0]).fill(WHITE),
    blanket: new Graphics().roundRect(128, UP - 90, 118, 58, 14).fill(0x4763b8),
  }
}

/** What the mother holds at a spot, pointing along +x from her hands. */
export const drawTools = () => ({
  hall: new Graphics({ rotation: 1.65 })
    .rect(-22, -12, 70, 3)
    .fill(DARK_WOOD)
    .poly([42, -14, 42, -7, 60, 0, 60, -21])
    .fill(0xeab308),
  plant: new Graphics({ rotation: 0.9, x: 22, y: 18 })
    .roundRect(0, -10, 17, 15, 3)
    .poly([16, 2, 31, -9, 29, -12, 16, -3])
    .fill(0x0ea5e9),
})
