// Pieces for copying a config while changing some of its values. What has another shape is left as it is.
import type { Place } from '../../machine/define/problems.ts'
import { isRecord } from '../../world/error.ts'
import { inside } from '../expressions/read.ts'

type Placed = { readonly place: Place }
export type Visit<Site> = (site: Site, value: unknown) => unknown

export function oneOrMore<Site extends Placed>(visit: Visit<Site>): Visit<Site> {
  return (site, value) =>
    Array.isArray(value) ? value.map((item, i) => visit(inside(site, i), item)) : visit(site, value)
}

export function byKey<Site extends Placed>(visitFor: (key: string) => Visit<Site> | undefined): Visit<Site> {
  return (site, value) => {
    if (!isRecord(value)) return value
    const entries = Object.entries(value).map(([key, item]) => {
      const visit = visitFor(key)
      return [key, visit ? visit(inside(site, key), item) : item]
    })
    return Object.fromEntries(entries)
  }
}

export function withKeys<Site extends Placed>(visits: Record<string, Visit<Site>>): Visit<Site> {
  return byKey((key) => (Object.hasOwn(visits, key) ? visits[key] : undefined))
}
