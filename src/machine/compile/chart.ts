// A machine after compiling. It is shared by every world, and holds nothing about any of them.
import type { World } from 'bitecs'
import type { OpenEvent } from '../../events/channel.ts'
import type { EventDefinition } from '../../events/define.ts'
import type { Machine } from '../types.ts'
import type { Activity, Host } from './activity.ts'

/** A lane cell holds the deepest active state of the root or of one region, or one of these. */
export const ABSENT = 0
/** The root's lane while the machine runs but its root is not entered. */
export const BETWEEN = 1
export const ROOT = 2

export type StateKind = 'atomic' | 'compound' | 'parallel' | 'final' | 'history'

/** An action, update, guard, weight, score or delay. It is called with its `params`. */
export interface Hook {
  readonly run: (world: World, eid: number, event: OpenEvent, params: unknown) => unknown
  readonly params: unknown
  /** Empty for a nameless function. */
  readonly name: string
  /** The guards that an `and`, `or` or `not` combines. */
  readonly operands?: readonly Hook[]
}

/** One field of a machine's `context`. */
export interface ContextField {
  readonly name: string
  /** `json` is for null, arrays and objects, which each entity gets a copy of. */
  readonly kind: 'number' | 'boolean' | 'string' | 'entity' | 'json'
  /** 0 for an entity. */
  readonly initial: unknown
}

export interface Timer {
  /** Its key in `after`. */
  readonly key: string
  readonly event: string
  readonly delay: number | Hook
  /** Its number in the chart. */
  readonly index: number
  /** The row cell with its record in the queue, or 0 there while it is not running, or -1 while it is frozen. */
  cell: number
  /** In a state that resumes, the first of two cells with the time that it had left (see timers.ts); else -1. */
  leftCell: number
}

export class State {
  /** Document order from ROOT, so a state's descendants are `index + 1` to `last`. */
  readonly index: number
  last: number
  readonly key: string
  /** Dotted keys from the root; empty for the root. */
  readonly path: string
  readonly parent: State | null
  readonly depth: number
  id = ''
  kind: StateKind = 'atomic'
  /** Whether its kind is `parallel`, which is quicker to test. */
  hasRegions = false
  /** Without history states. */
  readonly children: State[] = []
  readonly histories: State[] = []
  initial: State | null = null
  /** Of a history state: whether it recalls descendants, and where it leads with nothing to recall. */
  deep = false
  fallback: readonly State[] = []

  entry: readonly Hook[] = []
  exit: readonly Hook[] = []
  update: Hook | null = null
  updateAll: ((world: World, eids: Uint32Array, params: unknown) => void) | null = null
  /** Milliseconds between its updates and polls, if they are not on every tick. */
  every: number | Hook | null = null
  /** The event names and wildcards that wait while it is active. */
  defers: readonly string[] = []
  /** Whether its timers go on when history or `$previous` returns to it. */
  resumes = false
  components: readonly object[] = []
  /** What to give `addComponent` for each of those: the component, or its `set(…)` wrapper. */
  additions: readonly object[] = []
  /** As it was written. */
  config: Readonly<Record<string, unknown>> = {}
  /** The machine that it has in `use`, and the `params` in force here. */
  used: Machine | null = null
  params: unknown = undefined
  /** Whether it was written in a used machine. */
  borrowed = false
  /** Its behaviour tree, if it has one. */
  tree: { readonly definition: object; readonly activity: Activity; readonly host: Host } | null = null
  readonly timers: Timer[] = []
  /** By event name or wildcard. Timers and `onDone` are here too, under XState's names for their events. */
  readonly on = new Map<string, Transition[]>()
  always: Transition[] = []

