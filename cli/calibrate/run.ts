import { playBatch } from '../match/batch.ts'
import type { BatchFlags } from '../match/flags.ts'
import { loadTeams } from '../match/teams.ts'
import { print } from '../output.ts'
import { type Figure, goalsOf, measure, measurePatterns, SOURCES } from './figures.ts'
import type { Sample } from './sample.ts'

const show = (value: number) =>
  Number.isNaN(value) ? '-' : String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 4)))

function showBand(band: Figure['band']): string {
  if (!band) return ''
  const [low, high] = band
  if (low === high) return show(low)
  return Number.isFinite(high) ? `${show(low)} to ${show(high)}` : `${show(low)} or more`
}

function tabulate(title: string, figures: readonly Figure[]): string[] {
  const line = (name: string, value: string, real: string, band: string, source: string, verdict: string) =>
    `${name.padEnd(35)}${value.padStart(9)}${real.padStart(8)}  ${band.padEnd(17)}${source.padEnd(7)}${verdict}`.trimEnd()
  return [
    line(title, 'Simulated', 'Real', 'Band', 'Source', ''),
    ...figures.map(({ name, value, real, band, source = '', within }) =>
      line(name, show(value), real, showBand(band), source, !within ? 'OUTSIDE' : band ? 'ok' : ''),
    ),
  ]
}

/** How many matches had 0, 1, 2, ... goals. */
function histogram(samples: readonly Sample[]): number[] {
  const counts: number[] = []
  for (const sample of samples) counts[goalsOf(sample)] = (counts[goalsOf(sample)] ?? 0) + 1
  return Array.from(counts, (count) => count ?? 0)
}

export async function calibrate(flags: BatchFlags): Promise<void> {
  const { seed, matches, homeCoach, awayCoach } = flags
  const { teams, names } = await loadTeams(flags)
  const samples: Sample[] = []
  const fixtureFor = (seed: number) => ({
    setup: { seed, ...teams, shootout: false },
    homeCoach,
    awayCoach,
    keep: { sample: true },
  })
  for await (const { sample } of playBatch(flags, fixtureFor)) if (sample) samples.push(sample)
  const figures = measure(samples)
  const patterns = measurePatterns(samples)
  const wins = {
    home: samples.filter(({ home, away }) => home.goals > away.goals).length,
    away: samples.filter(({ home, away }) => home.goals < away.goals).length,
  }
  const outside = figures.filter(({ within }) => !within).length
  const goals = histogram(samples)
  if (outside > 0) process.exitCode = 1
  if (flags.json) {
    print(JSON.stringify({ seed, matches, figures, patterns, goals, wins }))
    return
  }
  const verdict =
    outside === 0 ? 'Every figure is within its band.' : `Figures outside their bands: ${outside}.`
  const lines = [
    `${names.home} v ${names.away}, seeds ${seed} to ${seed + matches - 1}`,
    '',
    ...tabulate('Per match, both teams', figures),
    '',
    ...tabulate('Patterns', patterns),
    '',
    `${names.home} won ${wins.home}, ${names.away} won ${wins.away}, ${matches - wins.home - wins.away} drawn`,
    `Matches by goals scored: ${goals.map((count, total) => `${total}: ${count}`).join(', ')}`,
    '',
    ...Object.entries(SOURCES).map(([code, credit]) => `${code}: ${credit}`),
    '',
    matches < 200 && outside > 0
      ? `${verdict} The bands are meant for 200 matches; fewer stray by chance.`
      : verdict,
  ]
  print(lines.join('\n'))
}
