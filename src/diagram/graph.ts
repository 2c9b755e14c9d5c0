// A machine as plain data to draw. It need not be a valid machine, so a file with mistakes has a diagram too.
import type { StateKind } from '../machine/compile/chart.ts'

/** What sets a transition off. `key` is the event of `on` or the delay of `after`, and otherwise empty. */
export interface Trigger {
  readonly kind: 'on' | 'after' | 'always' | 'onDone' | 'onFailure'
  readonly key: string
}

/** What is written about one transition. A hook is given by its text, which is empty for a nameless function. */
export interface Caption {
  readonly trigger: Trigger
  /** The length of a timer, if that is fixed. */
  readonly ms?: number
  readonly guard?: string
  readonly weight?: number | string
  /** Its part of the summed weights, from 0 to 1, if they are all fixed. */
  readonly share?: number
  readonly score?: number | string
  readonly actions?: readonly string[]
}

export interface GraphTransition extends Caption {
  /** Paths. One that names no state is ignored. */
  readonly targets: readonly string[]
  readonly toPrevious: boolean
}

export interface GraphState {
  /** For the root, the machine's id. */
  readonly key: string
  /** Dotted, and empty for the root. */
  readonly path: string
  readonly kind: StateKind
  /** Whether it is its parent's initial state. */
  readonly initial: boolean
  /** Of a history state: whether it recalls descendants, and the paths that it leads to with nothing to recall. */
  readonly deep?: boolean
  readonly fallback?: readonly string[]
  /** Lines of text under its name. */
  readonly notes: readonly string[]
  readonly children: readonly GraphState[]
  readonly transitions: readonly GraphTransition[]
}
