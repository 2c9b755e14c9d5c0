import type { MatchResult } from '../../scenes/match/export/result.ts'
import type { MatchSetup, SideStats } from '../../scenes/match/sim/index.ts'

type Teams = Pick<MatchSetup, 'home' | 'away'>

const percent = (share: number) => `${Math.round(100 * share)}%`

/** Each figure's label, its heading in a batch's table if it appears there, and its text. */
const FIGURES: [label: string, heading: string, text: (side: SideStats) => string | number][] = [
  ['Goals', 'score', (side) => side.goals],
  ['Expected goals', 'xG', (side) => side.xg.toFixed(1)],
  ['Shots', 'shots', (side) => side.shots],
  ['Shots on target', 'on target', (side) => side.shotsOnTarget],
  ['Possession', 'possession', (side) => percent(side.possession)],
  ['Passes', 'passes', (side) => side.passes],
  ['Passes completed', '', (side) => percent(side.passesCompleted / (side.passes || 1))],
  ['Corners', 'corners', (side) => side.corners],
  ['Throw-ins', '', (side) => side.throwIns],
  ['Goal kicks', '', (side) => side.goalKicks],
  ['Fouls', 'fouls', (side) => side.fouls],
  ['Offsides', '', (side) => side.offsides],
  ['Penalties', '', (side) => side.penalties],
  ['Yellow cards', '', (side) => side.yellowCards],
  ['Red cards', '', (side) => side.redCards],
]
const COLUMNS = FIGURES.filter(([, heading]) => heading !== '')

const penalties = ({ shootout }: MatchResult) =>
  shootout ? `  (${shootout.home}-${shootout.away} on penalties)` : ''

/** One match in full. */
export function describeMatch(result: MatchResult, { home, away }: Teams): string {
  const width = Math.max(home.name.length, away.name.length, 5) + 2
  const row = (label: string, left: string | number, right: string | number) =>
    label.padEnd(16) + String(left).padStart(width) + String(right).padStart(width)
  return [
    `${home.name} ${result.home.goals}-${result.away.goals} ${away.name}${penalties(result)}`,
    '',
    row('', home.name, away.name),
    ...FIGURES.map(([label, , text]) => row(label, text(result.home), text(result.away))),
    '',
    `Seed ${result.seed}, ${result.ticks} ticks, ball in play ${Math.round(result.liveSeconds / 60)} min, checksum ${result.checksum}`,
  ].join('\n')
}

/** A table that grows by a row a match. */
export function createBatchTable({ home, away }: Teams, lastSeed: number) {
  const seedWidth = Math.max(String(lastSeed).length, 4)
  const line = (seed: string, cells: string[]) =>
    seed.padStart(seedWidth) +
    cells.map((cell, i) => cell.padStart(Math.max(COLUMNS[i][1].length, 7) + 2)).join('')
  const tally = { home: 0, drawn: 0, away: 0 }
  return {
    heading: `${home.name} v ${away.name}\n\n${line(
      'seed',
      COLUMNS.map(([, heading]) => heading),
    )}`,
    row(result: MatchResult): string {
      const margin = result.home.goals - result.away.goals
      tally[margin > 0 ? 'home' : margin < 0 ? 'away' : 'drawn']++
      const cells = COLUMNS.map(([, , text]) => `${text(result.home)}-${text(result.away)}`)
      return line(String(result.seed), cells) + penalties(result)
    },
    summary: () => `\n${home.name} won ${tally.home}, ${away.name} won ${tally.away}, ${tally.drawn} drawn`,
  }
}
