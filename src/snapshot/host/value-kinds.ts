// The values that a host may keep in its components.
import { BitstateError } from '../../world/error.ts'
import { isColumn } from '../codec/column-kinds.ts'

/** Leaves room for the lists that a file wraps around a value. It also ends a cycle. */
const MAX_NESTING = 32

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

/** Not a subclass, which may hold more. */
const isList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && Array.isArray(Object.getPrototypeOf(value))
export const isMap = (value: unknown): value is Map<unknown, unknown> =>
  value instanceof Map && value.constructor === Map
export const isSet = (value: unknown): value is Set<unknown> =>
  value instanceof Set && value.constructor === Set

/** Whether a save can hold it as it is, with no identity to keep. */
export const isPrimitive = (value: unknown): boolean =>
  typeof value === 'object' ? value === null : typeof value !== 'function' && typeof value !== 'symbol'

/** Knows where in the host's data a walk is, for its errors. */
export class ValueWalk {
  protected readonly call: string
  private label = ''
  private eid = -1

  constructor(call: string) {
    this.call = call
  }

  /** `eid` is -1 for a value that is no one entity's. */
  at(label: string, eid: number): this {
    this.label = label
    this.eid = eid
    return this
  }

  /** Refuses what is neither primitive nor a constant, unless it can be saved. */
  protected check(value: unknown, depth: number): asserts value is object {
    if (typeof value !== 'object' || value === null) this.refuse(`a ${typeof value}`)
    if (depth >= MAX_NESTING) this.refuseCycle()
    if (isPlainObject(value)) {
      if (Object.getOwnPropertySymbols(value).length > 0) this.refuse('an object with a symbol for a key')
    } else if (isList(value)) {
      // Listing the values is far quicker than listing the keys, which only a gap or a named property calls for.
      const name = Object.values(value).length === value.length ? undefined : Object.keys(value).at(-1)
      if (name !== undefined && !/^\d+$/.test(name)) this.refuse(`an array with the property "${name}"`)
    } else if (!(isColumn(value) || isMap(value) || isSet(value))) {
      this.refuse(`an instance of ${value.constructor?.name}`)
    }
  }

  protected refuseCycle(): never {
    this.refuse(`a cycle, or more than ${MAX_NESTING} levels of nesting`)
  }

  private refuse(fault: string): never {
    const where = this.eid < 0 ? this.label : `${this.label} of entity ${this.eid}`
    throw new BitstateError(
      `${this.call}: ${where} holds ${fault}, which cannot be saved. Keep only numbers, strings, booleans, and ` +
        'arrays, Maps, Sets and plain objects of those in it. Name an object that never changes, or an array ' +
        'that is no part of the simulation, with trackConstants.',
    )
  }
}
