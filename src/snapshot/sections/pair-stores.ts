// What one subject has in the store of a pair: an element of each array, in the shape of the store.
import { isRecord } from '../../world/error.ts'
import { checkValue, copyOf, isPlainObject } from '../host/plain.ts'
import { isHostArray } from '../host/tracked.ts'

export function readStore(store: unknown, eid: number, label: string, call: string): unknown {
  if (isPlainObject(store)) {
    const keys = Object.keys(store)
    return Object.fromEntries(keys.map((key) => [key, readStore(store[key], eid, `${label}.${key}`, call)]))
  }
  const value = isHostArray(store) ? store[eid] : store
  checkValue(value, label, eid, call)
  return value
}

export function fitsStore(store: unknown, value: unknown): boolean {
  if (isHostArray(store))
    return Array.isArray(store) || value === undefined || typeof value === typeof store[0]
  if (!isPlainObject(store)) return true
  const keys = Object.keys(store)
  if (!isRecord(value) || Object.keys(value).length !== keys.length) return false
  return keys.every((key) => Object.hasOwn(value, key) && fitsStore(store[key], value[key]))
}

/** A field that is no array belongs to all of the pair's subjects. Returns what the field should now hold. */
export function writeStore(store: unknown, eid: number, value: unknown): unknown {
  if (isPlainObject(store)) {
    for (const key of Object.keys(store))
      store[key] = writeStore(store[key], eid, (value as typeof store)[key])
  } else if (Array.isArray(store)) store[eid] = copyOf(value, store[eid])
  else if (!isHostArray(store)) return copyOf(value)
  else if (value !== undefined) store[eid] = value
  return store
}
