import { join } from 'node:path'
import { SPADL_COLUMNS, toSpadlRows } from 'bitstate/match'
import { checkOutputs, writeFiles } from '../files.ts'
import { print } from '../output.ts'
import { playBatch } from './batch.ts'
import type { MatchFlags } from './flags.ts'
import play, { type Fixture, type Report } from './play.ts'
import { createBatchTable, describeMatch, type Names } from './table.ts'
import { loadTeams } from './teams.ts'

const trackingPaths = ({ tracking }: MatchFlags) =>
  tracking === undefined ? [] : [join(tracking, 'home.csv'), join(tracking, 'away.csv')]

function checkFlags(flags: MatchFlags): void {
  for (const flag of ['tracking', 'record'] as const) {
    if (flags[flag] !== undefined && flags.matches > 1) {
      throw new Error(
        `--${flag} writes one match, so it cannot go with --matches ${flags.matches}; pick one with --seed`,
      )
    }
  }
  checkOutputs(
    [
      ['--spadl', flags.spadl],
      ['--record', flags.record],
      ...trackingPaths(flags).map((path) => ['--tracking', path] as const),
    ],
    [
      ['--home', flags.home],
      ['--away', flags.away],
      ['--home-coach', flags.homeCoach],
      ['--away-coach', flags.awayCoach],
    ],
  )
}

async function* toSpadl(reports: Iterable<Report> | AsyncIterable<Report>): AsyncGenerator<string> {
  const { stringify } = await import('csv-stringify/sync')
  yield stringify([SPADL_COLUMNS])
  for await (const { result, actions } of reports) yield stringify(toSpadlRows(Number(result.seed), actions))
}

async function runOne(flags: MatchFlags, fixture: Fixture, names: Names): Promise<void> {
  const report = await play(fixture)
  await writeFiles(
    ...(flags.spadl ? [[flags.spadl, toSpadl([report])] as const] : []),
    ...(flags.record && report.recording ? [[flags.record, report.recording] as const] : []),
    ...trackingPaths(flags).map((path, side) => [path, report.tracking[side].join('')] as const),
  )
  print(flags.json ? JSON.stringify(report.result) : describeMatch(report.result, names))
}

async function runMany(
  flags: MatchFlags,
  fixtureFor: (seed: number) => Fixture,
  names: Names,
): Promise<void> {
  const table = flags.json ? undefined : createBatchTable(names, flags.seed + flags.matches - 1)
  async function* printed(): AsyncGenerator<Report> {
    if (table) print(table.heading)
    for await (const report of playBatch(flags, fixtureFor)) {
      print(table ? table.row(report.result) : JSON.stringify(report.result))
      yield report
    }
  }
  if (flags.spadl) await writeFiles([flags.spadl, toSpadl(printed())])
  else for await (const _ of printed());
  if (table) print(table.summary())
}

export async function runMatches(flags: MatchFlags): Promise<void> {
  checkFlags(flags)
  const { homeCoach, awayCoach, shootout = false } = flags
  const { teams, names } = await loadTeams(flags)
  const keep = { actions: !!flags.spadl, tracking: flags.tracking !== undefined, recording: !!flags.record }
  const fixtureFor = (seed: number) => ({ setup: { seed, ...teams, shootout }, homeCoach, awayCoach, keep })
  await (flags.matches === 1
    ? runOne(flags, fixtureFor(flags.seed), names)
    : runMany(flags, fixtureFor, names))
}
