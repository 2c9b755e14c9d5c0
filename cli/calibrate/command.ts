import type { Command } from 'commander'
import { addBatchFlags, type BatchFlags, orFail } from '../match/flags.ts'

/** The match was tuned on seeds below 10,000. */
const FIRST_SEED = 10_001
const MATCHES = 200

export function addCalibrateCommand(program: Command): void {
  const command = program
    .command('calibrate')
    .description(
      'play many matches and compare their figures with real football; fails if one is outside its band',
    )
  addBatchFlags(command, FIRST_SEED, MATCHES)
    .option('--json', 'print the figures, the patterns and the results as JSON')
    .action((flags: BatchFlags) => orFail(command, async () => (await import('./run.ts')).calibrate(flags)))
}
