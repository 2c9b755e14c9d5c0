import type { World } from 'bitecs'
import type { EventOf } from '../../events/define.ts'
import { BitstateError, isRecord, listed, shown } from '../../world/error.ts'
import { checkOptions, nearestName } from '../../world/options.ts'
import { chartOf, isMachine } from '../compile/machine.ts'
import type { AnyContext, Machine, NamedImplementations } from '../types.ts'
import { buildMachine } from './define.ts'
import { namesOf } from './definitions.ts'
import { TABLES, type TableName } from './implementations.ts'

type Replacement = { readonly table: TableName; readonly name: string; readonly value: unknown }
type Config = Readonly<Record<string, unknown>>

/**
 * The same machine with some named implementations replaced, as a test needs. A name that the machine lacks is
 * replaced in the machines that it uses. The result has the same id, so one world runs one of the two.
 */
export function provide<Path extends string, Context extends AnyContext, W extends World>(
  machine: Machine<Path, Context, W>,
  replacements: NoInfer<NamedImplementations<W, EventOf, Context>>,
): Machine<Path, Context, W>
export function provide(machine: Machine, tables: object): Machine {
  chartOf(machine, 'provide')
  checkOptions('provide', tables, TABLES)
  const all = TABLES.flatMap((table) => {
    const given = (tables as Config)[table] ?? {}
    if (isRecord(given)) return Object.entries(given).map(([name, value]) => ({ table, name, value }))
    throw new BitstateError(`provide: ${table} must be an object of entries by name, but is ${shown(given)}.`)
  })
  for (const { table, name } of all) {
    const valid = replaceable(machine, table)
    if (valid.includes(name)) continue
    const nearest = nearestName(name, valid)
    throw new BitstateError(
      `provide: machine "${machine.id}" has no ${table.slice(0, -1)} ${shown(name)}.` +
        `${nearest === undefined ? '' : ` Did you mean "${nearest}"?`} Its ${table}: ${listed(valid)}.`,
    )
  }
  return replaced(machine, all)
}

function ownNames(machine: Machine, table: TableName): string[] {
  const { named } = namesOf(machine)
  return Object.keys(table === 'scores' ? { ...named.scores, ...named.weights } : named[table])
}

function replaceable(machine: Machine, table: TableName): string[] {
  const used = chartOf(machine, 'provide').states.flatMap(({ used, borrowed }) =>
    used && !borrowed ? used : [],
  )
  return [...new Set([...ownNames(machine, table), ...used.flatMap((inner) => replaceable(inner, table))])]
}

function replaced(machine: Machine, replacements: readonly Replacement[]): Machine {
  const { named, listed } = namesOf(machine)
  const own = replacements.filter(({ table, name }) => ownNames(machine, table).includes(name))
  const tables = TABLES.map((table) => {
    const entries = own.filter((each) => each.table === table).map(({ name, value }) => [name, value])
    return [table, { ...named[table], ...Object.fromEntries(entries) }]
  })
  const events = listed === null ? undefined : machine.events.filter(({ name }) => listed.includes(name))
  const rest = replacements.filter((each) => !own.includes(each))
  const config = chartOf(machine, 'provide').root.config
  const next = buildMachine(rest.length > 0 ? withUses(config, rest) : config, {
    ...Object.fromEntries(tables),
    events,
  })
  chartOf(next, 'provide').origin = machine
  return next
}

/** A copy of a state's config in which each used machine has the replacements that concern it. */
function withUses(config: Config, replacements: readonly Replacement[]): Config {
  const { use, states } = config
  if (isMachine(use)) {
    const wanted = replacements.filter(({ table, name }) => replaceable(use, table).includes(name))
    return wanted.length > 0 ? { ...config, use: replaced(use, wanted) } : config
  }
  if (!isRecord(states)) return config
  const children = Object.entries(states).map(([key, child]) => [
    key,
    withUses(child as Config, replacements),
  ])
  return { ...config, states: Object.fromEntries(children) }
}
