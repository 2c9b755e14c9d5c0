/** How an event reached a machine without going through the queue. */
export type Direct = 'sendNow' | 'raise' | 'goTo' | 'done'

/**
 * What the engine tells the trace while one is attached. No call throws or changes the simulation. A channel
 * is given by its index, and a record is still in the queue. The `object`s are the compiled machine's own.
 */
export interface Tracer {
  /** While a debugger holds the world, `advance` runs only the ticks that `mayTick` allows. */
  readonly paused: boolean
  mayTick(): boolean
  systemBegan(name: string): void
  /** A system, or a call that may run hooks, is about to return. */
  callEnded(): void

  queued(record: number): void
  cancelled(record: number): void
  /** Opens a delivery. */
  due(record: number): void
  /** Opens a delivery, unless the event `waits` in a frame. */
  raised(channel: number, eid: number, payload: number, how: Direct, waits: boolean): void
  /** Opens the delivery of an event that waited. */
  resumed(channel: number, eid: number, payload: number): void
  /** One entity has had the open delivery's event. One that it deferred counts as taken. */
  offered(eid: number, taken: boolean): void
  /** A state has deferred the open delivery's event. `state` is the compiled one. */
  deferred(store: object, state: object, eid: number): void
  /** Opens the delivery of a deferred event to the machine that kept it. */
  recalled(store: object, channel: number, eid: number, payload: number): void
  /** A member of the open delivery's chain is gone. */
  skipped(eid: number): void
  delivered(): void

  /** The innermost frame is about to look at its `always` transitions. */
  settling(): void
  refused(store: object, transition: object): void
  passed(store: object, transition: object): void
  /** The guard or expression that is running has read this value. */
  read(text: string, value: unknown): void
  /** The weight or score of the candidate at this place has been worked out. */
  weighed(place: number): void
  /** A candidate that was refused has NaN. */
  scored(store: object, candidates: readonly object[], scores: Float64Array): void
  /** `roll` is in [0, 1), or -1 if the weights sum to 0. */
  drew(store: object, candidates: readonly object[], weights: Float64Array, roll: number): void
  /** The innermost frame takes the first `count` plans together. */
  taking(store: object, plans: readonly object[], count: number): void
  taken(): void
  timerResumed(path: string, key: string, ticksLeft: number): void
  timeScaled(eid: number, from: number, to: number): void
  updating(machine: string, path: string): void

  /** Brackets the work of one entity's tree. `machine` and `path` are empty unless a state runs it. */
  beginPass(eid: number, tree: string, machine: string, path: string): void
  endPass(): void
  node(eid: number, tree: string, path: string, from: string, to: string): void
  /** A tree's condition or guard has answered. */
  checked(path: string, name: string, holds: boolean): void

  saved(bytes: Uint8Array): void
  /** It is another game if the save came from elsewhere, or the host said so with `reviveAll`. */
  restored(bytes: Uint8Array, isAnotherGame: boolean): void
}
