import { isColumn } from '../codec/column-kinds.ts'
import { Hash } from '../codec/hash.ts'
import type { Constants } from './constants.ts'
import { isMap, isPrimitive, isSet, ValueWalk } from './value-kinds.ts'

/** Hashes the host's values for one checksum. Plain data gives the words of `Hash.value`, as recordings expect. */
export class ValueHasher extends ValueWalk {
  /** Which places hold one object between them; null while none do. */
  sharing: Hash | null = null
  private readonly constants: Constants
  /** For each object, the place among all objects met at which it first was. */
  private readonly places = new Map<object, number>()
  private count = 0

  constructor(call: string, constants: Constants) {
    super(call)
    this.constants = constants
  }

  add(hash: Hash, value: unknown, depth = 0): void {
    if (isPrimitive(value)) return void hash.value(value)
    const name = this.constants.names.get(value as object)
    if (name !== undefined) return void hash.word(9).text(name)
    this.check(value, depth)
    const first = this.places.get(value)
    if (first === undefined) this.places.set(value, this.count)
    else this.sharing = (this.sharing ?? new Hash()).word(first).word(this.count)
    this.count++
    this.contents(hash, value, depth + 1)
  }

  /** For a collection that stays in its place. The order of a Map or a Set counts, and that of keys does not. */
  contents(hash: Hash, value: object, depth = 1): void {
    if (isColumn(value)) hash.value(value)
    else if (Array.isArray(value)) {
      hash.word(5).word(value.length)
      for (let i = 0; i < value.length; i++) this.add(hash, value[i], depth)
    } else if (isMap(value) || isSet(value)) {
      hash.word(isMap(value) ? 7 : 8).word(value.size)
      for (const key of value.keys()) this.add(hash, key, depth)
      if (isMap(value)) for (const inner of value.values()) this.add(hash, inner, depth)
    } else {
      const keys = Object.keys(value).sort()
      hash.word(6).word(keys.length)
      for (const key of keys) this.add(hash.text(key), value[key as keyof object], depth)
    }
  }
}
