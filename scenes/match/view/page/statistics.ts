import { getStats, getTeam, type Match, type SideStats } from 'bitstate/match'
import { element, setText } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { inColours, SIDES } from './team-colours.ts'

const percent = (share: number) => `${Math.round(100 * share)}%`

const ROWS: readonly (readonly [
  string,
  (stats: SideStats, side: number) => number,
  ((value: number) => string)?,
])[] = [
  // An exact half rounds up for one side and down for the other, so that the two make 100.
  ['Possession', (stats, side) => stats.possession + (side === 0 ? 1e-6 : -1e-6), percent],
  ['Expected goals', (stats) => stats.xg, (xg) => xg.toFixed(2)],
  ['Shots', (stats) => stats.shots],
  ['On target', (stats) => stats.shotsOnTarget],
  ['Passes', (stats) => stats.passes],
  ['Completed', (stats) => stats.passesCompleted / Math.max(1, stats.passes), percent],
  ['Corners', (stats) => stats.corners],
  ['Fouls', (stats) => stats.fouls],
  ['Offsides', (stats) => stats.offsides],
  ['Yellow cards', (stats) => stats.yellowCards],
  ['Red cards', (stats) => stats.redCards],
]

/** The two sides' figures, each over a bar of its share. */
export function createStatistics(kit: Kit, match: Match) {
  kit.heading('Statistics')
  const table = kit.panel.appendChild(element('table', { className: 'statistics', ariaLabel: 'Statistics' }))
  const names = SIDES.map((side) =>
    inColours(side, element('span', { className: 'swatch' }, getTeam(match, side).name)),
  )
  table.append(element('caption', {}, element('p', {}, ...names)))
  const rows = ROWS.map(([label, read, format = String]) => {
    const cells = SIDES.map((side) => inColours(side, element('td')))
    table.append(element('tr', {}, cells[0], element('th', { scope: 'row' }, label), cells[1]))
    return { cells, read, format }
  })
  return (): void => {
    const stats = SIDES.map((side) => getStats(match, side))
    for (const { cells, read, format } of rows) {
      const values = stats.map(read)
      for (const side of SIDES) {
        setText(cells[side], format(values[side]))
        cells[side].style.setProperty('--share', percent(values[side] / (values[0] + values[1] || 1)))
      }
    }
  }
}
