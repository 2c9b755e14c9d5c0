import type { World } from 'bitecs'
import type { EventDefinition, EventOf } from '../events/define.ts'
import type { Annotated, AnyContext, GuardReference, HookOf, Reference, Typed } from '../machine/types.ts'

/** A node's state in the current pass through its tree. One that the pass has not reached is idle. */
export type TreeStatus = 'idle' | 'running' | 'success' | 'failure' | 'aborted'

/** In a state, `event.context` is that of the state's machine. Annotate the event to give its fields types. */
type Hook<W, Result> =
  HookOf<W, EventOf, AnyContext, Result> | Annotated<W, EventOf & { readonly context: never }, Result>
type Action<W> = Reference<Hook<W, void>>
type Guard<W> = GuardReference<Hook<W, boolean>>
/** Milliseconds, a weight or a score: a number, a function, or a name in `delays`, `weights` or `scores`. */
type Amount<W> = number | string | Hook<W, number>

// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit
type Result = 'success' | 'failure' | 'running' | boolean | void

/** Runs once a tick until it ends. Returning nothing or true is success, and false is failure. */
export type TreeAction<W = World> = {
  call(world: W, eid: number, event: EventOf, params: unknown): Result
}['call']

type Children<W> = readonly TreeNode<W>[]
type Times = number | 'forever'

/** One node of a tree. The first key of each form says what it is. */
export type TreeNode<W = World> = {
  /** Its part of a path. Saves find progress by path, so a name lets the node move among its siblings. */
  readonly name?: string
  readonly description?: string
  /** Of a child of `choose`, `randomSequence` or `randomSelector`: its share of the draw. */
  readonly weight?: Amount<W>
  /** Of a child of `scoreSelector`: the highest is tried first. */
  readonly score?: Amount<W>
} & (
  | {
      readonly sequence: Children<W>
      /** After an abort, it starts again at the child that it had reached. */
      readonly resume?: boolean
    }
  | { readonly selector: Children<W> }
  | { readonly reactiveSequence: Children<W> }
  | { readonly reactiveSelector: Children<W> }
  | { readonly randomSequence: Children<W> }
  | { readonly randomSelector: Children<W> }
  | { readonly scoreSelector: Children<W> }
  | { readonly parallel: Children<W>; readonly need?: number }
  | { readonly choose: Children<W> }
  | { readonly condition: Guard<W> }
  | {
      readonly action: Reference<Hook<W, Result>>
      readonly start?: Action<W>
      readonly abort?: Action<W>
    }
  | { readonly wait: Amount<W> }
  | {
      readonly waitFor: EventDefinition | string
      readonly when?: Guard<W>
      readonly receive?: Action<W>
    }
  | { readonly invert: TreeNode<W> }
  | { readonly alwaysSucceed: TreeNode<W> }
  | { readonly alwaysFail: TreeNode<W> }
  | { readonly repeat: Times; readonly child: TreeNode<W> }
  | { readonly retry: Times; readonly child: TreeNode<W> }
  | { readonly timeout: Amount<W>; readonly child: TreeNode<W> }
  | { readonly cooldown: Amount<W>; readonly child: TreeNode<W> }
  | { readonly guard: Guard<W>; readonly child: TreeNode<W> }
  | { readonly until: Guard<W>; readonly child: TreeNode<W> }
  | {
      readonly subtree: Tree | string
      /** Given to each of its hooks that has no params of its own. */
      readonly params?: unknown
    }
)

/** A tree as code and files give it. Its `id` is unique among a world's trees, and orders them. */
export interface TreeConfig<W = World> {
  readonly id: string
  readonly root: TreeNode<W>
  /** Whether a tree that runs alone starts again on the tick after it ends. True by default. */
  readonly loop?: boolean
  /** Branches that `{ subtree: name }` stands for. */
  readonly subtrees?: { readonly [name: string]: TreeNode<W> }
  readonly description?: string
  readonly meta?: unknown
  readonly version?: string | number
}

/** What the names in a tree's config refer to. */
export interface TreeImplementations<W = World> {
  readonly actions?: { readonly [name: string]: Hook<W, Result> }
  /** For `condition`, `guard`, `until` and `when`. */
  readonly guards?: { readonly [name: string]: Hook<W, boolean> }
  /** Milliseconds. A function is called each time that the count begins. */
  readonly delays?: { readonly [name: string]: Exclude<Amount<W>, string> }
  readonly weights?: { readonly [name: string]: Exclude<Amount<W>, string> }
  readonly scores?: { readonly [name: string]: Exclude<Amount<W>, string> }
  /** Once listed, waiting for any other event is a mistake. */
  readonly events?: readonly EventDefinition[]
  readonly trees?: { readonly [name: string]: Tree }
}

export type NodeKind =
  | 'sequence'
  | 'selector'
  | 'reactiveSequence'
  | 'reactiveSelector'
  | 'randomSequence'
  | 'randomSelector'
  | 'scoreSelector'
  | 'parallel'
  | 'choose'
  | 'condition'
  | 'action'
  | 'wait'
  | 'waitFor'
  | 'invert'
  | 'alwaysSucceed'
  | 'alwaysFail'
  | 'repeat'
  | 'retry'
  | 'timeout'
  | 'cooldown'
  | 'guard'
  | 'until'
  | 'subtree'

/** A compiled behaviour tree, for any number of worlds. It is also a bitecs component. */
export interface Tree<W = World> extends Typed<unknown, W> {
  readonly id: string
  /** The definition as it was given. */
  readonly config: TreeConfig
  /** Every node in document order, with subtrees written out. The first is the root, whose path is ''. */
  readonly nodes: readonly {
    readonly path: string
    readonly kind: NodeKind
    /** A few words for a diagram. */
    readonly label: string
    /** An index in this list; -1 for the root. */
    readonly parent: number
  }[]
  /** The events that it lists, raises or waits for by definition. */
  readonly events: readonly EventDefinition[]
}
