import { grown } from '../../collections/columns.ts'
import type { State, Transition } from '../compile/chart.ts'
import { Planner } from '../compile/plan.ts'
import type { Store } from './store.ts'

/** The entity is in mid-transition: events for it wait in the frame. */
export const TRANSITION = 0
/** An `update` runs: the entity's raised events wait. */
export const UPDATE = 1
/** An `updateAll` runs: the raised events of all its entities wait. */
export const BATCH = 2

/** The step count of a frame in which, or below which, a limit was passed. It takes no more steps. */
export const OVERRUN = 1_000_000

/** How many queue entries are read ahead, and then delivered in one frame. It is a whole number of chunks. */
export const STRETCH = 64

/** A waiting event is four words: its channel's index, the entity, its generation, and the payload. */
export const WAITING_WORDS = 4

/** One level of the engine's call stack. Frames are used again, so a transition allocates nothing. */
export class Frame {
  kind = TRANSITION
  /** Becomes 0 if the entity is removed. */
  eid = 0
  /** The chart serial of the machine being worked on. */
  serial = -1
  /** Set when that machine is taken from the entity, so that none of its hooks runs on. */
  abandoned = false
  /** Eventless and raised steps so far, and a description of the last few once they near the limit. */
  steps = 0
  readonly trail: string[] = []

  waiting = new Int32Array(0)
  waitingAt = 0
  waitingEnd = 0

  /** The index of the state whose exit actions are running (else 0), and which of them is next. */
  exiting = 0
  exitAt = 0
  /** Machines started since this event's delivery began. They do not get it. */
  readonly newcomers: Store[] = []

  /** The transitions of one step, the scope of each, and where each one's entries end in the planner's list. */
  readonly chosen: Transition[] = []
  readonly scopes: (State | null)[] = []
  readonly planEnds: number[] = []
  chosenCount = 0
  /** Which of them is running its exits, actions or entries. The trace reads it. */
  turn = 0
  readonly planner = new Planner()
  /** Whether the step under way has entered a state that finishes the machine. */
  finishing = false
  /** Whether the states being entered are those of a return to `$previous`. */
  returning = false
  /** The parallel states that this step has found to be done. */
  readonly completed: State[] = []
  weights = new Float64Array(0)
  lanesBefore = new Int32Array(0)

  hold(channel: number, eid: number, generation: number, payload: number): void {
    const at = this.waitingEnd
    if (at === this.waiting.length) this.waiting = grown(this.waiting, 2 * at + WAITING_WORDS)
    const waiting = this.waiting
    waiting[at] = channel
    waiting[at + 1] = eid
    waiting[at + 2] = generation
    waiting[at + 3] = payload
    this.waitingEnd = at + WAITING_WORDS
  }
}
