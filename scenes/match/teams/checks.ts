// Schemas and messages for what users write: team files, a match's options and a coach's orders.
import * as v from 'valibot'

export function between(min: number, max: number) {
  const message = `must be a number from ${min} to ${max}`
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message))
}

/** An object with these fields and no others. */
export function fields<const Entries extends v.ObjectEntries>(entries: Entries) {
  const known = Object.keys(entries).join(', ')
  return v.pipe(
    v.custom<object>(
      (input) => typeof input === 'object' && input !== null && !Array.isArray(input),
      `must be a mapping with the fields ${known}`,
    ),
    v.strictObject(entries, (issue) =>
      issue.expected === 'never' ? `is not a known field (known: ${known})` : 'is missing',
    ),
  )
}

/** One line on the first few issues. `whole` is what to call the value itself. */
export function explain(issues: readonly v.BaseIssue<unknown>[], whole: string): string {
  const describe = ({ path, type, message, received }: v.BaseIssue<unknown>) => {
    const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    const found = type === 'strict_object' ? '' : `, not ${received.slice(0, 40)}`
    return `${steps.join('').slice(1) || whole} ${message}${found}`.replace(/[\s\p{Cc}]+/gu, ' ')
  }
  return issues.slice(0, 5).map(describe).join('; ')
}
