import type { Command } from 'commander'
import { orFail } from './match/flags.ts'

const MAX_BYTES = 1 << 28

async function replay(path: string, { json }: { json?: boolean }): Promise<void> {
  const { getTick } = await import('bitstate')
  const { getResult } = await import('../scenes/match/export/result.ts')
  const { openMatch } = await import('../scenes/match/sim/recording.ts')
  const { readBytes } = await import('./match/files.ts')
  const { describeMatch } = await import('./match/table.ts')
  const bytes = readBytes(path, MAX_BYTES)
  try {
    const { match, recording } = openMatch(bytes)
    while (getTick(match) < recording.end) recording.step()
    const result = getResult(match)
    console.log(
      json
        ? JSON.stringify(result)
        : `${describeMatch(result, match.setup)}\nThe replay agrees with its recording.`,
    )
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`, { cause: error })
  }
}

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description('play a recorded match again; fails at the first checksum that differs')
    .argument('<file>', 'a recording from `bitstate match --record` or from the browser')
    .option('--json', 'print the JSON line that `bitstate match` prints')
    .action((path: string, flags: { json?: boolean }, command: Command) =>
      orFail(command, () => replay(path, flags)),
    )
}
