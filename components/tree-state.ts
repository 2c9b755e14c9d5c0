import { grown } from '../src/collections/columns.ts'
import { SparseColumn } from '../src/collections/sparse-column.ts'
import { Queue, TIMER } from './event-queue/queue.ts'

/** The words of a row's header: the entity's next row or 0, the slot of its tree, its owner, and its alarm. */
const NEXT_ROW = 0
const SLOT = 1
const OWNER = 2
const ALARM = 3
const HEADER_WORDS = 4

/** In place of an alarm's record: the entity has work on the next run of the system. */
const AWAKE = -1
/** An alarm is a record of a queue, with its row in place of a generation. Its channel only has to differ from 0. */
const ANY_CHANNEL = 1

/** The words in a row with this many cells and marks. It is even, so that the cells are aligned. */
export const rowLength = (cells: number, marks: number): number =>
  HEADER_WORDS + 2 * cells + 2 * Math.ceil(marks / 8)

/** Where a row's cells and marks begin. */
export const firstCell = (row: number): number => (row + HEADER_WORDS) >> 1
export const firstMark = (row: number, cells: number): number => (firstCell(row) + cells) * 8

/**
 * The progress of every tree that an entity has: one row for each, packed into one buffer, so that memory follows the
 * trees that run. A row is a header, a double (a cell) for each node that counts something, and a byte (a mark) for
 * each node's status. It is named by the place of its first word, which is never 0 and does not change.
 */
export class TreeState {
  /** Three views of the buffer. They are replaced as it grows, so read them again after any hook. */
  private words = new Int32Array(0)
  cells = new Float64Array(0)
  marks = new Uint8Array(0)

  private readonly firstRows = new SparseColumn()
  private end = 2
  /** By length: the first of the free rows, which are linked too. */
  private readonly freeRows = new Map<number, number>()
  /** When each sleeper is to wake. It follows from the rows, and is not saved. */
  private readonly alarms = new Queue()

  /** Those that have a row, ascending. */
  entities(): number[] {
    return this.firstRows.ids()
  }

  firstRowOf(eid: number): number {
    return this.firstRows.get(eid)
  }

  rowAfter(row: number): number {
    return this.words[row + NEXT_ROW]
  }

  /** The entity's row for the tree in that slot, or 0. */
  rowOf(eid: number, slot: number): number {
    const { words } = this
    let row = this.firstRows.get(eid)
    while (row !== 0 && words[row + SLOT] !== slot) row = words[row + NEXT_ROW]
    return row
  }

  slotOf(row: number): number {
    return this.words[row + SLOT]
  }

  /** A number of the caller's, for who runs the tree. */
  ownerOf(row: number): number {
    return this.words[row + OWNER]
  }

  setOwner(row: number, owner: number): void {
    this.words[row + OWNER] = owner
  }

  /** Gives the entity a row of zeros. Slots start at 1. */
  add(eid: number, slot: number, length: number): number {
    let row = this.freeRows.get(length) ?? 0
    if (row !== 0) this.freeRows.set(length, this.words[row + NEXT_ROW])
    else {
      row = this.end
      this.end += length
      if (this.end > this.words.length) this.grow()
    }
    this.words[row + SLOT] = slot
    this.words[row + NEXT_ROW] = this.firstRows.get(eid)
    this.firstRows.set(eid, row)
    return row
  }

  remove(eid: number, row: number, length: number): void {
    const { words } = this
    this.clearAlarm(row)
    let previous = this.firstRows.get(eid)
    if (previous === row) this.firstRows.set(eid, words[row + NEXT_ROW])
    else {
      while (words[previous + NEXT_ROW] !== row) previous = words[previous + NEXT_ROW]
      words[previous + NEXT_ROW] = words[row + NEXT_ROW]
    }
    for (let word = row; word < row + length; word++) words[word] = 0
    words[row + NEXT_ROW] = this.freeRows.get(length) ?? 0
    this.freeRows.set(length, row)
  }

  isAwake(row: number): boolean {
    return this.words[row + ALARM] === AWAKE
  }

  setAwake(row: number): void {
    this.clearAlarm(row)
    this.words[row + ALARM] = AWAKE
  }

  /** Leaves the row asleep, with nothing to wake it. */
  clearAlarm(row: number): void {
    if (this.words[row + ALARM] > 0) this.alarms.remove(this.words[row + ALARM])
    this.words[row + ALARM] = 0
  }

  /** The row must have no alarm. */
  setAlarm(eid: number, row: number, tick: number): void {
    this.words[row + ALARM] = this.alarms.push(tick, 0, ANY_CHANNEL, eid, row, TIMER)
  }

  /** Calls back for each alarm that is due, which the callback must clear. */
  ring(tick: number, due: (eid: number, row: number) => void): void {
    const { alarms } = this
    for (
      let record = alarms.peek(tick);
      record !== 0;
      record = alarms.nextInSpan(record) || alarms.peek(tick)
    ) {
      due(alarms.targetOf(record), alarms.generationOf(record))
    }
  }

  private grow(): void {
    this.cells = grown(this.cells, this.end / 2)
    this.words = new Int32Array(this.cells.buffer)
    this.marks = new Uint8Array(this.cells.buffer)
  }
}
