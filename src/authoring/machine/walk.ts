// Pieces for copying a config while changing some of its values. What has another shape is left as it is.
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { inside } from '../expressions/site.ts'

type Placed = { readonly place: Place }
export type Mapper<Site> = (site: Site, value: unknown) => unknown

export function oneOrMore<Site extends Placed>(mapper: Mapper<Site>): Mapper<Site> {
  return (site, value) =>
    Array.isArray(value) ? value.map((item, i) => mapper(inside(site, i), item)) : mapper(site, value)
}

export function byKey<Site extends Placed>(
  mapperFor: (key: string) => Mapper<Site> | undefined,
): Mapper<Site> {
  return (site, value) => {
    if (!isRecord(value)) return value
    const entries = Object.entries(value).map(([key, item]) => {
      const mapper = mapperFor(key)
      return [key, mapper ? mapper(inside(site, key), item) : item]
    })
    return Object.fromEntries(entries)
  }
}

export function withKeys<Site extends Placed>(mappers: Record<string, Mapper<Site>>): Mapper<Site> {
  return byKey((key) => (Object.hasOwn(mappers, key) ? mappers[key] : undefined))
}
