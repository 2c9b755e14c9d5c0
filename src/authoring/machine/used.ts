// The machines that a file names in `use`: the host's, and those of other files.

import { chartOf } from '../../machine/compile/machine.ts'
import type { Place, Problems } from '../../machine/define/problems.ts'
import type { Machine } from '../../machine/types.ts'
import { isRecord, shown } from '../../world/error.ts'
import type { Bindings } from '../bindings/bindings.ts'
import { standInMachine, standInMachines } from '../bindings/names.ts'
import { inside, type Site } from '../expressions/site.ts'
import type { Usage } from '../expressions/usage.ts'
import type { FileSource } from '../files/decode.ts'

/** Files that may be open at once, each used by the one before. States nest no deeper. */
const MAX_CHAIN = 32

const isPath = (name: string) => /^\.\.?\//.test(name)

/** With `/` between its parts, and no part that is `.` or that a `..` undoes. */
function normalised(path: string): string {
  const parts: string[] = []
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '.' && (part !== '' || parts.length === 0)) parts.push(part)
  }
  return parts.join('/')
}

/** Loads each file once, however many states and files use it. */
export class UsedFiles {
  /** The plain value of each file so far, as any of them may aim at a state through a `use`. */
  readonly values: object[] = []
  private readonly loaded = new Map<string, Machine>()
  private readonly chain: string[]
  private readonly bindings: Bindings
  private readonly load: (source: FileSource, path: string) => Machine

  constructor(bindings: Bindings, load: UsedFiles['load']) {
    this.bindings = bindings
    this.load = load
    this.chain = [normalised(bindings.file ?? '')]
  }

  /** Null if it cannot be had, which is noted unless it is taken on trust. Throws its own `FileError`. */
  open(name: string, place: Place, problems: Problems): Machine | null {
    const { chain, loaded, bindings } = this
    const path = normalised((chain.at(-1) as string).replace(/[^/]*$/, () => name))
    const refuse = (message: string) => {
      problems.add(place, message)
      return null
    }
    if (chain.includes(path))
      return refuse(`a file cannot use itself: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}.`)
    if (chain.length > MAX_CHAIN) return refuse(`files may use each other ${MAX_CHAIN} deep at most.`)
    const known = loaded.get(path)
    if (known) return known

    const { files = {} } = bindings
    const table = new Map(Object.entries(files).map(([key, source]) => [normalised(key), source]))
    let source: FileSource | undefined
    try {
      source = typeof files === 'function' ? files(path) : table.get(path)
    } catch (error) {
      return refuse(`${shown(path)} cannot be read: ${error instanceof Error ? error.message : shown(error)}`)
    }
    if (source === undefined) {
      if (bindings.standIns) return null
      if (table.size === 0)
        return refuse(`there is no file ${shown(path)}. The host gives other files in \`files\`.`)
      problems.unknown(place, 'file', path, table.keys())
      return null
    }
    chain.push(path)
    const machine = this.load(source, path)
    chain.pop()
    loaded.set(path, machine)
    return machine
  }
}

/** The machine that a `use` names. Null as for `UsedFiles.open`. */
function findUsed(
  { env, problems, place }: Site,
  name: unknown,
  machines: ReadonlyMap<string, Machine>,
  files: UsedFiles,
): Machine | null {
  if (typeof name !== 'string' || name === '') {
    problems.expected(place, "a file such as ./go-to.yaml, or the name of a machine of the host's", name)
    return null
  }
  const machine = machines.get(name)
  if (machine) return machine
  if (isPath(name)) {
    env.usage.trust('files', name)
    return files.open(name, place, problems)
  }
  if (/\.(ya?ml|json)$/i.test(name))
    problems.add(place, `a file's path starts with ./ or ../, as in ./${name}.`)
  else if (!env.standIns) problems.unknown(place, 'machine', name, machines.keys())
  else env.usage.trust('machines', name)
  return null
}

function* textsIn(value: unknown): Iterable<string> {
  if (typeof value === 'string') yield value
  else if (typeof value === 'object' && value !== null)
    for (const [key, item] of Object.entries(value)) if (key !== 'expr') yield* textsIn(item)
}

/** In place of a machine that is not at hand. It has the states that the files aim at through `state`. */
function standInFor(files: object, state: Record<string, unknown>, key: string): Machine {
  const own = [...textsIn({ ...state, use: undefined })].filter((text) => /^\.[^./]/.test(text))
  const marks = [`.${key}.`, `.#${typeof state.id === 'string' ? state.id : key}.`]
  const through = [...textsIn(files)].flatMap((text) =>
    marks.flatMap((mark) => `.${text}`.split(mark).slice(1, 2)),
  )
  const paths = [...own.map((text) => text.slice(1)), ...through]
    .map((path) => path.split('.'))
    .filter((keys) => keys.length < MAX_CHAIN && keys.every((each) => /^(?!\d+$|#|\$previous$)./.test(each)))
  const outline = (below: string[][]): object => {
    const keys = [...new Set(below.flatMap((path) => path.slice(0, 1)))]
    const inside = (head: string) => below.filter((path) => path[0] === head).map((path) => path.slice(1))
    const states = Object.fromEntries(keys.map((head) => [head, outline(inside(head))]))
    return keys.length === 0 ? {} : { initial: keys[0], states }
  }
  return standInMachine({
    id: typeof state.use === 'string' && state.use ? state.use : 'machine',
    ...outline(paths),
  })
}

/** Each state of a file that has `use`, with its place. */
function* usingStates(state: unknown, place: Place = []): Iterable<[Record<string, unknown>, Place]> {
  if (!isRecord(state)) return
  if (state.use !== undefined) yield [state, place]
  if (!isRecord(state.states) || state.type === 'final') return
  for (const [key, child] of Object.entries(state.states))
    yield* usingStates(child, [...place, 'states', key])
}

/** What each loaded machine's file needs. */
export const usages = new WeakMap<Machine, Usage>()

/**
 * The machine for each state of the file that has `use`. Their context joins that of `root`, so this comes before
 * any expression is compiled.
 */
export function bindUses(
  file: Record<string, unknown>,
  root: Site,
  machines: ReadonlyMap<string, Machine>,
  files: UsedFiles,
): Map<object, Machine> {
  const { context, usage } = root.env
  files.values.push(file)
  const used = new Map<object, Machine>()
  for (const [state, place] of usingStates(file)) {
    const machine =
      findUsed(inside(root, ...place, 'use'), state.use, machines, files) ??
      standInFor(files.values, state, String(place.at(-1) ?? file.id))
    used.set(state, machine)
    context.open ||= standInMachines.has(machine) && !machines.has(state.use as string)
    for (const field of chartOf(machine, 'use').context)
      if (!context.fields.has(field.name)) context.fields.set(field.name, field)

    const needs = usages.get(machine)
    if (needs === undefined) continue
    usage.include(needs)
    for (const name of needs.params) {
      // With no params of its own, the state passes on those that this file is given.
      if (state.params === undefined) usage.params.add(name)
      else if (!isRecord(state.params) || !Object.hasOwn(state.params, name))
        root.problems.add(
          [...place, 'params'],
          `machine ${shown(machine.id)} reads params.${name}. Give it here.`,
        )
    }
  }
  return used
}
