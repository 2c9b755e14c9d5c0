import type { Command } from 'commander'
import { readBytes } from './files.ts'
import { orFail } from './match/flags.ts'
import { print } from './output.ts'

const MAX_BYTES = 1 << 28

async function replay(path: string, { json }: { json?: boolean }): Promise<void> {
  const { getTick } = await import('bitstate')
  const { getCoach, getResult, getTeam, openMatch } = await import('bitstate/match')
  const { describeMatch, nameSide } = await import('./match/table.ts')
  const bytes = readBytes(path, MAX_BYTES)
  try {
    const { match, recording } = openMatch(bytes)
    while (getTick(match) < recording.end) recording.step()
    const result = getResult(match)
    const label = (side: 0 | 1) => nameSide(getTeam(match, side), getCoach(match, side))
    print(
      json
        ? JSON.stringify(result)
        : `${describeMatch(result, { home: label(0), away: label(1) })}\nThe replay agrees with its recording.`,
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
