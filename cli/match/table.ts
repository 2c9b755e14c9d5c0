import type { Coach, MatchResult, SideStats, TeamSheet } from 'bitstate/match'

/** What to call the two sides. */
export interface Names {
  readonly home: string
  readonly away: string
}

/** A coach's name comes from a module or a recording, so it is kept from steering the terminal. */
export const nameSide = (team: TeamSheet, coach?: Coach): string =>
  coach ? `${team.name} (${coach.name.replace(/\p{Cc}/gu, ' ')})` : team.name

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
export function describeMatch(result: MatchResult, { home, away }: Names): string {
  const width = Math.max(home.length, away.length, 5) + 2
  const row = (label: string, left: string | number, right: string | number) =>
    label.padEnd(16) + String(left).padStart(width) + String(right).padStart(width)
  return [
    `${home} ${result.home.goals}-${result.away.goals} ${away}${penalties(result)}`,
    '',
    row('', home, away),
    ...FIGURES.map(([label, , text]) => row(label, text(result.home), text(result.away))),
    '',
    `Seed ${result.seed}, ${result.ticks} ticks, ball in play ${Math.round(result.liveSeconds / 60)} min, checksum ${result.checksum}`,
  ].join('\n')
}

/** A table that grows by a row a match. */
export function createBatchTable({ home, away }: Names, lastSeed: number) {
  const seedWidth = Math.max(String(lastSeed).length, 4)
  const line = (seed: string, cells: string[]) =>
    seed.padStart(seedWidth) +
    cells.map((cell, i) => cell.padStart(Math.max(COLUMNS[i][1].length, 7) + 2)).join('')
  const tally = { home: 0, drawn: 0, away: 0 }
  return {
    heading: `${home} v ${away}\n\n${line(
      'seed',
      COLUMNS.map(([, heading]) => heading),
    )}`,
    row(result: MatchResult): string {
      const margin = result.home.goals - result.away.goals
      tally[margin > 0 ? 'home' : margin < 0 ? 'away' : 'drawn']++
      const cells = COLUMNS.map(([, , text]) => `${text(result.home)}-${text(result.away)}`)
      return line(String(result.seed), cells) + penalties(result)
    },
    summary: () => `\n${home} won ${tally.home}, ${away} won ${tally.away}, ${tally.drawn} drawn`,
  }
}
