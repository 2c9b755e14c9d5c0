// Gathers all that a save lacks, so that one error can list it with the `migrate` that would settle it.
import { BitstateError } from '../world/error.ts'
import { nearestName } from '../world/options.ts'

type Entries = Map<string, unknown>

export class Needs {
  private readonly problems = new Set<string>()
  private readonly migrate: Entries = new Map()

  /** `keys` lead to the entry of `migrate`. They are empty if no entry would help. */
  add(problem: string, keys: readonly string[] = [], value?: unknown): void {
    this.problems.add(problem.replace(/\.$/, ''))
    let entries = this.migrate
    for (const [i, key] of keys.entries()) {
      if (i === keys.length - 1) entries.set(key, value)
      else entries = entries.set(key, entries.get(key) ?? new Map()).get(key) as Entries
    }
  }

  /** Throws if there is any. */
  check(heading: string, hasMigrate: boolean): void {
    if (this.problems.size === 0) return
    const lines = [...this.problems].map((problem) => `- ${problem}.`)
    if (this.migrate.size > 0) {
      const where = hasMigrate ? 'add this as the last step of migrate' : 'pass this to restore'
      const steps = [...this.migrate].map(([key, value]) => `  ${key}: ${sourceOf(value)},`)
      lines.push(`If the game has changed, check these guesses and ${where}. A null drops data.`)
      lines.push('migrate: {', ...steps, '}')
    }
    throw new BitstateError([heading, ...lines].join('\n'))
  }
}

/** Stands for code in the text to paste. */
export class Source {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

const quoted = (text: string): string => (/^[\w .:/[\]-]*$/.test(text) ? `'${text}'` : JSON.stringify(text))

function sourceOf(value: unknown): string {
  if (value instanceof Source) return value.text
  if (typeof value === 'string') return quoted(value)
  if (typeof value === 'bigint') return `${value}n`
  if (!(value instanceof Map)) return JSON.stringify(value)
  const entries = [...value].map(
    ([key, inner]) => `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key)}: ${sourceOf(inner)}`,
  )
  return `{ ${entries.join(', ')} }`
}

/** For each name that is gone, the new one that most likely took its place, or null. */
export function guessRenames(gone: readonly string[], added: readonly string[]): Map<string, string | null> {
  const guesses = new Map<string, string | null>()
  const left = new Set(added)
  for (const name of gone) {
    const guess = gone.length === 1 && added.length === 1 ? added[0] : nearestName(name, [...left])
    guesses.set(name, guess ?? null)
    if (guess !== undefined) left.delete(guess)
  }
  return guesses
}
