import { getTeam, sideOf } from 'bitstate/match'
import { element, svg } from '../../../app/dom.ts'
import type { Session } from '../playback/session.ts'
import { inColours, SIDES } from './team-colours.ts'

/** Each axis takes the first of its steps that needs no more than its number of lines. */
const GOAL_AXIS = { steps: [0.5, 1, 2, 5, 10, 50], lines: 4 }
const MINUTE_AXIS = { steps: [1, 5, 15], lines: 6 }

const stepFor = ({ steps, lines }: typeof GOAL_AXIS, most: number) =>
  steps.find((step) => most <= step * lines) ?? steps[steps.length - 1]

/** `x` and `y` are shares of the chart, from its bottom left corner. Words are HTML, so that they keep their size. */
function placed(className: string, x: number, y: number, text = ''): HTMLElement {
  const node = element('span', { className }, text)
  Object.assign(node.style, { left: `${100 * x}%`, bottom: `${100 * y}%` })
  return node
}

/** Each side's expected goals, summed from the kick-off to tick `now`, with a dot for each goal. */
export function drawXgChart({ match, journal }: Session, now: number): HTMLElement[] {
  const shots = SIDES.map((side) => journal.shots().filter(({ player }) => sideOf(player) === side))
  const totals = shots.map((own) => own.reduce((sum, { xg }) => sum + xg, 0))
  const step = stepFor(GOAL_AXIS, Math.max(...totals))
  const top = step * Math.ceil(Math.max(1, ...totals) / step)
  const across = (tick: number) => tick / Math.max(1, now)
  const lines = svg('svg', { viewBox: '0 -1 1 1', preserveAspectRatio: 'none' })
  const chart = element('div', { className: 'xg-chart' }, lines)

  for (let goals = 0; goals <= top; goals += step) {
    lines.append(svg('path', { d: `M0 ${-goals / top}H1`, class: 'grid' }))
    chart.append(placed('goals', 0, goals / top, goals.toFixed(1)))
  }
  const minutes = journal.minutes()
  const every = stepFor(MINUTE_AXIS, minutes.length)
  for (const { tick, minute } of minutes) {
    if (minute % every === 0) chart.append(placed('minute', across(tick), 0, `${minute}'`))
  }
  for (const side of SIDES) {
    let [path, height] = ['M0 0', 0]
    for (const { tick, xg, result } of shots[side]) {
      height += xg / top
      path += `H${across(tick)}V${-height}`
      if (result === 'goal') chart.append(inColours(side, placed('dot', across(tick), height)))
    }
    lines.append(inColours(side, svg('path', { d: `${path}H1` })))
  }
  const keys = SIDES.map((side) =>
    inColours(
      side,
      element('span', { className: 'swatch' }, `${getTeam(match, side).name} ${totals[side].toFixed(2)}`),
    ),
  )
  return [element('p', { className: 'key' }, element('span', {}, 'Expected goals'), ...keys), chart]
}