  // Row cells; see layout.ts. -1 where the state has none.
  lane = 0
  /** The lanes of the regions below it are `firstLane` to `lastLane`. */
  firstLane = 0
  lastLane = -1
  sinceCell = -1
  historyCell = -1
  /** Which sibling `$previous` returns to. */
  previousCell = -1
  /** Its nested states as it left them, for a sibling's `$previous`. */
  returnCell = -1
  /** Its period in ticks, where `every` is a function. */
  everyCell = -1
  /** The value of its lane once it has exited. */
  above = ABSENT
  /** Of the root or a region: a stand-in parent, the scope of a transition that exits the state itself. */
  outside: State | null = null
  /** Whether it has a transition to `$previous`, and whether a child has. */
  returns = false
  childReturns = false
  /** Whether entering or leaving it changes which `always` transitions are asked. */
  changesPoll = false
  /** Made on first use; see program.ts. */
  ownExit: Op | null = null
  regionExits: Op | null = null

  constructor(index: number, key: string, parent: State | null) {
    this.index = this.last = index
    this.key = key
    this.parent = parent
    this.path = parent === null || parent.parent === null ? key : `${parent.path}.${key}`
    this.depth = parent === null ? 0 : parent.depth + 1
  }

  /** True for itself too. */
  contains(other: State): boolean {
    return other.index >= this.index && other.index <= this.last
  }
}

export class Transition {
  readonly source: State
  /** The key of `on` that it answers; empty for `always` and `goTo`. */
  readonly event: string
  targets: readonly State[] = []
  toPrevious = false
  reenter = false
  guard: Hook | null = null
  weight: number | Hook | null = null
  score: number | Hook | null = null
  /** Whether it was written in a used machine. */
  borrowed = false
  actions: readonly Hook[] = []
  /** Whether it only stands for its source deferring the event. */
  defers = false
  /** Of the start and of a `goTo`: the scope, in place of the one that XState's rule gives. */
  forcedScope: State | null = null
  /** Null if it depends on history or `$previous`. Then `decision` finds it, among `planCount` so far. */
  plan: Plan | null = null
  decision: Decision | undefined = undefined
  planCount = 0
  /** Of an `always`: it has arrived when all of these are active. Empty if that can never be. */
  arrival: readonly State[] = []
  /** Of an `always`: the polls that start with it, by their rest. */
  readonly polls = new Map<Poll | null, Poll>()

  constructor(source: State, event: string) {
    this.source = source
    this.event = event
  }
}

const NO_STATES: readonly State[] = []
const PAST_ALL_STATES = 0x3fffffff

/** What one transition does, given what the entity recalls. */
export class Plan {
  readonly transition: Transition
  /** Everything active below this state exits. Null if nothing does. */
  scope: State | null = null
  /** Copied from the scope, to save a load in each transition. */
  scopeLane = 0
  scopeIndex = PAST_ALL_STATES
  readonly actions: readonly Hook[]
  /** States that never exited, yet run their entry actions again and start any spent timers. */
  repeated = NO_STATES
  /** In document order. */
  readonly entries: readonly State[]
  /** The states that history or `$previous` returns to, and whether it is a return to `$previous`. */
  recalled = NO_STATES
  isReturn = false
  /** By the deepest state that it exits, counted from its scope. Made on first use. */
  readonly programs: (Program | undefined)[] = []

  constructor(transition: Transition, entries: readonly State[]) {
    this.transition = transition
    this.actions = transition.actions
    this.entries = entries
  }
}

/** One operation of a transition, linked to the next. program.ts has the kinds. */
export class Op {
  readonly kind: number
  next: Op | null = null
  /** A move writes `value` to that lane. For a hook, `value` is its place among the state's. */
  lane = 0
  value = 0
  /** The cell of a move's entry tick, or of a timer. */
  cell = 0
  /** The indexes of the states that a move leaves and enters, or 0. */
  leaves = 0
  enters = 0
  changesPoll = false
  /** Copied from the hook, to save a load in each call. */
  run: Hook['run'] | null = null
  params: unknown = undefined
  hook: Hook | null = null
  timer: Timer | null = null
  state: State

  constructor(kind: number, state: State) {
    this.kind = kind
    this.state = state
  }
}

