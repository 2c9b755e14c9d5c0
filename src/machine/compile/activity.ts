// How behaviour trees attach to states, without the engine's core importing them.
import type { World } from 'bitecs'

export const ACTIVITY = Symbol('activity')

/** The state that runs an activity. It holds names only, so it can be saved. */
export interface Host {
  readonly machine: string
  readonly path: string
  /** The `params` in force in that state, which are not saved. */
  readonly params?: unknown
}

/** What a state's `tree` carries under ACTIVITY. It reports its end with `finishActivity`. */
export interface Activity {
  /** Called when a world registers a machine that has it. */
  register(world: World): void
  /** As `register`, for a machine that replaces another: a tree of the same id is replaced too. */
  reload(world: World): void
  /** The state's last entry action. It must not report a result inside the call. */
  start(world: World, eid: number, host: Host): void
  /** The state's first exit action. */
  abort(world: World, eid: number, host: Host): void
  /** A reload has renamed the state. Its tree goes on, and no hook runs. */
  rehost(world: World, eid: number, from: Host, to: Host): void
  /** The machine was taken away without its exits, so no hook may run. It may follow `abort`. */
  drop(world: World, eid: number, host: Host): void
}
