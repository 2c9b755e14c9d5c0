import { BitstateError, isRecord, shown } from './error.ts'
import { ADOPT } from './new-components.ts'

/** Refuses options that are not an object, or that have a key outside `valid`. `call` starts the message. */
export function checkOptions(call: string, options: unknown, valid: readonly string[]): void {
  // A machine or a tree has no key to refuse.
  if (!isRecord(options) || ADOPT in options) {
    throw new BitstateError(
      `${call}: options must be an object such as { ${valid.slice(0, 2).join(', ')} }, but got ${shown(options)}.`,
    )
  }
  for (const key in options) if (!valid.includes(key)) refuseOption(call, key, valid)
}

function refuseOption(call: string, key: string, valid: readonly string[]): never {
  const nearest = nearestName(key, valid)
  const all = valid.length > 1 ? `${valid.slice(0, -1).join(', ')} or ${valid.at(-1)}` : valid.join()
  const hint = nearest === undefined ? '' : ` Did you mean "${nearest}"?`
  throw new BitstateError(`${call}: ${shown(key)} is not an option.${hint} Use ${all}.`)
}

/** The valid name that a misspelt one was most likely meant to be, if any is close. */
export function nearestName(name: string, valid: readonly string[]): string | undefined {
  const given = name.toLowerCase()
  let nearest: string | undefined
  let least = Math.max(2, given.length / 2) + 1
  for (const candidate of valid) {
    const lower = candidate.toLowerCase()
    const isPart =
      Math.min(given.length, lower.length) > 2 && (given.includes(lower) || lower.includes(given))
    const edits = isPart ? Math.min(1.5, distance(given, lower)) : distance(given, lower)
    if (edits >= least) continue
    nearest = candidate
    least = edits
  }
  return nearest
}

/** Levenshtein's: the fewest characters to add, remove or replace. */
function distance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1]
    for (let j = 0; j < b.length; j++)
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(a[i] !== b[j])))
    above = row
  }
  return above[b.length]
}
