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
  /** Of an event that is offered again: the state that deferred it, and when. Null there if that was not traced. */
  readonly deferred?: { readonly state: string; readonly tick: number } | null
}

/** One thing that an expression read, such as `Health.value`, or the answer of one part of an `and`, `or` or `not`. */
export interface Reading {
  readonly text: string
  readonly value: number | boolean | string
}

/** A guard that was asked, or a tree's condition. One that threw counts as refusing. */
export interface GuardCheck {
  readonly machine: string
  /** The path of the state that lists it, or of the tree's node. */
  readonly source: string
  /** Its targets' paths, joined by commas; empty without a target. */
  readonly target: string
  /** Its name or its expression; empty for a nameless function. */
  readonly guard: string
  /** In the order read. Absent for a guard in code, whose reads cannot be seen. */
  readonly read?: readonly Reading[]
}

interface Candidate {
  readonly target: string
  /** What its weight or score read, if that is an expression. */
  readonly read?: readonly Reading[]
}

/** One draw among weighted candidates. */
export interface Draw {
  readonly machine: string
  /** In the order of the definition. A candidate whose guard refused weighs 0. */
  readonly weights: readonly (Candidate & { readonly weight: number })[]
  /** In [0, 1): the place along the summed weights. Null if they summed to 0. */
  readonly roll: number | null
}

/** One choice by highest score. */
export interface Ranking {
  readonly machine: string
  /** In the order of the definition. Null for a candidate that was refused, or a tree's child already tried. */
  readonly scores: readonly (Candidate & { readonly score: number | null })[]
}

/** A member of a `via` chain that passed an event on. */
export interface Decliner {
  readonly entity: number
  /** -1 if it was gone. */
  readonly generation: number
  /** The paths of its deepest active states, in all its machines. */
  readonly states: readonly string[]
  /** Empty if it had no transition for the event at all. */
  readonly refused: readonly GuardCheck[]
}

/** A timer that went on with the time that it had left. */
export interface ResumedTimer {
  readonly state: string
  /** Its key in `after`. */
  readonly key: string
  readonly ticksLeft: number
}

interface Common {
  /** Rises with each entry of a world. A rollback takes it back too. */
  readonly id: number
  readonly tick: number
  /** 0 for a published event that has yet to reach anybody. */
  readonly entity: number
  /** Tells apart the entities that have had this id. It is -1 for one that was already gone. */
  readonly generation: number
  /** The message's event; without one, `always`, `start`, or empty. */
  readonly event: string
  readonly message: TraceMessage | null
  /** The guard that let it happen; null if it had none. */
  readonly passed: GuardCheck | null
  readonly refused: readonly GuardCheck[]
  readonly draws: readonly Draw[]
  readonly rankings: readonly Ranking[]
  /** Those before this entity in the event's `via` chain, the first receiver first. */
  readonly declined: readonly Decliner[]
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
  /** The entity's context as the transition began, but for lists and objects; null if the machine has none. */
  readonly context: Readonly<Record<string, number | boolean | string>> | null
  readonly resumed: readonly ResumedTimer[]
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

/** An event that no transition took, that was withdrawn or that was dropped. */
export interface MailEntry extends Common {
  readonly kind: 'unhandled' | 'cancelled' | 'dead'
  readonly message: TraceMessage
}

/** An event that fell due for all who listen. */
export interface PublishedEntry extends Common {
  readonly kind: 'published'
  readonly message: TraceMessage
  /** Whether any machine, tree or subscriber took it, or a state deferred it. */
  readonly taken: boolean
}

/** An event that a state put off. */
export interface DeferredEntry extends Common {
  readonly kind: 'deferred'
  readonly message: TraceMessage
  readonly machine: string
  readonly state: string
}

/** `setTimeScale` changed the rate of an entity's time. */
export interface TimeScaleEntry extends Common {
  readonly kind: 'timeScale'
  readonly message: null
  readonly from: number
  readonly to: number
}

/** One thing that happened. */
export type TraceEntry =
  TransitionEntry | NodeEntry | MailEntry | PublishedEntry | DeferredEntry | TimeScaleEntry

/** The generation of an entity that was already removed. */
export const GONE = -1
export const NOTHING: readonly never[] = Object.freeze([])
