// A file that passes its integrity check may still hold anything, so each reader checks what it takes.
import type { Ids } from '../../collections/id-bits.ts'
import { BitstateError } from '../../world/error.ts'

export function refuse(problem: string): never {
  throw new BitstateError(`restore: ${problem}.`)
}

export function damaged(what: string): never {
  refuse(`the snapshot is damaged, in ${what}`)
}

export function listIn(value: unknown, what: string): readonly unknown[] {
  return Array.isArray(value) ? value : damaged(what)
}

export function textIn(value: unknown, what: string): string {
  return typeof value === 'string' ? value : damaged(what)
}

export const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && (value as number) >= 0

export function countIn(value: unknown, what: string): number {
  return isCount(value) ? value : damaged(what)
}

export function wordsIn(value: unknown, what: string): Int32Array {
  return value instanceof Int32Array ? value : damaged(what)
}

export function doublesIn(value: unknown, what: string): Float64Array {
  return value instanceof Float64Array ? value : damaged(what)
}

/** A list of lists that each start with a name of their own, as a map from the name to the whole list. */
export function namedIn(value: unknown, what: string): Map<string, readonly unknown[]> {
  const named = new Map<string, readonly unknown[]>()
  for (const item of listIn(value, what)) {
    const name = textIn(listIn(item, what)[0], what)
    if (named.has(name)) damaged(what)
    named.set(name, item as unknown[])
  }
  return named
}

/** A saved set, which may hold only members of `among`. */
export function idsIn(value: unknown, among: Ids, what: string): Ids {
  const ids = wordsIn(value, what)
  if (ids.length !== among.length) damaged(what)
  for (let i = 0; i < ids.length; i++) if ((ids[i] & ~among[i]) !== 0) damaged(what)
  return ids
}
