import type { SideStats } from 'bitstate/match'
import type { Movement } from './movement.ts'
import { type Sample, sum } from './sample.ts'

export const SOURCES = {
  FD: 'football-data.co.uk, via datasets/football-datasets (PDDL): 7,155 matches of the top five leagues, 2021-25',
  WY: 'Wyscout events, Pappalardo et al., Scientific Data 6:236, 2019 (CC BY 4.0): 457 matches, and 210 for the patterns',
  OP: 'Opta, 2022-25',
  SC: 'SkillCorner open data, A-League 2024/25',
  ME: 'a Metrica Sports sample clip, one minute long',
}

const mean = (values: readonly number[]) => sum(values) / values.length

function variance(values: readonly number[]): number {
  const middle = mean(values)
  return sum(values.map((value) => (value - middle) * (value - middle))) / Math.max(values.length - 1, 1)
}

export interface Figure {
  readonly name: string
  readonly value: number
  readonly real: string
  /** Inclusive. A figure without one is shown for comparison only. */
  readonly band?: readonly [low: number, high: number]
  readonly source?: keyof typeof SOURCES
  readonly within: boolean
}

export const goalsOf = ({ home, away }: Sample): number => home.goals + away.goals

/** The figures of a run of matches: per match, both teams together. The bands are meant for the mean of 200. */
export function measure(samples: readonly Sample[]): Figure[] {
  const each = (read: (sample: Sample) => number) => mean(samples.map(read))
  const both = (stat: keyof SideStats) => each(({ home, away }) => home[stat] + away[stat])
  const moved = (figure: Exclude<keyof Movement, 'lineHeight'>) =>
    samples.map(({ movement }) => movement[figure])
  const margins = samples.map(({ home, away }) => home.goals - away.goals)
  const threeErrors = 3 * Math.sqrt(variance(margins) / samples.length)
  const withBall = mean(moved('widthWithBall'))
  const without = mean(moved('widthWithoutBall'))
  const rows: [string, number, string, Figure['band'], Figure['source']?][] = [
    ['Goals', both('goals'), '2.82', [2.4, 3.3], 'FD'],
    ['Variance of goals / mean', variance(samples.map(goalsOf)) / both('goals'), '1.0', [0.7, 1.35], 'FD'],
    ['Draws, %', 100 * mean(margins.map((margin) => (margin === 0 ? 1 : 0))), '25', [17, 34], 'FD'],
    ['Shots', both('shots'), '25.2', [21, 30], 'FD'],
    ['Shots on target', both('shotsOnTarget'), '8.8', [7, 11], 'FD'],
    ['Corners', both('corners'), '9.7', [7, 13], 'FD'],
    ['Fouls', both('fouls'), '23.9', [18, 30], 'FD'],
    ['Yellow cards', both('yellowCards'), '4.1', [2.8, 5.4], 'FD'],
    ['Red cards', both('redCards'), '0.19', [0.05, 0.4], 'FD'],
    ['Passes, restarts excluded', both('passes'), '857', [690, 1040], 'WY'],
    ['Pass completion, %', (100 * both('passesCompleted')) / both('passes'), '82', [75, 87], 'WY'],
    [
      'Length of a completed pass, m',
      each((s) => s.passMetres) / both('passesCompleted'),
      '19.1',
      [15, 23],
      'WY',
    ],
    ['Throw-ins', both('throwIns'), '44', [30, 55], 'WY'],
    ['Goal kicks', both('goalKicks'), '16', [12, 21], 'WY'],
    ['Offsides', both('offsides'), '4.3', [2, 6.5], 'WY'],
    ['Penalties', both('penalties'), '0.30', [0.12, 0.5], 'WY'],
    ['Penalties scored, %', (100 * each((s) => s.penaltyGoals)) / both('penalties'), '76', undefined, 'WY'],
    ['Shot distance, m', each((s) => s.shotMetres) / both('shots'), '18.5', [15, 21], 'WY'],
    ['Shots from inside the box, %', (100 * each((s) => s.shotsInBox)) / both('shots'), '59', [50, 70], 'WY'],
    ['Minutes with the ball in play', each((s) => s.liveSeconds) / 60, '55-58', [50, 64], 'OP'],
    ['Distance per outfield player, km', mean(moved('kmPerPlayer')), '10.3', [9, 12], 'SC'],
    ['Team width with the ball, m', withBall, '43', undefined, 'SC'],
    ['Team width without the ball, m', without, '35', undefined, 'SC'],
    ['Extra width with the ball, m', withBall - without, '8', [4, Number.POSITIVE_INFINITY], 'SC'],
    ['Players within 10 m of the ball', mean(moved('playersNearBall')), '3.4', [2.5, 5.5], 'ME'],
    ['Goal difference, home minus away', mean(margins), '0', [-threeErrors, threeErrors]],
    ['Stalls, in all', sum(moved('stalls')), '0', [0, 0]],
    ['NaN positions, in all', sum(moved('notANumber')), '0', [0, 0]],
    ['Fastest player of all, m/s', moved('topSpeed').reduce((a, b) => Math.max(a, b)), 'to 10', [0, 10]],
  ]
  return rows.map(([name, value, real, band, source]) => {
    return { name, value, real, band, source, within: !band || (value >= band[0] && value <= band[1]) }
  })
}

/** How the ball is moved, as against how often. These have no band: only a coach brings them near. */
export function measurePatterns(samples: readonly Sample[]): Figure[] {
  const total = (read: (sample: Sample) => number) => sum(samples.map(read))
  const share = (part: (sample: Sample) => number, whole: typeof part) => (100 * total(part)) / total(whole)
  const passes = ({ home, away }: Sample) => home.passes + away.passes
  const shots = ({ home, away }: Sample) => home.shots + away.shots
  const rows: [string, number, string][] = [
    ['Passes within 1.5 s of the last, %', share((s) => s.quickPasses, passes), '19'],
    ['Passes from the central third, %', share((s) => s.centralPasses, passes), '30'],
    ['Passes by keepers, %', share((s) => s.keeperPasses, passes), '4.5'],
    ['Moves of ten or more passes', total((s) => s.longMoves) / samples.length, '14'],
    [
      'Crosses completed, %',
      share(
        (s) => s.crossesCompleted,
        (s) => s.crosses,
      ),
      '32',
    ],
    ['Shots by defenders, %', share((s) => s.defenderShots, shots), '18'],
  ]
  return rows.map(([name, value, real]) => ({ name, value, real, source: 'WY', within: true }))
}
