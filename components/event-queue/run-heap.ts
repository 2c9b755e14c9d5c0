/** The priority of a mixed run until it falls due. It is above any that an entry can have. */
export const UNSORTED = Number.MAX_SAFE_INTEGER + 3

/** The due tick of a run that is not in use. NaN would make the field a boxed double. */
export const UNUSED = -2

/** Queue entries that share a due tick and a priority, in send order. */
export class Run {
  readonly id: number
  due = UNUSED
  priority = 0
  /** Set if its entries have any priorities. It is sorted as it falls due, and then has that of its head. */
  isMixed = false
  /** No entry in the run has a lower handle. It settles the order of runs with one tick and priority. */
  first = 0
  /** No live record of the run comes before this one. */
  head = 0
  lastChunk = 0
  /** The record to fill next; on a chunk boundary, a new chunk is needed. */
  tail = 0
  /** Its place in the heap. */
  place = 0

  constructor(id: number) {
    this.id = id
  }
}

const precedes = (a: Run, b: Run): boolean =>
  a.due !== b.due ? a.due < b.due : a.priority !== b.priority ? a.priority > b.priority : a.first < b.first

const ties = (a: Run, b: Run): boolean => a.due === b.due && a.priority === b.priority

/** The runs in delivery order. A million entries over 600 ticks make a heap of only 600. */
export class RunHeap {
  /** Only the first `size` are in the heap; the rest wait to be used again. */
  readonly runs: Run[] = []
  readonly byId: Run[] = []
  size = 0

  open(due: number, priority: number, first: number): Run {
    if (this.size === this.runs.length) {
      const fresh = new Run(this.size)
      this.runs.push(fresh)
      this.byId.push(fresh)
    }
    const run = this.runs[this.size]
    run.due = due
    run.priority = priority
    run.isMixed = priority === UNSORTED
    run.first = first
    run.lastChunk = run.tail = 0
    run.place = this.size++
    this.rise(run)
    return run
  }

  close(run: Run): void {
    const last = this.runs[--this.size]
    this.swap(run, last)
    run.due = UNUSED
    if (last === run) return
    this.rise(last)
    this.sink(last)
  }

  /** Moves the first run to its place, after its key has grown. */
  demote(): void {
    this.sink(this.runs[0])
  }

  /** The run that is next after the first, if the two share a tick and a priority and so may have to take turns. */
  get rival(): Run | null {
    const { runs, size } = this
    if (size < 2) return null
    const second = size > 2 && precedes(runs[2], runs[1]) ? runs[2] : runs[1]
    return ties(runs[0], second) ? second : null
  }

  private sink(run: Run): void {
    for (let child = run.place * 2 + 1; child < this.size; child = run.place * 2 + 1) {
      if (child + 1 < this.size && precedes(this.runs[child + 1], this.runs[child])) child++
      if (!precedes(this.runs[child], run)) return
      this.swap(run, this.runs[child])
    }
  }

  private rise(run: Run): void {
    while (run.place > 0) {
      const parent = this.runs[(run.place - 1) >>> 1]
      if (!precedes(run, parent)) return
      this.swap(run, parent)
    }
  }

  private swap(a: Run, b: Run): void {
    const place = a.place
    a.place = b.place
    b.place = place
    this.runs[a.place] = a
    this.runs[place] = b
  }
}
