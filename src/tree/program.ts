// A tree after compiling. It is shared by every world, and holds nothing about any of them.
import type { EventDefinition } from '../events/define.ts'
import type { Hook } from '../machine/compile/chart.ts'
import { BitstateError, shown } from '../world/error.ts'
import type { NodeKind, Tree, TreeStatus } from './types.ts'

/** A mark is one node's status for one entity, as an index in STATUSES. Saves hold these numbers. */
export const IDLE = 0
export const RUNNING = 1
export const SUCCESS = 2
export const FAILURE = 3
export const ABORTED = 4
export const STATUSES: readonly TreeStatus[] = ['idle', 'running', 'success', 'failure', 'aborted']

/** The cell of a waitFor whose event has come. */
export const HEARD = 1

export class Node {
  readonly kind: NodeKind
  /** Its place in document order. Its descendants are the nodes after it and before `end`. */
  readonly index: number
  end = 0
  readonly parent: Node | null
  readonly depth: number
  readonly children: Node[] = []
  /** The nearest `guard` or `until` above it. */
  readonly guard: Node | null
  path = ''
  label = ''

  /** The action, the condition, or the `when` of a waitFor. */
  hook: Hook | null = null
  /** The `start` of an action, or the `receive` of a waitFor. */
  start: Hook | null = null
  abort: Hook | null = null
  /** Milliseconds, of a wait, timeout or cooldown. */
  delay: number | Hook = 0
  /** Its weight or score among its siblings. */
  amount: number | Hook = 1
  /** The successes that a parallel needs, or the rounds of a repeat or retry. */
  count = 0
  event = ''
  /**
   * Its place among a row's cells, or -1 if its mark is all that it needs. By kind, the cell holds the entity's own
   * time at which a wait, timeout or cooldown ends, the rounds that a repeat or retry has done, HEARD, or the index of
   * the child that a sequence resumes at.
   */
  cell = -1
  /** Whether its cell means something while it is not running, and so outlives the run. */
  lasts = false

  constructor(kind: NodeKind, index: number, parent: Node | null) {
    this.kind = kind
    this.index = index
    this.parent = parent
    this.depth = parent === null ? 0 : parent.depth + 1
    this.guard = parent?.kind === 'guard' || parent?.kind === 'until' ? parent : (parent?.guard ?? null)
  }
}

let programs = 0

export class Program {
  readonly id: string
  /** A world finds its store for the program by this number. It never decides an order. */
  readonly serial = programs++
  /** What its names were resolved with, for when it is a subtree of another. */
  readonly implementations: Record<string, unknown>
  readonly nodes: Node[] = []
  readonly byPath = new Map<string, Node>()
  readonly events = new Map<string, EventDefinition>()
  /** The waitFor nodes of each event, in document order. */
  readonly waiting = new Map<string, Node[]>()
  /** The nodes whose cells outlive the run. */
  readonly lasting: Node[] = []
  /** Cells in a row. */
  cells = 0
  loops = true

  constructor(id: string, implementations: Record<string, unknown>) {
    this.id = id
    this.implementations = implementations
  }
}

export const PROGRAM = Symbol('program')
type Compiled = { readonly [PROGRAM]?: Program }

export const isTree = (value: unknown): value is Tree =>
  (value as Compiled | undefined)?.[PROGRAM] !== undefined

export function programOf(tree: Tree, call: string): Program {
  return (tree as Compiled | undefined)?.[PROGRAM] ?? notATree(tree, call)
}

function notATree(value: unknown, call: string): never {
  throw new BitstateError(`${call}: expected a tree made by defineTree, but got ${shown(value)}.`)
}
