// Saving and hashing the fields of one component; load-fields.ts reads them back.
import type { Hash } from '../codec/hash.ts'
import { hashArray, reachesPastIds, saveArray } from './arrays.ts'
import type { ValueHasher } from './hash-values.ts'
import type { Packer } from './pack.ts'
import { type Field, type Group, type HostArray, isHostArray, type Shape } from './shape.ts'

const lengthOf = ({ value }: Field): number => (isHostArray(value) ? value.length : 0)

const entriesOf = ({ value, keys = [] }: Field): Group =>
  Object.fromEntries(keys.map((key) => [key, (value as Group)[key]]))

function saveField(field: Field, packer: Packer): unknown {
  const { value, label, keys } = field
  if (isHostArray(value)) return saveArray(value, label, packer)
  return packer.at(label, -1).contents(keys ? entriesOf(field) : value)
}

/** The names, values and lengths of the declared fields, and then the path, values and length of each other one. */
export function saveFields(shape: Shape, packer: Packer): unknown[] {
  const { declared, extra } = shape.fields('snapshot')
  const values: unknown[] = []
  for (let i = 0; i < declared.length; i++) {
    values.push(saveField(declared[i], packer))
    const length = lengthOf(declared[i])
    shape.lengths[i] = length > (declared[i].firstLength ?? length) ? -length : length
  }
  const others = extra.map((field) => [field.path, saveField(field, packer), lengthOf(field)])
  return [shape.signature, values, shape.lengths, others]
}

export function hashEntities(
  array: HostArray,
  label: string,
  eids: Int32Array,
  hash: Hash,
  values: ValueHasher,
): void {
  for (let i = 0; i < eids.length; i++) {
    const value = array[eids[i]]
    if (typeof value === 'number') hash.number(value)
    else values.at(label, eids[i]).add(hash, value)
  }
}

/** All of a field, whoever has the component. Returns false for an empty Map, Set or group. */
export function hashField(field: Field, hash: Hash, values: ValueHasher): boolean {
  const { value, label, keys } = field
  if (isHostArray(value)) hashArray(value, label, hash, values)
  else values.at(label, -1).contents(hash, keys ? entriesOf(field) : value)
  return isHostArray(value) || (keys?.length ?? (value as Set<unknown>).size) > 0
}

/** Whether the field holds more than a value for each entity. */
export const isMoreThanColumn = ({ value }: Field, maxId: number): boolean =>
  !isHostArray(value) || reachesPastIds(value, maxId)
