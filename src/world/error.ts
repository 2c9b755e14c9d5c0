/** Every error that bitstate throws. When a hook threw, its error is the `cause`. */
export class BitstateError extends Error {
  override name = 'BitstateError'
}

/** A value as an error message shows it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object'
  return String(value)
}

const NAMES_SHOWN = 12

/** The valid names, for the end of a message about an invalid one. */
export function listed(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : ''
  return names.length === 0 ? 'none' : names.slice(0, NAMES_SHOWN).map(shown).join(', ') + more
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
