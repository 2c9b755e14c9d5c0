import { pipeline } from 'node:stream/promises'
import { type Command, InvalidArgumentError } from 'commander'
import { output } from '../output.ts'
import { playLines, type RunFlags } from './lines.ts'
import { SCENES } from './scenes.ts'

const DEFAULT_SECONDS = 60
const MOST_SECONDS = 1e7

function parseSeconds(text: string): number {
  const seconds = text.trim() === '' ? Number.NaN : Number(text)
  if (seconds >= 0 && seconds <= MOST_SECONDS) return seconds
  throw new InvalidArgumentError(`It must be a number from 0 to ${MOST_SECONDS.toLocaleString('en')}.`)
}

function parseSeed(text: string): string {
  if (text.trim() === '' || text.startsWith('--'))
    throw new InvalidArgumentError('It must be a number or a word.')
  return text.trim()
}

async function run(name: string, flags: RunFlags, command: Command): Promise<void> {
  const load =
    SCENES.get(name) ??
    command.error(`error: no scene is named ${JSON.stringify(name)}. Use one of ${names()}.`)
  const { headless } = await load()
  await pipeline(playLines(headless, flags), output, { end: false })
}

const names = () => [...SCENES.keys()].join(', ')

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('play a scene without a screen, and print its transitions')
    .argument('<name>', `one of ${names()}`)
    .option(
      '--seed <S>',
      'a number or a word; the same seed plays the same way in the browser',
      parseSeed,
      '1',
    )
    .option('--seconds <N>', 'how much simulated time to play', parseSeconds, DEFAULT_SECONDS)
    .option('--json', 'print JSON lines { ms, entity, machine, from, to, event } instead of sentences')
    .showSuggestionAfterError(false)
    .action(run)
}
