import type { World } from 'bitecs'
import type { Clocks } from '../../../components/clocks.ts'
import { type MachineState, NEXT_ROW } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { grown } from '../../collections/columns.ts'
import { busOf, type EventBus } from '../../events/bus.ts'
import { clocksOf } from '../../world/time-scale.ts'
import type { Plan, Poll, Program, State, Transition } from '../compile/chart.ts'

/** The entity is in mid-transition: events for it wait in the frame. */
export const TRANSITION = 0
/** An `update` runs: the entity's raised events wait. */
export const UPDATE = 1
/** An `updateAll` runs: the raised events of all its entities wait. */
export const BATCH = 2

/** A waiting event is four words: its channel's index, the entity, its generation, and the payload. */
export const WAITING_WORDS = 4

/** One level of the engine's call stack: the work in hand on one entity. Frames are used again. */
export class Frame {
  readonly sim: Simulation
  readonly world: World
  readonly bus: EventBus
  readonly state: MachineState
  readonly clocks: Clocks

  kind = TRANSITION
  /** Becomes 0 if the entity is removed. */
  eid = 0
  /** The slot of the machine being worked on, or 0; and in a transition, the entity's row for it. */
  slot = 0
  row = 0
  /** Set when that machine is taken from the entity, so that none of its hooks runs on. */
  abandoned = false
  /** The rows that the event in hand has yet to reach. One that is dropped meanwhile becomes 0. */
  laterRows = new Int32Array(0)

  waiting = new Int32Array(0)
  waitingAt = 0
  waitingEnd = 0
  /** The payload of the event last deferred, and whether a recall of the deferred ones is among those waiting. */
  deferredPayload = 0
  isRecallPending = false
  /** How many more recalls are of events that waited from before, and so are no cycle; -1 before the first. */
  freeRecalls = -1
  /** Eventless and raised steps so far, and a description of the last few once they near the limit. */
  steps = 0
  readonly trail: string[] = []

  /** The transitions that the regions have chosen, and then the plans of those that are taken. */
  readonly chosen: Transition[] = []
  chosenCount = 0
  readonly plans: Plan[] = []
  readonly programs: Program[] = []
  /** Whether `always` is being chosen for the tick's poll, and not after an event or a step. */
  isPolling = false
  /** Where the poll has got to: the guards before this candidate said no, and its own yes if `pollPassed`. */
  polledTo: Transition | null = null
  pollPassed = false
  /** The weights or scores of one list of candidates. */
  amounts = new Float64Array(0)
  lanesBefore = new Int32Array(0)

  /** Which plan of the step is running its exits, actions or entries. The trace reads it. */
  turn = 0
  /** The index of the state whose exit actions are running (else 0), and which of them is next. */
  exiting = 0
  exitAt = 0
  /** The parallel states that this step has found to be done. */
  readonly completed: State[] = []
  completedCount = 0
  /** Whether the step has entered a state that finishes the machine. */
  finishing = false

  /** By slot: the view of that machine's context for the entity in hand. */
  readonly contexts: object[] = []

  constructor(sim: Simulation, state: MachineState) {
    this.sim = sim
    this.world = sim.world
    this.bus = busOf(sim)
    this.state = state
    this.clocks = clocksOf(sim)
  }

  /** What `event.context` is: that of the machine and entity in hand. */
  get context(): object {
    return this.contexts[this.slot]
  }

  /** Turns to one of the entity's machines. */
  turnTo(slot: number, row: number): void {
    this.slot = slot
    this.row = row
    this.abandoned = false
  }

  /** Returns whether there is still a machine to go on with. */
  stopPollAt({ candidate, guard }: Poll): boolean {
    if (this.abandoned) return false
    this.polledTo = candidate
    this.pollPassed = guard !== null
    return true
  }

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

  /** Fills `laterRows` with the rows after this one, so that a machine added meanwhile is left out. Returns how many. */
  noteRowsAfter(row: number): number {
    const { cells } = this.state
    let count = 0
    for (let next = cells[row + NEXT_ROW]; next !== 0; next = cells[next + NEXT_ROW]) {
      if (count === this.laterRows.length) this.laterRows = grown(this.laterRows, count + 1, 4)
      this.laterRows[count++] = next
    }
    return count
  }
}
