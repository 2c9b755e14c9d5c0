// The `migrate` option of `restore` and `reloadMachine`, and its check.
import { BitstateError, isRecord, shown } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'

type Names = Readonly<Record<string, string | null>>
type ByOwner<Entry> = Readonly<Record<string, Readonly<Record<string, Entry>>>>

/** A function gets the saved fields by name, and the entity. Annotate `old` if they are not all numbers. */
type FieldValue =
  | ((old: Readonly<Record<string, number>>, eid: number) => unknown)
  | number
  | string
  | boolean
  | bigint
  | object
  | null

/** What one patch changed. An entry that a save has no use for is ignored. */
export interface Migrate {
  /** By machine id, old path to new: a state that was renamed or moved, or where a deleted one's entities go. */
  readonly states?: ByOwner<string>
  /** By component, the values for fields that the save lacks. */
  readonly fields?: ByOwner<FieldValue>
  /** The same by event, for mail in flight. */
  readonly events?: ByOwner<FieldValue>
  /** The same by machine id, for `context`. A field that has no entry starts with its declared value. */
  readonly context?: ByOwner<FieldValue>
  /** Old names to new ones. Null drops what the save holds under the name. */
  readonly rename?: {
    readonly machines?: Names
    readonly trees?: Names
    /** Relations too. */
    readonly components?: Names
    readonly events?: Names
    /** By component. */
    readonly fields?: ByOwner<string | null>
    /** By event. */
    readonly eventFields?: ByOwner<string | null>
    /** By machine id. */
    readonly context?: ByOwner<string | null>
    /** By tree id, the paths of nodes. */
    readonly nodes?: ByOwner<string | null>
  }
}

const VALUES = ['fields', 'events', 'context'] as const
const OWNERS = ['machines', 'trees', 'components', 'events'] as const
const MEMBERS = ['fields', 'eventFields', 'context', 'nodes'] as const

/** The steps that `migrate` stands for, in order. */
export function checkMigrate(call: string, migrate: unknown): readonly Migrate[] {
  const refuse = (where: string, rule: string, value: unknown): never => {
    throw new BitstateError(`${call}: migrate.${where} must be ${rule}, but is ${shown(value)}.`)
  }
  const each = (where: string, value: unknown, check: (where: string, value: unknown) => void) => {
    if (value === undefined) return
    if (!isRecord(value)) refuse(where, 'an object with an entry for each name', value)
    for (const [key, inner] of Object.entries(value as object)) check(`${where}.${key}`, inner)
  }
  const path = (where: string, value: unknown) =>
    typeof value === 'string' || refuse(where, "a state's path", value)
  const name = (where: string, value: unknown) =>
    typeof value === 'string' || value === null || refuse(where, 'a new name, or null to drop it', value)

  const steps: readonly Migrate[] = Array.isArray(migrate) ? migrate : [migrate]
  for (const step of steps) {
    checkOptions(`${call}: migrate`, step, ['states', ...VALUES, 'rename'])
    const { states, rename = {} } = step
    checkOptions(`${call}: migrate.rename`, rename, [...new Set([...OWNERS, ...MEMBERS])])
    each('states', states, (where, paths) => each(where, paths, path))
    for (const key of VALUES) each(key, step[key], (where, values) => each(where, values, () => {}))
    for (const key of OWNERS) each(`rename.${key}`, rename[key], name)
    for (const key of MEMBERS) each(`rename.${key}`, rename[key], (where, names) => each(where, names, name))
  }
  return steps
}
