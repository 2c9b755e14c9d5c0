import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import type { Column } from './column.ts'

/** Entities are numbers. `any` is what only the running game knows: a component's field, a function's result. */
export type Kind = 'number' | 'boolean' | 'string' | 'any'

/** `params` are those of the state or subtree that uses the file. */
export type Run<Value = unknown> = (world: World, eid: number, event: OpenEvent, params: unknown) => Value

const CLOSURE = 0
const CONSTANT = 1
const OWN_FIELD = 2
const EVENT_FIELD = 3

/**
 * A compiled part of an expression. `run` gives its value. An operator uses `read`, which inlines and takes a
 * constant or a field with no call, and so with no boxed number.
 */
export class Term {
  readonly kind: Kind
  readonly run: Run
  private mode = CLOSURE
  private value: unknown = null
  /** Set if it is nothing but the entity's own field, or the event's. */
  column: Column | null = null
  field: string | null = null
  /** The fields whose value it may give unchanged, by which a file's stored entities are found. */
  origins: readonly string[] = []

  constructor(kind: Kind, run: Run) {
    this.kind = kind
    this.run = run
  }

  static constant(value: number | boolean | string): Term {
    const term = new Term(typeof value as Kind, () => value)
    term.mode = CONSTANT
    term.value = value
    return term
  }

  static ownField(column: Column): Term {
    const term = new Term('any', (world, eid) => column.readOwn(world, eid))
    term.mode = OWN_FIELD
    term.column = column
    return term
  }

  /** The event must be sure to have the field. */
  static eventField(kind: Kind, field: string): Term {
    const term = new Term(kind, (_world, _eid, event) => event.data[field])
    term.mode = EVENT_FIELD
    term.field = field
    return term
  }

  from(origins: readonly string[]): this {
    this.origins = origins
    return this
  }

  /** Its value if that never changes. */
  get constant(): unknown {
    return this.mode === CONSTANT ? this.value : undefined
  }

  /** Typed as a number for the operators' sake. `kind` says what it is. */
  read(world: World, eid: number, event: OpenEvent, params: unknown): number {
    const mode = this.mode
    if (mode === CONSTANT) return this.value as number
    if (mode === OWN_FIELD) return (this.column as Column).readOwn(world, eid)
    return (
      mode === EVENT_FIELD ? event.data[this.field as string] : this.run(world, eid, event, params)
    ) as number
  }
}

/** Works out now a term whose inputs are all constants. It must not depend on the world. */
export function folded(term: Term, inputs: readonly Term[]): Term {
  if (inputs.some(({ constant }) => constant === undefined)) return term
  return Term.constant((term.run as () => number)())
}
