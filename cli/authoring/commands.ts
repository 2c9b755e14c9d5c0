import { resolve } from 'node:path'
import {
  checkFile,
  type FileError,
  type FileProblem,
  formatProblem,
  graphFile,
  loadMachine,
  oddsOf,
  writeTypes,
} from 'bitstate/authoring'
import { checkOutputs, writeFiles } from '../files.ts'
import { print } from '../output.ts'
import { bindingsFor, readSource, readUsed } from './sources.ts'

interface Flags {
  readonly bindings?: string
  readonly json?: boolean
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

export async function check(files: string[], flags: Flags & { strict?: boolean }): Promise<void> {
  const bindings = await bindingsFor(flags.bindings)
  // By their text, as a file that others use is read once for each of them.
  const found = new Map<string, FileProblem>()
  for (const file of files) {
    const problems = await readSource(file).then(
      (bytes) => checkFile(bytes, { ...bindings, file }),
      (error: FileError) => error.problems,
    )
    for (const problem of problems)
      found.set(formatProblem({ ...problem, file: resolve(problem.file) }), problem)
  }
  const problems = [...found.values()]
  const errors = problems.filter(({ severity }) => severity === 'error').length
  const warnings = problems.length - errors
  const summary = `${counted(files.length, 'file')} checked: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}.`
  if (errors > 0 || (flags.strict && warnings > 0)) process.exitCode = 1
  print(flags.json ? JSON.stringify(problems) : [...problems.map(formatProblem), summary].join('\n'))
}

export async function graph(file: string, flags: Flags): Promise<void> {
  print(graphFile(await readSource(file), { ...(await bindingsFor(flags.bindings)), file }).trimEnd())
}

/** Writes nothing unless every file loads. */
export async function types(files: string[]): Promise<void> {
  const sources = [...new Map(files.map((file) => [resolve(file), file])).values()]
  const outputs: [path: string, text: string][] = []
  for (const file of sources)
    outputs.push([`${file}.d.ts`, writeTypes(await readSource(file), { file, files: readUsed })])
  checkOutputs(
    outputs.map(([path]) => ['the types', path]),
    sources.map((file) => ['a machine file', file]),
  )
  await writeFiles(...outputs)
  for (const [path] of outputs) print(`Wrote ${path}`)
}

/** Four decimals at most, and never 0 or 100 for what is not. */
function percent(probability: number, fraction: string): string {
  const rounded = Number((probability * 100).toFixed(4))
  if (fraction.includes('/') && rounded % 100 === 0) return rounded === 0 ? '<0.0001%' : '>99.9999%'
  return `${rounded}%`
}

export async function odds(file: string, flags: Flags & { events: string }): Promise<void> {
  const machine = loadMachine(await readSource(file), { ...(await bindingsFor(flags.bindings)), file })
  const events = flags.events
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
  const states = oddsOf(machine, events)
  if (flags.json) return print(JSON.stringify(states))
  const rows = states.map(({ path, probability, fraction }) => [
    /\p{Cc}/u.test(path) ? JSON.stringify(path) : path,
    percent(probability, fraction),
    fraction,
  ])
  const [names, percents] = [0, 1].map((column) => Math.max(...rows.map((row) => row[column].length)))
  for (const [name, share, fraction] of rows)
    print(`${name.padEnd(names)}  ${share.padStart(percents)}  ${fraction}`)
}
