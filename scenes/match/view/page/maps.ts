import { pitch, sideOf } from 'bitstate/match'
import { svg } from '../../../app/dom.ts'
import { MARKINGS } from '../markings.ts'
import type { Journal, Sample } from '../playback/journal.ts'
import { inColours } from './team-colours.ts'

const { HALF_LENGTH, HALF_WIDTH, GOAL_HALF_WIDTH } = pitch
const [LENGTH, WIDTH] = [2 * HALF_LENGTH, 2 * HALF_WIDTH]
/** A heat map has a cell for each square metre. Each visit is spread over about this many metres. */
const SPREAD = 2.6
/** Red, green, blue and opacity, from cold to hot. */
const HEAT = [
  [40, 120, 220, 0],
  [50, 190, 200, 130],
  [130, 220, 90, 190],
  [250, 215, 60, 220],
  [240, 70, 50, 240],
]

/** A pitch from above, in metres, with +y up. */
export function drawPlan(): SVGSVGElement {
  const plan = svg('svg', { viewBox: `${-HALF_LENGTH} ${-HALF_WIDTH} ${LENGTH} ${WIDTH}`, class: 'plan' })
  const mouths = [-1, 1].map(
    (end) => `M${end * HALF_LENGTH} ${-GOAL_HALF_WIDTH}h${end}v${2 * GOAL_HALF_WIDTH}h${-end}`,
  )
  plan.append(svg('path', { d: [...MARKINGS.map((path) => `M${path.join(' ')}`), ...mouths].join('') }))
  return plan
}

/** A circle for each shot, with an area that grows with its chance of scoring. */
export function drawShotMap(journal: Journal, nameOf: (eid: number) => string): SVGSVGElement {
  const plan = drawPlan()
  const shots = journal.shots().sort((a, b) => Number(a.result === 'goal') - Number(b.result === 'goal'))
  for (const { player, minute, x, y, xg, result } of shots) {
    const dot = svg('circle', { cx: x, cy: -y, r: 0.7 + 2.6 * Math.sqrt(xg), class: result })
    const outcome = result === 'missed' ? 'off target or blocked' : result
    dot.appendChild(svg('title', {})).textContent =
      `${minute} ${nameOf(player)}: ${outcome}, xG ${xg.toFixed(2)}`
    plan.append(inColours(sideOf(player), dot))
  }
  return plan
}

/** Blurs along the rows, and gives the result with rows and columns swapped. */
function blurAndSwap(cells: Float32Array, columns: number): Float32Array {
  const rows = cells.length / columns
  const result = new Float32Array(cells.length)
  const reach = Math.ceil(3 * SPREAD)
  for (let offset = -reach; offset <= reach; offset++) {
    const weight = Math.exp(-0.5 * (offset / SPREAD) ** 2)
    for (let row = 0; row < rows; row++) {
      for (let column = Math.max(0, -offset); column < Math.min(columns, columns - offset); column++) {
        result[column * rows + row] += weight * cells[row * columns + column + offset]
      }
    }
  }
  return result
}

/** Paints where `players` have been, scaled to the hottest place. */
export function paintHeat(
  canvas: HTMLCanvasElement,
  samples: readonly Sample[],
  players: readonly number[],
): void {
  const visits = new Float32Array(LENGTH * WIDTH)
  for (const { x, y } of samples) {
    for (const eid of players) {
      const [column, row] = [Math.floor(x[eid] + HALF_LENGTH), Math.floor(HALF_WIDTH - y[eid])]
      if (column >= 0 && column < LENGTH && row >= 0 && row < WIDTH) visits[row * LENGTH + column]++
    }
  }
  const heat = blurAndSwap(blurAndSwap(visits, LENGTH), WIDTH)
  const hottest = Math.max(1, ...heat)
  const image = new ImageData(LENGTH, WIDTH)
  heat.forEach((value, cell) => {
    const level = (value / hottest) * (HEAT.length - 1)
    const stop = Math.min(Math.floor(level), HEAT.length - 2)
    const colour = HEAT[stop].map((from, i) => from + (HEAT[stop + 1][i] - from) * (level - stop))
    image.data.set(colour, 4 * cell)
  })
  Object.assign(canvas, { width: LENGTH, height: WIDTH }).getContext('2d')?.putImageData(image, 0, 0)
}
