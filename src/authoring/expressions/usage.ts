// What a whole file turns out to need and do, noted as its parts are compiled.
import type { Term } from './term.ts'

/** Among a term's origins: something that is known to be an entity, such as `self`. */
export const ENTITY = '$entity'

export class Usage {
  /** The names that were taken on trust, by the table of the bindings that should have them. */
  readonly trusted = new Map<string, Set<string>>()
  /** The names that it reads from `params`. */
  readonly params = new Set<string>()
  /** Each assignment that copies a value as it is. Fields go by their text, such as `Foe.id` or `context.foe`. */
  private readonly copies: (readonly [from: string, to: string])[] = []
  private readonly actedOn = new Set<string>()
  private found: { given: Set<string>; wanted: Set<string> } | null = null

  trust(table: string, name: string): void {
    this.trusted.set(table, (this.trusted.get(table) ?? new Set()).add(name))
  }

  /** A file that is used takes its names from the same bindings. */
  include(other: Usage): void {
    for (const [table, names] of other.trusted) for (const name of names) this.trust(table, name)
  }

  /** The term stands where an entity is wanted. */
  actOn({ origins }: Term): void {
    for (const origin of origins) this.actedOn.add(origin)
  }

  assign(field: string, { origins }: Term): void {
    for (const origin of origins) this.copies.push([origin, field])
  }

  /** Whether this assignment stores an entity. Like `entityFields`, it is for after the whole file is compiled. */
  storesEntity(field: string, source: Term | null): boolean {
    const { given, wanted } = this.followCopies()
    return wanted.has(field) || (source?.origins ?? []).some((origin) => given.has(origin))
  }

  /** The fields that are given an entity, or whose value is used as one. */
  entityFields(): Set<string> {
    const { given, wanted } = this.followCopies()
    return new Set([...given, ...wanted])
  }

  private followCopies() {
    this.found ??= {
      given: reached([ENTITY], this.copies),
      wanted: reached(
        this.actedOn,
        this.copies.map(([from, to]) => [to, from]),
      ),
    }
    return this.found
  }
}

function reached(starts: Iterable<string>, links: readonly (readonly [string, string])[]): Set<string> {
  const next = new Map<string, Set<string>>()
  for (const [from, to] of links) next.set(from, (next.get(from) ?? new Set()).add(to))
  const names = new Set(starts)
  // A set's loop also meets what is added during it.
  for (const name of names) for (const to of next.get(name) ?? []) names.add(to)
  return names
}
