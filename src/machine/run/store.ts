import type { MachineState } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { IdSet } from '../../collections/id-set.ts'
import { IdTable, NONE, STALE } from '../../collections/id-table.ts'
import type { Channel } from '../../events/channel.ts'
import { ticksIn } from '../../world/time.ts'
import { type Chart, NO_HANDLERS, type Op, ROOT, type State } from '../compile/chart.ts'
import { pollOf } from '../compile/polls.ts'
import type { Machine } from '../types.ts'
import { Context } from './context.ts'
import type { StateColumn } from './state-column.ts'

/** One machine in one world: the way to its entities' rows, and the lists that follow from them. */
export class Store {
  readonly machine: Machine
  readonly chart: Chart
  /** Its number in the world, from 1. Rows name their machine by it, and it never decides an order. */
  readonly slot: number
  // Copied from the chart, to save a load in every transition.
  readonly states: readonly State[]
  readonly hasRegions: boolean
  readonly hasAlways: boolean
  readonly finishedCell: number
  readonly pollsByState: Chart['pollsByState']

  /** Every entity that has a row. */
  readonly members = new IdSet()
  /** By state index, the unfinished entities in that state. Only the states that something lists have one. */
  readonly sets: (IdSet | null)[]
  /** Those of `chart.updating`, in that order. */
  readonly updatingSets: readonly IdSet[]
  /** Like `sets`, for the finished ones, which can only be read. */
  private readonly finishedSets: (IdSet | null)[]
  /** Room for the part of one of them that an `updateAll` is given. */
  turns = new Int32Array(0)
  /** The place in `chart.polls` of each entity that has an `always` to ask. */
  readonly polled = new IdTable((eid) => this.pollOf(eid))
  /** Whether it has any of those sets or polls to keep up. */
  hasLists: boolean
  /** Entities that got the machine through bitecs, and have yet to start it. */
  readonly waiting = new Set<number>()
  /** By timer index, and by state index for the rest. Made on first use. */
  readonly timerChannels: (Channel | undefined)[] = []
  readonly doneChannels: (Channel | undefined)[] = []
  readonly failureChannels: (Channel | undefined)[] = []
  readonly goToChannels: (Channel | undefined)[] = []
  readonly state: MachineState
  readonly context: Context | null
  /** By state index: the period in ticks, where `every` is a number. */
  readonly periods: readonly number[]
  /** The host's arrays that follow the active state. */
  readonly columns: StateColumn[] = []
  /** Whether a step has more to do at its end, for those, for deferred events or for final states. */
  isWatched: boolean

  constructor(sim: Simulation, machine: Machine, chart: Chart, state: MachineState, slot: number) {
    this.machine = machine
    this.chart = chart
    this.state = state
    this.slot = slot
    this.states = chart.states
    this.hasRegions = chart.lanes > 1
    this.hasAlways = chart.always !== NO_HANDLERS
    this.hasLists = this.hasAlways
    this.finishedCell = chart.finishedCell
    this.pollsByState = chart.pollsByState
    this.context = chart.contextCell < 0 ? null : new Context(sim, state, chart, slot)
    this.periods = chart.states.map(({ every }) =>
      typeof every === 'number' ? Math.max(ticksIn(sim, every), 1) : 1,
    )
    this.isWatched = chart.deferredCell >= 0 || chart.states.some(({ kind }) => kind === 'final')
    this.sets = Array.from(chart.states, () => null)
    this.finishedSets = Array.from(chart.states, () => null)
    this.updatingSets = chart.updating.map((updating) => this.setOf(updating))
  }

  /** The world's rows. It may be replaced, so read it again after any hook. */
  get cells(): Int32Array {
    return this.state.cells
  }

  /** 0 if the entity does not have the machine. */
  rowOf(eid: number): number {
    return this.state.rowOf(eid, this.slot)
  }

  /** True from the start of its first entry to the end of its last exit, and while finished. */
  has(eid: number): boolean {
    return this.rowOf(eid) !== 0
  }

