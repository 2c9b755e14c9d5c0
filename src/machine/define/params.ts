import { isRecord } from '../../world/error.ts'

/** Params that have this key are copied for each `use`, and the copy holds the params of that `use` under it. */
export const INHERITED = Symbol('inherited')

/** The params of a hook, a `use` or a subtree, inside one that gives `inherited`. */
export function paramsWithin(inherited: unknown, own: unknown): unknown {
  if (own === undefined) return inherited
  return isRecord(own) && INHERITED in own ? { ...own, [INHERITED]: inherited } : own
}
