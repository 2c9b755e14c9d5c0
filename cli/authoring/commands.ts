import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { MAX_FILE_BYTES } from '../../src/authoring/files/decode.ts'
import { withoutControls } from '../../src/authoring/files/problem.ts'
import {
  checkFile,
  FileError,
  type FileProblem,
  formatProblem,
  graphFile,
  loadMachine,
  oddsOf,
} from '../../src/authoring/index.ts'

/** Reads one byte past the limit at most, which is enough for a larger file to be refused. */
async function read(file: string): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(file, { end: MAX_FILE_BYTES }))
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException
    const reason = `cannot read the file: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`
    throw new FileError([
      { severity: 'error', file, line: 1, column: 1, range: [0, 0], path: [], message: reason },
    ])
  }
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

export async function check(files: string[], flags: { strict?: boolean; json?: boolean }): Promise<void> {
  const problems: FileProblem[] = []
  for (const file of files) {
    const found = await read(file).then(
      (bytes) => checkFile(bytes, file),
      (error: FileError) => error.problems,
    )
    problems.push(...found)
  }
  const errors = problems.filter(({ severity }) => severity === 'error').length
  const warnings = problems.length - errors
  const summary = `${counted(files.length, 'file')} checked: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}.`
  console.log(flags.json ? JSON.stringify(problems) : [...problems.map(formatProblem), summary].join('\n'))
  if (errors > 0 || (flags.strict && warnings > 0)) process.exitCode = 1
}

export async function graph(file: string): Promise<void> {
  console.log(graphFile(await read(file), file).trimEnd())
}

/** Four decimals at most, and never 0 or 100 for what is not. */
function percent(probability: number, fraction: string): string {
  const rounded = Number((probability * 100).toFixed(4))
  if (fraction.includes('/') && rounded % 100 === 0) return rounded === 0 ? '<0.0001%' : '>99.9999%'
  return `${rounded}%`
}

export async function odds(file: string, flags: { events: string; json?: boolean }): Promise<void> {
  const machine = loadMachine(await read(file), { file, standIns: true })
  const events = flags.events
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
  const states = oddsOf(machine, events)
  if (flags.json) return console.log(JSON.stringify(states))
  const rows = states.map(({ path, probability, fraction }) => [
    withoutControls(path),
    percent(probability, fraction),
    fraction,
  ])
  const [names, percents] = [0, 1].map((column) => Math.max(...rows.map((row) => row[column].length)))
  for (const [name, share, fraction] of rows)
    console.log(`${name.padEnd(names)}  ${share.padStart(percents)}  ${fraction}`)
}