  /** The entity must have the machine. */
  isFinished(eid: number): boolean {
    return this.isFinishedRow(this.rowOf(eid))
  }

  isFinishedRow(row: number): boolean {
    return this.finishedCell >= 0 && this.state.cells[row + this.finishedCell] !== 0
  }

  isActive(eid: number, state: State): boolean {
    const row = this.rowOf(eid)
    if (row === 0) return false
    const deepest = this.state.cells[row + state.lane]
    return deepest >= state.index && deepest <= state.last
  }

  /** The tick on which the entity entered a state that it is in, modulo 2³². */
  enteredAt(eid: number, state: State): number {
    return this.cells[this.rowOf(eid) + state.sinceCell] >>> 0
  }

  /** The entity's active states, in document order. */
  activeStates(eid: number): State[] {
    const active: State[] = []
    const row = this.rowOf(eid)
    for (let lane = 0; row !== 0 && lane < this.chart.lanes; lane++) {
      for (let index = this.cells[row + lane]; index >= ROOT; index = this.states[index].above) {
        active.push(this.states[index])
      }
    }
    return active.sort((a, b) => a.index - b.index)
  }

  /** The unfinished entities in that state or, with `finished`, the others. From now on the set is kept up. */
  setOf(state: State, finished = false): IdSet {
    const sets = finished ? this.finishedSets : this.sets
    this.hasLists = true
    sets[state.index] ??= this.findAll(state, finished)
    return sets[state.index] as IdSet
  }

  /** Puts an entity whose row was written from outside, or has just finished, into the lists of its states. */
  enlist(eid: number, row: number): void {
    this.forEachSet(eid, row, true)
    this.writeColumns(eid, row)
  }

  /** Takes an entity out of the lists of its states, before its row is changed in one of those ways. */
  delist(eid: number, row: number): void {
    this.forEachSet(eid, row, false)
  }

  moveBetweenLists(eid: number, { leaves, enters, changesPoll }: Op): void {
    const left = this.sets[leaves]
    const entered = this.sets[enters]
    if (left !== null) left.delete(eid)
    if (entered !== null) entered.add(eid)
    if (changesPoll === true) this.polled.touch(eid)
  }

  /** `row` is 0 for an entity that has lost the machine. */
  writeColumns(eid: number, row: number): void {
    for (let i = 0; i < this.columns.length; i++) this.columns[i].write(eid, this.cells, row)
  }

  addColumns(columns: readonly StateColumn[]): void {
    if (columns.length === 0) return
    for (const column of columns) column.follow(this.chart)
    this.columns.push(...columns)
    this.isWatched = true
    for (const eid of this.members.toArray()) this.writeColumns(eid, this.rowOf(eid))
  }

  /** For when every row of the world has been dropped. */
  clearLists(): void {
    this.members.clear()
    this.polled.clear()
    this.context?.columns.clear()
    for (let i = ROOT; i < this.sets.length; i++) {
      this.sets[i]?.clear()
      this.finishedSets[i]?.clear()
    }
  }

  private forEachSet(eid: number, row: number, adds: boolean): void {
    const { cells, states } = this
    const sets = this.isFinishedRow(row) ? this.finishedSets : this.sets
    for (let lane = 0; lane < this.chart.lanes; lane++) {
      for (let index = cells[row + lane]; index >= ROOT; index = states[index].above) {
        if (adds) sets[index]?.add(eid)
        else sets[index]?.delete(eid)
      }
    }
    if (this.hasAlways) this.polled.touch(eid)
  }

  private findAll(state: State, finished: boolean): IdSet {
    const set = new IdSet()
    for (const eid of this.members.toArray()) {
      if (this.isActive(eid, state) && this.isFinished(eid) === finished) set.add(eid)
    }
    return set
  }

  private pollOf(eid: number): number {
    const row = this.rowOf(eid)
    const poll = row === 0 || this.isFinishedRow(row) ? null : pollOf(this.chart, this.cells, row)
    return poll === null ? NONE : (poll?.place ?? STALE)
  }
}
