import type { FieldValues } from '../../migration/fields.ts'
import type { Needs } from '../../migration/needs.ts'
import type { FieldStep } from '../../migration/plan.ts'
import { damaged, isCount } from '../codec/checks.ts'
import type { Column } from '../codec/column-kinds.ts'
import { MAX_COUNT } from '../codec/encoding.ts'
import type { Writing } from './arrays.ts'
import { type Collection, type Group, isHostArray, type Shape } from './shape.ts'
import { isMap, isPlainObject, isPrimitive, isSet } from './value-kinds.ts'

/** A component whose fields are being read. */
export interface Owner {
  readonly shape: Shape
  /** Its name in `migrate`, and how a sentence starts with it. */
  readonly name: string
  readonly subject: string
  readonly steps: readonly FieldStep[]
  /** The entities whose values matter, ascending. */
  users(): Int32Array
}

export interface FieldLoading {
  readonly writing: Writing
  readonly needs: Needs
  /** A copy of a value that `migrate` gave. It throws if no save could hold it. */
  copy(value: unknown, label: string, eid: number): unknown
}

export class SavedField implements FieldValues {
  readonly values: Collection | Group
  readonly length: number
  /** Whether the game had replaced it with a longer array, which shows that a restore may do so too. */
  readonly hasGrown: boolean
  private readonly writing: Writing

  constructor(values: unknown, signedLength: unknown, writing: Writing, what: string) {
    const length = Math.abs(signedLength as number)
    this.hasGrown = length !== signedLength
    if (!isCount(length) || length > MAX_COUNT) damaged(what)
    if (isHostArray(values)) {
      const standsForMore = values.length > 0 && isPrimitive(values[values.length - 1])
      if (standsForMore ? values.length > length : values.length !== length) damaged(what)
    } else if (!isMap(values) && !isSet(values) && !isPlainObject(values)) damaged(what)
    this.values = values
    this.length = length
    this.writing = writing
  }

  get type(): string {
    return typeOf(this.values)
  }

  at(eid: number): unknown {
    const { values, length, writing } = this
    if (isSet(values)) return values.has(eid)
    if (isMap(values)) return writing.values.unpack(values.get(eid))
    if (!isHostArray(values)) return writing.values.unpack(values[eid])
    return eid < length ? writing.values.unpack(values[Math.min(eid, values.length - 1)]) : undefined
  }
}

export const typeOf = (value: object): string =>
  Array.isArray(value) ? 'Array' : ((value as Column)[Symbol.toStringTag] ?? 'Object')

export const isSameType = (a: object, b: object): boolean =>
  a.constructor === b.constructor || typeOf(a) === typeOf(b)

/** A field that came after tracking, or a group's values that are no collections. */
export type Extra = readonly [path: readonly string[], field: SavedField]
