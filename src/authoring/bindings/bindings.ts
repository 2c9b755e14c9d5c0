import type { World } from 'bitecs'
import type { EventDefinition } from '../../events/define.ts'
import { checkFunction } from '../../machine/define/functions.ts'
import { Problems } from '../../machine/define/problems.ts'
import type { AnyContext, Implementations, Machine } from '../../machine/types.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import type { FileSource } from '../files/decode.ts'
import { advised } from '../files/problem.ts'
import { BUILT_IN_REACTIONS } from '../reactions/built-ins.ts'
import type { Reaction } from '../reactions/define.ts'

type Table<Value> = { readonly [name: string]: Value }
type Scalar = number | boolean | string

/** What the names in a machine file refer to. A file reaches nothing else. */
export interface Bindings<
  W = World,
  Events extends readonly EventDefinition[] = readonly EventDefinition[],
  Context = AnyContext,
> extends Implementations<W, Events, Context> {
  /** The file's name, for errors and as the start of the paths in `use`. */
  readonly file?: string
  /** For a state's `updateAll`. Its `update` names one of `actions`. */
  readonly updates?: Table<(world: W, eids: Uint32Array, params: never) => void>
  readonly trees?: Table<{ readonly id: string }>
  /** For `use: goTo`. */
  readonly machines?: Table<Machine>
  /** For `use: ./go-to.yaml`: the other files by path, or a function that reads one. Paths start where `file` does. */
  readonly files?: Table<FileSource> | ((path: string) => FileSource | undefined)
  /**
   * A state's `components` use these very objects. Expressions and reactions are only checked against them: as
   * they run, they use the component that the world tracks under the same name.
   */
  readonly components?: Table<object>
  /** For expressions. `distanceTo(other)` calls `distanceTo(world, eid, other)`. */
  readonly functions?: Table<(world: W, eid: number, ...args: never[]) => Scalar>
  /** For expressions. They are read once, as the file loads. */
  readonly constants?: Table<Scalar>
  readonly reactions?: Table<Reaction<W>>
  /** Lets names that are missing here load anyway: actions do nothing, guards are false and values are 0. */
  readonly standIns?: boolean
}

const isFunction = (value: unknown) => typeof value === 'function'
const isAmount = (value: unknown) => isFunction(value) || typeof value === 'number'
const isObject = (value: unknown) => Object(value) === value

/** What each table holds, in words and as a test. */
const TABLES = {
  actions: ['a function', isFunction],
  guards: ['a function', isFunction],
  delays: ['a number or a function', isAmount],
  weights: ['a number or a function', isAmount],
  scores: ['a number or a function', isAmount],
  machines: ['a machine', (value) => isRecord(value) && isRecord(value.config)],
  updates: ['a function', isFunction],
  trees: ['a tree made by defineTree', isObject],
  components: ['a bitecs component', isObject],
  functions: ['a function', isFunction],
  constants: [
    'a number, true or false, or text',
    (value) => ['number', 'boolean', 'string'].includes(typeof value),
  ],
  reactions: ['a reaction made by defineReaction', (value) => isRecord(value) && Array.isArray(value.params)],
} satisfies Record<string, [string, (value: unknown) => boolean]>

export type TableName = keyof typeof TABLES

/** The host's tables as maps, so that `constructor` is a name like any other. Built-in reactions are included. */
export type Tables = {
  readonly [Name in TableName]: ReadonlyMap<string, NonNullable<Bindings[Name]>[string]>
}

/** A mistake here is the programmer's and not the file's, so it throws. */
export function tablesOf(bindings: unknown): Tables {
  if (!isRecord(bindings)) {
    throw new BitstateError(
      `Bindings must be an object such as { actions, guards }, but got ${shown(bindings)}.`,
    )
  }
  const problems = new Problems()
  problems.keys([], bindings, [...Object.keys(TABLES), 'events', 'file', 'files', 'standIns'])
  const { events = [], file = '', files = {}, standIns = false } = bindings
  if (!Array.isArray(events) || !events.every((event) => isRecord(event) && isRecord(event.fields)))
    problems.add(['events'], 'expected a list of events made by defineEvent.')
  if (typeof file !== 'string') problems.expected(['file'], "the file's name", file)
  if (!isRecord(files) && !isFunction(files))
    problems.expected(['files'], 'texts by path, or a function', files)
  if (typeof standIns !== 'boolean') problems.expected(['standIns'], 'true or false', standIns)
  const tables = Object.entries(TABLES).map(([table, [words, fits]]) => {
    const given = bindings[table] ?? {}
    if (!isRecord(given)) problems.expected([table], 'an object by name', given)
    const entries = Object.entries(isRecord(given) ? given : {})
    for (const [name, value] of entries) {
      if (!fits(value)) problems.expected([table, name], words, value)
      // `defineMachine` checks the hooks, but never sees these.
      else if (table === 'functions') checkFunction(problems, value as object, [table, name])
    }
    return [
      table,
      new Map(table === 'reactions' ? [...Object.entries(BUILT_IN_REACTIONS), ...entries] : entries),
    ]
  })
  const lines = problems.found.map((found) => `bindings.${found.place.join('.')}: ${advised(found).message}`)
  if (lines.length > 0) throw new BitstateError(lines.join('\n'))
  return Object.fromEntries(tables)
}

/** The reactions that a file can use with these bindings, the built-in ones first. An action hides its namesake. */
export function listReactions<W, Events extends readonly EventDefinition[]>(
  bindings: Bindings<W, Events> = {},
): (Pick<Reaction, 'description' | 'params'> & { readonly name: string })[] {
  const { reactions, actions } = tablesOf(bindings)
  return [...reactions]
    .filter(([name]) => !actions.has(name))
    .map(([name, { description, params }]) => ({ name, description, params }))
}
