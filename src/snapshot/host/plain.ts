// The values that a host may keep in a plain array.
import { BitstateError } from '../../world/error.ts'
import { isColumn } from '../codec/column-kinds.ts'

/** Leaves room for the lists that a file wraps around a value. It also ends a cycle. */
const MAX_NESTING = 32

/** Describes the first thing in a value that cannot be saved, or returns ''. */
function faultIn(value: unknown, depth = 0): string {
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`
  if (typeof value !== 'object' || value === null || isColumn(value)) return ''
  if (depth === MAX_NESTING) return `a cycle, or more than ${MAX_NESTING} levels of nesting`
  if (!Array.isArray(value) && !isPlainObject(value)) return `an instance of ${value.constructor?.name}`
  for (const inner of Object.values(value)) {
    const fault = faultIn(inner, depth + 1)
    if (fault !== '') return fault
  }
  return ''
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

const PLAIN_DATA = 'numbers, strings, booleans, and arrays and plain objects of those'

export function checkValue(value: unknown, label: string, eid: number, call: string): void {
  const fault = faultIn(value)
  if (fault === '') return
  throw new BitstateError(
    `${call}: ${label} of entity ${eid} holds ${fault}, which cannot be saved. Keep only ${PLAIN_DATA} in it, ` +
      'or leave the component untracked.',
  )
}

/** A copy that shares nothing with `value`. If `old` is a window on a larger buffer, it is filled and kept. */
export function copyOf(value: unknown, old?: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((inner) => copyOf(inner))
  if (!isColumn(value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyOf(inner)]))
  const isWindow = isColumn(old) && old.byteLength < old.buffer.byteLength
  if (!isWindow || old.constructor !== value.constructor || old.length !== value.length) return value.slice()
  old.set(value)
  return old
}
