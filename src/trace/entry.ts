// What a trace holds. It is all plain data with names, so it outlives a change of definition.

/** An event on its way, as it was sent. */
export interface TraceMessage {
  /** Its name; for the engine's own, `after 3000`, `done`, `failure` or `goTo`. */
  readonly event: string
  readonly how: 'send' | 'publish' | 'sendNow' | 'raise' | 'after' | 'done' | 'goTo'
  /** Its `from`, or else the entity whose hook sent it; 0 for neither. It may have been removed since. */
  readonly sender: number
  readonly senderGeneration: number
  /** Whom it was addressed to, who may have passed it along a chain; 0 if it was published. */
  readonly receiver: number
  readonly receiverGeneration: number
  /** Null if it was sent before the trace began. */
  readonly sentTick: number | null
  /** The engine's system that was running when it was sent; empty for none. */
  readonly system: string
  readonly data: Readonly<Record<string, number | boolean | string>>
}

/** A candidate whose guard said no, or threw. */
export interface Refusal {
  readonly machine: string
  /** The path of the state that lists it. */
  readonly source: string
  /** Its targets' paths, joined by commas; empty without a target. */
  readonly target: string
  /** Empty for a nameless function. */
  readonly guard: string
}

/** One draw among weighted candidates. */
export interface Draw {
  readonly machine: string
  /** In the order of the definition. A candidate whose guard refused weighs 0. */
  readonly weights: readonly { readonly target: string; readonly weight: number }[]
  /** In [0, 1): the place along the summed weights. Null if they summed to 0. */
  readonly roll: number | null
}

interface Common {
  /** Rises with each entry of a world. A rollback takes it back too. */
  readonly id: number
  readonly tick: number
  /** 0 for a published event that has yet to reach anybody. */
  readonly entity: number
  /** Tells apart the entities that have had this id. It is -1 for one that was already gone. */
  readonly generation: number
  /** The message's event; without one, `always`, `start`, or empty for a tree's node. */
  readonly event: string
  readonly message: TraceMessage | null
  readonly refused: readonly Refusal[]
  readonly draws: readonly Draw[]
}

/** A transition that was taken. Without a target, `from` and `to` are the state that lists it. */
export interface TransitionEntry extends Common {
  readonly kind: 'transition'
  readonly machine: string
  /** The dotted path of the deepest state left, or of the parallel state above several. Empty at the start. */
  readonly from: string
  /** Likewise for the states entered. */
  readonly to: string
  /** Every state entered, outermost first. The root's path is empty. */
  readonly entered: readonly string[]
}

/** A node of a behaviour tree changed its status or, from `running` to `running`, heard its event. */
export interface NodeEntry extends Common {
  readonly kind: 'node'
  /** The tree's id. */
  readonly machine: string
  readonly node: string
  readonly from: string
  readonly to: string
}

/** An event that fell due for all listeners, that no transition took, that was withdrawn or that was dropped. */
export interface MailEntry extends Common {
  readonly kind: 'published' | 'unhandled' | 'cancelled' | 'dead'
  readonly message: TraceMessage
}

/** One thing that happened. */
export type TraceEntry = TransitionEntry | NodeEntry | MailEntry

/** The generation of an entity that was already removed. */
export const GONE = -1
export const NOTHING: readonly never[] = Object.freeze([])
