import { playBatch } from '../match/batch.ts'
import type { BatchFlags } from '../match/flags.ts'
import { loadTeams } from '../match/teams.ts'
import { type Figure, goalsOf, measure, type Sample, SOURCES, toSample } from './figures.ts'

const show = (value: number) =>
  Number.isNaN(value) ? '-' : String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 4)))

function showBand(band: Figure['band']): string {
  if (!band) return ''
  const [low, high] = band
  if (low === high) return show(low)
  return Number.isFinite(high) ? `${show(low)} to ${show(high)}` : `${show(low)} or more`
}

function tabulate(figures: readonly Figure[]): string[] {
  const line = (name: string, value: string, real: string, band: string, source: string, verdict: string) =>
    `${name.padEnd(33)}${value.padStart(9)}${real.padStart(8)}  ${band.padEnd(17)}${source.padEnd(7)}${verdict}`.trimEnd()
  return [
    line('Per match, both teams', 'Simulated', 'Real', 'Band', 'Source', ''),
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
  const { seed, matches } = flags
  const teams = await loadTeams(flags)
  const samples: Sample[] = []
  await playBatch(
    flags,
    (seed) => ({ setup: { seed, ...teams, shootout: false }, actions: true, movement: true }),
    (report) => samples.push(toSample(report)),
  )
  const figures = measure(samples)
  const outside = figures.filter(({ within }) => !within).length
  const goals = histogram(samples)
  if (outside > 0) process.exitCode = 1
  if (flags.json) {
    console.log(JSON.stringify({ seed, matches, figures, goals }))
    return
  }
  const verdict =
    outside === 0 ? 'Every figure is within its band.' : `Figures outside their bands: ${outside}.`
  const lines = [
    `${teams.home.name} v ${teams.away.name}, seeds ${seed} to ${seed + matches - 1}`,
    '',
    ...tabulate(figures),
    '',
    `Matches by goals scored: ${goals.map((count, total) => `${total}: ${count}`).join(', ')}`,
    '',
    ...Object.entries(SOURCES).map(([code, credit]) => `${code}: ${credit}`),
    '',
    matches < 200 && outside > 0
      ? `${verdict} The bands are meant for 200 matches; fewer stray by chance.`
      : verdict,
  ]
  console.log(lines.join('\n'))
}
