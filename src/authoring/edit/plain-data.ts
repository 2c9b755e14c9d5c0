import type { Place } from '../../machine/define/problems.ts'
import { BitstateError, shown } from '../../world/error.ts'
import { MAX_DEPTH } from '../files/parse.ts'

/** A copy of a value that JSON and YAML can both hold. Keys that are undefined are left out. */
export function plainData(value: unknown, place: Place): unknown {
  const refuse = (what: string, at = place) =>
    new BitstateError(`A file cannot hold ${what}, at ${at.join('.')}.`)
  if (place.length > MAX_DEPTH) throw refuse('a value that holds itself', place.slice(0, 8))
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return value
  if (Array.isArray(value)) return Array.from(value, (item, i) => plainData(item, [...place, i]))
  if (typeof value !== 'object') throw refuse(shown(value))
  if (![null, Object.prototype].includes(Object.getPrototypeOf(value)))
    throw refuse(`a ${value.constructor.name}`)
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [key, plainData(item, [...place, key])]))
}
