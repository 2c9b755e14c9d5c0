import type { Command } from 'commander'
import { addBatchFlags, type MatchFlags, orFail } from './flags.ts'

export function addMatchCommand(program: Command): void {
  addBatchFlags(program.command('match').description('play football matches without a screen'), 1, 1)
    .option('--json', 'print one JSON line a match instead of a table')
    .option('--shootout', 'settle a draw with penalties')
    .option('--spadl <file>', "write all the matches' actions as one SPADL CSV")
    .option('--tracking <dir>', "write one match's home.csv and away.csv in Metrica's format")
    .option('--record <file>', 'write one match as a recording, for `bitstate replay` or the browser')
    .action((flags: MatchFlags, command: Command) =>
      orFail(command, async () => (await import('./run.ts')).runMatches(flags)),
    )
}
