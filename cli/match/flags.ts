import { availableParallelism } from 'node:os'
import { type Command, InvalidArgumentError } from 'commander'

const MAX_SEED = 1e15
const MAX_MATCHES = 1e7
const MAX_WORKERS = 256

function wholeNumber(min: number, max: number) {
  return (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN
    if (value >= min && value <= max) return value
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max.toLocaleString('en')}.`)
  }
}

export interface BatchFlags {
  readonly seed: number
  readonly matches: number
  readonly workers: number
  readonly home?: string
  readonly away?: string
  readonly homeCoach?: string
  readonly awayCoach?: string
  readonly json?: boolean
}

export interface MatchFlags extends BatchFlags {
  readonly shootout?: boolean
  readonly spadl?: string
  readonly tracking?: string
  readonly record?: string
}

/** The flags of any command that plays a run of seeds. */
export function addBatchFlags(command: Command, seed: number, matches: number): Command {
  return command
    .option('--seed <S>', 'the first seed; the rest are S+1, S+2, ...', wholeNumber(0, MAX_SEED), seed)
    .option('--matches <N>', 'how many matches to play', wholeNumber(1, MAX_MATCHES), matches)
    .option('--workers <N>', 'how many to play at once', wholeNumber(1, MAX_WORKERS), availableParallelism())
    .option('--home <file>', 'the home team: a JSON or YAML file, or the name of a built-in team')
    .option('--away <file>', 'the away team')
    .option('--home-coach <name>', "the home side's coach: a built-in one (patient), or the path of a module")
    .option('--away-coach <name>', "the away side's coach")
}

/** Runs a command's work, and turns a failure into one line and a non-zero exit. */
export async function orFail(command: Command, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    command.error(`error: ${(error as Error).message.replace(/\s*\n\s*/g, ' ')}`)
  }
}
