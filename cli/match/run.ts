import { SPADL_COLUMNS, toSpadlRows } from '../../scenes/match/export/spadl.ts'
import { playBatch } from './batch.ts'
import { createFile } from './files.ts'
import type { MatchFlags } from './flags.ts'
import type { Report } from './play.ts'
import { createBatchTable, describeMatch } from './table.ts'
import { loadTeams } from './teams.ts'

async function createSpadlFile(path: string) {
  const { stringify } = await import('csv-stringify/sync')
  const file = createFile(path)
  file.write(stringify([SPADL_COLUMNS]))
  return {
    add: ({ actions }: Report, seed: number) => file.write(stringify(toSpadlRows(seed, actions))),
    close: file.close,
  }
}

/** Each match is written whole and at once, file first, so Ctrl-C leaves only finished matches behind. */
export async function runMatches(flags: MatchFlags): Promise<void> {
  const { matches, tracking, record, shootout = false } = flags
  for (const flag of ['tracking', 'record'] as const) {
    if (flags[flag] !== undefined && matches > 1) {
      throw new Error(
        `--${flag} writes one match, so it cannot go with --matches ${matches}; pick one with --seed`,
      )
    }
  }
  // As after `| head`: the reader has all that it wants.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
    process.exit()
  })
  const teams = await loadTeams(flags)
  const spadl = flags.spadl === undefined ? undefined : await createSpadlFile(flags.spadl)
  const table = flags.json || matches === 1 ? undefined : createBatchTable(teams, flags.seed + matches - 1)
  if (table) console.log(table.heading)
  await playBatch(
    flags,
    (seed) => ({ setup: { seed, ...teams, shootout }, actions: spadl !== undefined, tracking, record }),
    (report, seed) => {
      spadl?.add(report, seed)
      if (flags.json) console.log(JSON.stringify(report.result))
      else console.log(table ? table.row(report.result) : describeMatch(report.result, teams))
    },
  )
  spadl?.close()
  if (table) console.log(table.summary())
}
