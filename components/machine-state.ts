import { grown } from '../src/collections/columns.ts'
import { DeferredEvents } from './deferred-events.ts'

/** Two cells come before each row: the slot of its machine, and the entity's next row or 0. */
export const SLOT = -1
export const NEXT_ROW = -2
const HEADER = 2

/**
 * The state of every machine that an entity runs: one row of 32-bit cells for each, packed into one array, so that
 * memory follows the machines that run. src/machine/compile/layout.ts says what is in a row. A row is named by the
 * place of its first cell, which is never 0 and does not change while the machine runs.
 */
export class MachineState {
  /** It is replaced as it grows, so read it again after any hook. */
  cells = new Int32Array(0)
  readonly deferred = new DeferredEvents()
  /** By entity: where the context is that it was last given, or 0. It spares a hook the row. */
  contextHints = new Int32Array(0)
  /** What `preload` has read goes here, only so that the reads are not optimised away. */
  preloaded = 0
  /** By entity: the first of its rows, which are linked in order of their machines' ids. */
  private firstRows = new Int32Array(0)
  private end = 0
  /** By length: the first of the free rows, which are linked too. */
  private readonly freeRows = new Map<number, number>()

  firstRowOf(eid: number): number {
    const { firstRows } = this
    return eid >= 0 && eid < firstRows.length ? firstRows[eid] : 0
  }

  /**
   * Reads the generations and first rows of the entities at every `step`th place, and changes nothing. Events for scattered entities
   * would each wait for memory in turn; in a loop this short, the processor fetches all of their rows at once.
   */
  preload(eids: Int32Array, start: number, end: number, step: number, generations: Uint32Array): void {
    const { firstRows, cells } = this
    const known = Math.min(firstRows.length, generations.length)
    let sum = 0
    for (let at = start; at < end; at += step) {
      const eid = eids[at]
      if (eid >>> 0 < known) sum ^= cells[firstRows[eid]] ^ generations[eid]
    }
    this.preloaded = sum & 1
  }

  /** The entity's row for the machine in that slot, or 0. */
  rowOf(eid: number, slot: number): number {
    const { cells } = this
    let row = this.firstRowOf(eid)
    while (row !== 0 && cells[row + SLOT] !== slot) row = cells[row + NEXT_ROW]
    return row
  }

  /** Gives the entity a row of zeros, after its row `previous` or, for 0, first. */
  add(eid: number, slot: number, length: number, previous: number): number {
    let row = this.freeRows.size === 0 ? 0 : (this.freeRows.get(length) ?? 0)
    if (row !== 0) this.freeRows.set(length, this.cells[row + NEXT_ROW])
    else {
      row = this.end + HEADER
      this.end = row + length
      if (this.end > this.cells.length) this.cells = grown(this.cells, this.end)
    }
    if (eid >= this.firstRows.length) this.firstRows = grown(this.firstRows, eid + 1)
    const { cells } = this
    cells[row + SLOT] = slot
    cells[row + NEXT_ROW] = previous === 0 ? this.firstRows[eid] : cells[previous + NEXT_ROW]
    this.link(eid, previous, row)
    return row
  }

  remove(eid: number, row: number, length: number): void {
    const { cells } = this
    let previous = 0
    for (let each = this.firstRows[eid]; each !== row; each = cells[each + NEXT_ROW]) previous = each
    this.link(eid, previous, cells[row + NEXT_ROW])
    for (let cell = row + SLOT; cell < row + length; cell++) cells[cell] = 0
    cells[row + NEXT_ROW] = this.freeRows.get(length) ?? 0
    this.freeRows.set(length, row)
  }

  /** Drops every row, and keeps the memory. */
  clear(): void {
    this.cells.fill(0, 0, this.end)
    this.firstRows.fill(0)
    this.contextHints.fill(0)
    if (this.freeRows.size > 0) this.freeRows.clear()
    this.end = 0
  }

  private link(eid: number, previous: number, row: number): void {
    if (previous === 0) this.firstRows[eid] = row
    else this.cells[previous + NEXT_ROW] = row
  }
}
