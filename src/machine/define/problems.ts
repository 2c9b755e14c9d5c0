import { BitstateError, listed, shown } from '../../world/error.ts'

/** Keys and list positions from the top of a config. */
export type Place = readonly (string | number)[]

export interface Problem {
  readonly place: Place
  readonly message: string
  /** For a name that does not exist: the name, and those that do. */
  readonly unknown?: { readonly name: string; readonly valid: readonly string[] }
}

export class DefinitionError extends BitstateError {
  readonly problems: readonly Problem[]

  constructor(subject: string, problems: readonly Problem[]) {
    const lines = problems.map(
      ({ place, message, unknown }) =>
        `\n  ${place.join('.') || 'the root'}: ${message}${unknown ? ` Valid here: ${listed(unknown.valid)}.` : ''}`,
    )
    super(
      `${subject} has ${problems.length === 1 ? 'a mistake' : `${problems.length} mistakes`}:${lines.join('')}`,
    )
    this.problems = problems
  }
}

/** Collects every mistake in a definition, so that one error can list them all. */
export class Problems {
  readonly found: Problem[] = []

  add(place: Place, message: string): void {
    this.found.push({ place, message })
  }

  expected(place: Place, what: string, value: unknown): void {
    this.add(place, `expected ${what}, but found ${shown(value)}.`)
  }

  unknown(place: Place, what: string, name: string, valid: Iterable<string>): void {
    this.found.push({
      place,
      message: `there is no ${what} ${shown(name)}.`,
      unknown: { name, valid: [...valid] },
    })
  }

  /** Refuses each key that is not `valid`, saying what to use `instead` of those that XState has. */
  keys(place: Place, config: object, valid: readonly string[], instead: Record<string, string> = {}): void {
    for (const key of Object.keys(config)) {
      if (valid.includes(key)) continue
      if (Object.hasOwn(instead, key))
        this.add([...place, key], `"${key}" is not supported. ${instead[key]}.`)
      else this.unknown([...place, key], 'key', key, valid)
    }
  }
}

/** The items of a value that may be one item or a list, each with its place. */
export const itemsOf = (value: unknown, place: Place): [item: unknown, place: Place][] =>
  Array.isArray(value)
    ? Array.from(value, (item, i) => [item, [...place, i]])
    : value === undefined
      ? []
      : [[value, place]]
