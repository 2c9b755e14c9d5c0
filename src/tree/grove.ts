import { Queue, RECORD_WORDS, TARGET, TIMER } from '../../components/event-queue/queue.ts'
import { Bitset } from '../collections/bitset.ts'
import { grown } from '../collections/columns.ts'
import type { Host } from '../machine/compile/activity.ts'
import { IDLE, type Node, type Program, RUNNING } from './program.ts'
import type { Tree } from './types.ts'

/** An entity's owner is one of these, or FIRST_HOST plus the index of the state that runs the tree. */
export const NOBODY = 0
export const ALONE = 1
export const FIRST_HOST = 2

/** The cell of a waitFor whose event has come. */
export const HEARD = 1

/** The progress of every entity through one tree, in one world. */
export class Grove {
  readonly tree: Tree
  readonly program: Program
  /** The tree and those that it has replaced. Each is a component of all who run it alone. */
  readonly editions = new Set<Tree>()
  /** Marks in a row: one for each node. */
  readonly stride: number
  marks = new Uint8Array(0)
  /**
   * By kind of node: the tick on which a wait, timeout or cooldown ends, the rounds that a repeat or retry has
   * done, or HEARD. A cooldown's outlives the run; any other means something only while its node is running.
   */
  cells = new Float64Array(0)
  owners = new Uint16Array(0)
  readonly hosts: Host[] = []

  /** Who has work on the next run of the system. This and the rest follow from the columns above. */
  readonly awake = new Bitset()
  /** By node index: who waits there for an event that has not come. */
  readonly listeners: Bitset[] = []
  private readonly clock = new Queue()
  /** Each sleeper's record in the clock, or 0. */
  private alarms = new Int32Array(0)

  constructor(tree: Tree, program: Program) {
    this.tree = tree
    this.editions.add(tree)
    this.program = program
    this.stride = program.nodes.length
    const nobody = new Bitset()
    for (const { kind } of program.nodes) this.listeners.push(kind === 'waitFor' ? new Bitset() : nobody)
  }

  ownerOf(eid: number): number {
    return eid >= 0 && eid < this.owners.length ? this.owners[eid] : NOBODY
  }

  hostOf(eid: number): Host | null {
    return this.ownerOf(eid) < FIRST_HOST ? null : this.hosts[this.owners[eid] - FIRST_HOST]
  }

  /** The owner that stands for a state. */
  ownerFor(host: Host): number {
    const hosts = this.hosts
    let i = 0
    while (i < hosts.length && (hosts[i].path !== host.path || hosts[i].machine !== host.machine)) i++
    if (i === hosts.length) hosts.push(host)
    return FIRST_HOST + i
  }

  reserve(eid: number): void {
    if (eid < this.owners.length) return
    this.owners = grown(this.owners, eid + 1)
    const rows = this.owners.length
    this.alarms = grown(this.alarms, rows)
    this.marks = grown(this.marks, rows * this.stride)
    this.cells = grown(this.cells, rows * this.program.cells)
  }

  add(eid: number, owner: number): void {
    this.reserve(eid)
    this.owners[eid] = owner
    this.awake.add(eid)
  }

  /** Clears all but the cooldowns. */
  delete(eid: number): void {
    const { marks, listeners, stride } = this
    for (let i = 0; i < stride; i++) {
      if (marks[eid * stride + i] === RUNNING) listeners[i].discard(eid)
      marks[eid * stride + i] = IDLE
    }
    this.owners[eid] = NOBODY
    this.wake(eid)
    this.awake.delete(eid)
  }

  wake(eid: number): void {
    if (this.alarms[eid] !== 0) this.clock.remove(this.alarms[eid])
    this.alarms[eid] = 0
    if (!this.awake.has(eid)) this.awake.add(eid)
  }

  wakeThoseDue(tick: number): void {
    const clock = this.clock
    for (let record = clock.peek(tick); record !== 0; record = clock.peek(tick)) {
      this.wake(clock.words[record * RECORD_WORDS + TARGET])
    }
  }

  /** Puts an entity that is awake to sleep, if a pass through its tree on the next tick could do nothing. */
  rest(eid: number, tick: number): void {
    const { nodes, cells: width, loops } = this.program
    const { marks, cells } = this
    const at = eid * this.stride
    if (marks[at] === IDLE || (marks[at] !== RUNNING && loops && this.owners[eid] === ALONE)) return
    let due = -1
    for (let i = 0; i < nodes.length; ) {
      const node = nodes[i]
      if (marks[at + i] !== RUNNING) {
        i = node.end
        continue
      }
      if (node.kind === 'wait' || node.kind === 'timeout') {
        const cell = eid * width + node.cell
        if (due < 0 || cells[cell] < cells[due]) due = cell
      } else if (this.isBusy(eid, node)) return
      i++
    }
    if (due >= 0 && cells[due] <= tick) return
    this.awake.delete(eid)
    if (due >= 0) this.alarms[eid] = this.clock.push(cells[due], 0, 1, eid, 0, TIMER)
  }

  /** Whether a running node has work of its own on every tick. */
  private isBusy(eid: number, node: Node): boolean {
    switch (node.kind) {
      case 'action':
      case 'guard':
        return true
      case 'waitFor':
        return !this.listeners[node.index].has(eid)
      case 'reactiveSequence':
      case 'reactiveSelector':
      case 'repeat':
      case 'retry':
        return this.marks[eid * this.stride + node.index + 1] !== RUNNING
      default:
        return false
    }
  }
}
