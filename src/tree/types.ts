import type { World } from 'bitecs'
import type { EventDefinition, EventOf } from '../events/define.ts'
import type { Action, Guard } from '../machine/types.ts'

/** A node's state in the current pass through its tree. One that the pass has not reached is idle. */
export type TreeStatus = 'idle' | 'running' | 'success' | 'failure' | 'aborted'

type Narrowable<Arguments extends unknown[], Result> = { call(...args: Arguments): Result }['call']
type Reference<Hook> = Hook | string | { readonly type: string; readonly params?: unknown }
/** Milliseconds or a weight: a number, a function, or a name in `delays` or `weights`. */
type Amount<W> = number | string | Narrowable<[W, eid: number, EventOf], number>

/** Runs once a tick until it ends. Returning nothing or true is success, and false is failure. */
export type TreeAction<W = World> = Narrowable<
  [W, eid: number, EventOf, params: unknown],
  // biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit
  'success' | 'failure' | 'running' | boolean | void
>

type Children<W> = readonly TreeNode<W>[]
type Times = number | 'forever'

/** One node of a tree. The first key of each form says what it is. */
export type TreeNode<W = World> = {
  /** Its part of a path. Saves find progress by path, so a name lets the node move among its siblings. */
  readonly name?: string
  readonly description?: string
  /** Of a child of `choose`: its share of the draw. */
  readonly weight?: Amount<W>
} & (
  | { readonly sequence: Children<W> }
  | { readonly selector: Children<W> }
  | { readonly reactiveSequence: Children<W> }
  | { readonly reactiveSelector: Children<W> }
  | { readonly parallel: Children<W>; readonly need?: number }
  | { readonly choose: Children<W> }
  | { readonly condition: Reference<Guard<W>> }
  | {
      readonly action: Reference<TreeAction<W>>
      readonly start?: Reference<Action<W>>
      readonly abort?: Reference<Action<W>>
    }
  | { readonly wait: Amount<W> }
  | {
      readonly waitFor: EventDefinition | string
      readonly when?: Reference<Guard<W>>
      readonly receive?: Reference<Action<W>>
    }
  | { readonly invert: TreeNode<W> }
  | { readonly repeat: Times; readonly child: TreeNode<W> }
  | { readonly retry: Times; readonly child: TreeNode<W> }
  | { readonly timeout: Amount<W>; readonly child: TreeNode<W> }
  | { readonly cooldown: Amount<W>; readonly child: TreeNode<W> }
  | { readonly guard: Reference<Guard<W>>; readonly child: TreeNode<W> }
  | { readonly subtree: Tree | string }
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
  readonly actions?: { readonly [name: string]: TreeAction<W> }
  /** For `condition`, `guard` and `when`. */
  readonly guards?: { readonly [name: string]: Guard<W> }
  /** Milliseconds. A function is called each time that the count begins. */
  readonly delays?: { readonly [name: string]: Exclude<Amount<W>, string> }
  readonly weights?: { readonly [name: string]: Exclude<Amount<W>, string> }
  /** Once listed, waiting for any other event is a mistake. */
  readonly events?: readonly EventDefinition[]
  readonly trees?: { readonly [name: string]: Tree }
}

export type NodeKind =
  | 'sequence'
  | 'selector'
  | 'reactiveSequence'
  | 'reactiveSelector'
  | 'parallel'
  | 'choose'
  | 'condition'
  | 'action'
  | 'wait'
  | 'waitFor'
  | 'invert'
  | 'repeat'
  | 'retry'
  | 'timeout'
  | 'cooldown'
  | 'guard'
  | 'subtree'

/** A compiled behaviour tree, for any number of worlds. It is also a bitecs component. */
export interface Tree {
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
