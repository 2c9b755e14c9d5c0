const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 })
const MAX_VALUE_TEXT = 80
const MAX_ITEMS = 12

export const wholeText = (count: number): string => count.toLocaleString('en')

/** Such as "1 entity" or "2,000 entities". */
export const countedText = (count: number, one: string, many: string): string =>
  `${wholeText(count)} ${count === 1 ? one : many}`

/** At most seven characters. */
export const countText = (count: number): string => (count < 1e6 ? wholeText(count) : COMPACT.format(count))

/** A few characters, such as `12K/s`. Empty for less than one in twenty seconds. */
export const rateText = (perSecond: number): string =>
  perSecond < 0.05 ? '' : `${perSecond < 1 ? perSecond.toFixed(1) : COMPACT.format(perSecond)}/s`

export const secondsText = (seconds: number): string => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`

const fieldText = ([key, value]: [unknown, unknown]): string =>
  `${typeof key === 'string' ? key : valueText(key, true)}: ${valueText(value, true)}`

/** A value of the host's, on one short line. */
export function valueText(value: unknown, nested = false): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)))
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_VALUE_TEXT ? `${value.slice(0, MAX_VALUE_TEXT)}…` : value)
  }
  if (typeof value !== 'object' || value === null)
    return typeof value === 'function' ? 'a function' : String(value)
  if (nested) return '…'
  const isList = Symbol.iterator in value && !(value instanceof Map)
  const items: string[] = []
  for (const item of Symbol.iterator in value ? (value as Iterable<unknown>) : Object.entries(value)) {
    items.push(isList ? valueText(item, true) : fieldText(item as [unknown, unknown]))
    if (items.length > MAX_ITEMS) break
  }
  const text = items.slice(0, MAX_ITEMS).join(', ') + (items.length > MAX_ITEMS ? ', …' : '')
  return isList ? `[${text}]` : text
}

export const errorText = (error: unknown): string => (error instanceof Error ? error.message : String(error))
