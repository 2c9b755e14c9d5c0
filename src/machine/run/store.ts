import type { Owners } from '../../../components/owners.ts'
import { Bitset } from '../../collections/bitset.ts'
import { grown } from '../../collections/columns.ts'
import type { Channel } from '../../events/channel.ts'
import { ABSENT, type Chart, NO_HANDLERS, ROOT, type State } from '../compile/chart.ts'
import type { Machine } from '../types.ts'

/** What one world keeps for one machine. */
export class Store {
  readonly machine: Machine
  readonly chart: Chart
  // Copied from the chart, to save a load in every transition.
  readonly states: readonly State[]
  readonly stride: number
  readonly hasRegions: boolean
  readonly hasAlways: boolean
  readonly finishedCell: number
  /** Its number in the world, from 1 in the order registered. */
  slot = 0
  /** A row for each id; see layout.ts. It may be replaced, so read it again after any hook. */
  rows = new Int32Array(0)
  /** The stores that have these rows, while they may be shared, and who has each row once they are. See shelf.ts. */
  shelf: Store[] | null = null
  owners: Owners | null = null
  /** By state index, the unfinished entities in that state. Only the states that something reads have one. */
  readonly sets: (Bitset | null)[]
  /** Entities that got the machine through bitecs, and start at the next system. */
  readonly waiting = new Bitset()
  /** By timer index, and by state index for the rest. Made on first use. */
  readonly timerChannels: (Channel | undefined)[] = []
  readonly doneChannels: (Channel | undefined)[] = []
  readonly failureChannels: (Channel | undefined)[] = []
  readonly goToChannels: (Channel | undefined)[] = []

  constructor(machine: Machine, chart: Chart) {
    this.machine = machine
    this.chart = chart
    this.states = chart.states
    this.stride = chart.stride
    this.hasRegions = chart.lanes > 1
    this.hasAlways = chart.always !== NO_HANDLERS
    this.finishedCell = chart.finishedCell
    this.sets = Array.from(chart.states, () => null)
    for (const state of [...chart.updating, ...chart.always.states]) this.setOf(state)
  }

  reserve(eid: number): void {
    const rows = grown(this.rows, (eid + 1) * this.stride)
    if (rows !== this.rows) for (const store of this.shelf ?? [this]) store.rows = rows
  }

  private owns(eid: number): boolean {
    return this.owners === null || this.owners.slotOf(eid) === this.slot
  }

  /** True from the start of its first entry to the end of its last exit, and while finished. */
  has(eid: number): boolean {
    const at = eid * this.stride
    return at < this.rows.length && this.rows[at] > ABSENT && this.owns(eid)
  }

  /** The entity must have the machine. */
  isFinished(eid: number): boolean {
    return this.finishedCell >= 0 && this.rows[eid * this.stride + this.finishedCell] !== 0
  }

  isActive(eid: number, state: State): boolean {
    const cell = eid * this.stride + state.lane
    if (!(cell < this.rows.length)) return false
    const deepest = this.rows[cell]
    return deepest >= state.index && deepest <= state.last && this.owns(eid)
  }

  /** The entity's active states, in document order. */
  activeStates(eid: number): State[] {
    const active: State[] = []
    for (let lane = 0; lane < this.chart.lanes && this.has(eid); lane++) {
      let index = this.rows[eid * this.stride + lane]
      for (; index >= ROOT; index = this.states[index].above) active.push(this.states[index])
    }
    return active.sort((a, b) => a.index - b.index)
  }

  setOf(state: State): Bitset {
    return this.sets[state.index] ?? this.fillSet(state)
  }

  private fillSet(state: State): Bitset {
    const set = new Bitset()
    for (let eid = 1; (eid + 1) * this.stride <= this.rows.length; eid++) {
      if (this.isActive(eid, state) && !this.isFinished(eid)) set.add(eid)
    }
    this.sets[state.index] = set
    return set
  }

  /** Takes an unfinished entity out of the sets of its active states. */
  leaveSets(eid: number): void {
    for (let lane = 0; lane < this.chart.lanes; lane++) {
      let index = this.rows[eid * this.stride + lane]
      for (; index >= ROOT; index = this.states[index].above) this.sets[index]?.delete(eid)
    }
  }
}

/** Makes the sets agree with rows that were written from outside. */
export function refillSets(store: Store): void {
  const { rows, stride, sets, states } = store
  const lanes = store.chart.lanes
  for (let i = ROOT; i < sets.length; i++) sets[i]?.clear()
  for (let eid = 1, at = stride; at + stride <= rows.length; eid++, at += stride) {
    if (!store.has(eid) || store.isFinished(eid)) continue
    for (let lane = 0; lane < lanes; lane++) {
      for (let index = rows[at + lane]; index >= ROOT; index = states[index].above) sets[index]?.add(eid)
    }
  }
}