/** A plan as operations: whole, and in the three parts that alternate with those of other regions. */
export interface Program {
  /** A list of just its plan. */
  readonly plans: readonly Plan[]
  readonly whole: Op | null
  readonly exits: Op | null
  readonly actions: Op | null
  readonly entries: Op | null
}

/** A node of the tree that finds a plan. It goes on by the value of a row's `cell`, or has -1 there and the plan. */
export interface Decision {
  cell: number
  readonly next: (Decision | undefined)[]
  plan: Plan | null
}

/** One `always` candidate to ask, linked to the next; see polls.ts. */
export interface Poll {
  /** In `chart.polls`. */
  readonly place: number
  readonly candidate: Transition
  /** Null if it takes more than a guard to tell whether the candidate is taken. */
  readonly guard: Hook['run'] | null
  readonly params: unknown
  /** Whether its state has `every`. */
  readonly isPeriodic: boolean
  readonly next: Poll | null
}

/** One list of candidates, linked to the list to ask if none of them is taken. The links stay in one lane. */
export interface Choice {
  readonly candidates: readonly Transition[]
  /** The first candidate, if it is taken whatever happens. */
  readonly certain: Transition | null
  readonly next: Choice | null
}

/** A chart's answer to one event, or to none. */
export interface Handlers {
  /** `choices[index - first]` is the first list to ask when that state is the deepest of its lane. */
  readonly first: number
  readonly choices: readonly (Choice | null)[]
  /** Like `choices`, where the state alone decides all that happens. */
  readonly programs: readonly (Program | null)[]
  /** The outermost states that have a candidate, or defer it. */
  readonly states: readonly State[]
  readonly deferring: readonly State[]
}

export const NO_HANDLERS: Handlers = { first: 0, choices: [], programs: [], states: [], deferring: [] }
let charts = 0

export class Chart {
  readonly id: string
  /** A world finds its store for the chart by this number. It never decides an order. */
  readonly serial = charts++
  /** By index. The two places before ROOT hold the root's stand-in parent. */
  readonly states: State[] = []
  readonly byPath = new Map<string, State>()
  readonly byId = new Map<string, State>()
  readonly timers: Timer[] = []
  /** The events that it lists or raises. */
  readonly events = new Map<string, EventDefinition>()
  /** The fields of its `context`, with those of the machines that it uses. */
  readonly context: ContextField[] = []
  /** The ids of the machines that it uses, at any depth. */
  readonly uses = new Set<string>()
  /** The machine that `provide` made it from. */
  origin: Machine | null = null
  /** The states that have each key in `on`, in document order. */
  readonly listening = new Map<string, State[]>()
  readonly handlers = new Map<string, Handlers>()
  always = NO_HANDLERS
  readonly polls: (Poll | null)[] = [null]
  /** The poll of an entity by the deepest state in its root's lane, found on first use. Null if regions have a say in it. */
  pollsByState: (Poll | null | undefined)[] | null = null
  /** The states with an update, in document order. */
  readonly updating: State[] = []
  /** The states with `defer`. */
  readonly deferring: State[] = []
  /** The states with a tree. */
  readonly hosting: State[] = []
  /** The states that list each component. */
  readonly tagged = new Map<object, State[]>()
  /** The transition that starts the machine, and those that `goTo` has needed. */
  start: Transition | null = null
  readonly forced = new Map<number, Transition>()

  lanes = 1
  /** Cells in a row, and where those of the timers start and end. A snapshot has the cells before them as they are. */
  stride = 0
  firstTimerCell = 0
  timersEnd = 0
  /** The entity's first deferred event, and its place in the context's columns; -1 in a machine without. */
  deferredCell = -1
  contextCell = -1
  /** 1 there once the machine has finished; -1 if it cannot. */
  finishedCell = -1
  /** Whether it has history or `$previous`. */
  remembers = false

  constructor(id: string) {
    this.id = id
  }

  get root(): State {
    return this.states[ROOT]
  }
}

export const failureEventOf = (state: State): string => `xstate.error.state.${state.id}`
export const doneEventOf = (state: State): string => `xstate.done.state.${state.id}`
