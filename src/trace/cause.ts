import type { State } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import type { TraceEntry } from './entry.ts'

/**
 * How an entry led to a later one. `hook`: one of its hooks or subscribers sent the event or started the
 * machine. `update`: it entered the state whose update did. `timer`: it started the timer. `state`: it put the
 * entity in the state that took an event from outside, or that polled an `always`. `always`: an `always`
 * followed it at once. `tree`: it came earlier in the same run of a tree, or began that run.
 */
export type Link = 'hook' | 'update' | 'timer' | 'state' | 'always' | 'tree'

/** A cause names its entry and does not hold it, so the buffer alone decides how much is kept. */
export type Cause = Known | Entering | InTree

interface Known {
  readonly find: 'id'
  readonly link: Link
  /** 0 if no entry was made. */
  readonly id: number
}

/** Looked up only when somebody asks: the latest entry of one entity that has an id below `before`. */
export interface Search {
  readonly link: Link
  readonly entity: number
  readonly generation: number
  readonly machine: string
  readonly before: number
}

export interface Entering extends Search {
  readonly find: 'entering'
  readonly path: string
  /** Whether entering a state inside it counts too. */
  readonly within: boolean
  /** The engine's own record of when. It keeps an older visit from standing in for one that was not traced. */
  readonly tick: number
}

export interface InTree extends Search {
  readonly find: 'node'
  /** The node whose start is wanted; null for whatever the tree did last. */
  readonly node: string | null
}

/** What is known of an event when it is sent, and would be lost by the time it arrives. */
export interface Origin {
  readonly tick: number
  readonly system: string
  /** The entity whose hook sent it, or 0. */
  readonly entity: number
  readonly generation: number
  readonly cause: Cause | null
}

/** Where an entry keeps its cause, out of the way of JSON. Null there if it had none. */
export const CAUSE = Symbol('cause')
export const FINGERPRINT = Symbol('fingerprint')
type Links = { readonly [CAUSE]: Cause | null; [FINGERPRINT]: number }
export type Caused = TraceEntry & Links
/** An entry that is still being filled in. No listener has had it yet. */
export type Unfinished<Entry> = { -readonly [Key in keyof Entry]: Entry[Key] } & Links

export const causedBy = (entry: TraceEntry | null, link: Link): Cause => ({
  find: 'id',
  link,
  id: entry?.id ?? 0,
})

/** The tick on which the entity entered that state or, if `within`, the newest state at or below it. */
export function enteredAt(store: Store, eid: number, state: State, within: boolean): number {
  const since = (active: State) => store.enteredAt(eid, active)
  if (!store.isActive(eid, state)) return 0
  let tick = since(state)
  if (within) {
    for (const inner of store.activeStates(eid))
      if (state.contains(inner)) tick = Math.max(tick, since(inner))
  }
  return tick
}

export const isWithin = (path: string, outer: string): boolean =>
  outer === '' || path === outer || path.startsWith(`${outer}.`)
