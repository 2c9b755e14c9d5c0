import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import { firstCell, type TreeState } from '../../components/tree-state.ts'
import type { OpenEvent } from '../events/channel.ts'
import type { Hook } from '../machine/compile/chart.ts'
import { type AmountKind, isAmount } from '../machine/define/hooks.ts'
import { isYes } from '../machine/run/guards.ts'
import { report, wrapped } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import type { HostData } from './host-data.ts'
import { ABORTED, IDLE, type Node, RUNNING, STATUSES } from './program.ts'
import type { TreeStore } from './store.ts'

/** The work in hand on one entity's tree: a pass, an abort or a delivery. Frames are used again. */
export class TreeFrame {
  readonly sim: Simulation
  readonly world: World
  readonly state: TreeState
  store: TreeStore
  event: OpenEvent
  /** What the state that runs the tree gives its hooks; null if it runs alone. */
  host: HostData | null = null
  eid = 0
  row = 0
  /** Where the entity's marks and cells begin. */
  at = 0
  cellAt = 0
  /** Set when a hook takes the tree from the entity. From then on, nothing may run or be written. */
  cut = false
  /** Whether an action has run since the guards above the current node were asked. */
  acted = false
  /** The index of the last node whose action said that it is still running, or -1. */
  working = -1
  /** The `guard` or `until` that has just stopped its child, while the nodes below it return. */
  stoppedBy: Node | null = null
  /** By depth: the status that the trace last saw of each node being run. */
  readonly told: number[] = []
  /** Amounts are written here, because a returned double would be boxed. A choice has a list for its depth. */
  readonly delay = new Float64Array(1)
  readonly amounts: Float64Array[] = []

  constructor(store: TreeStore, event: OpenEvent) {
    this.sim = store.sim
    this.world = store.sim.world
    this.state = store.state
    this.store = store
    this.event = event
  }

  turnTo(eid: number, row: number, host: HostData | null): void {
    this.eid = eid
    this.row = row
    this.host = host
    this.at = this.store.firstMarkOf(row)
    this.cellAt = firstCell(row)
    this.cut = this.acted = false
    this.working = -1
    this.stoppedBy = null
  }

  markOf(node: Node): number {
    return this.state.marks[this.at + node.index]
  }

  /** Whether the pass has left an action running, so that the entity is sure to stay awake. */
  get isWorking(): boolean {
    return this.working >= 0 && this.state.marks[this.at + this.working] === RUNNING
  }

  /** Returns false if the hook threw. */
  call(what: string, node: Node, hook: Hook): unknown {
    try {
      return this.run(hook)
    } catch (cause) {
      this.fail(what, node, hook, cause)
      return false
    }
  }

  /** Asks a guard. One that throws says no. */
  ask(what: string, node: Node, hook: Hook): boolean {
    let holds = false
    try {
      const answer = this.run(hook)
      holds = answer === true || (answer !== false && isYes(answer))
    } catch (cause) {
      this.fail(what, node, hook, cause)
    }
    this.sim.tracer?.checked(node.path, hook.name, holds)
    return holds
  }

  /** Writes an amount to a list. One that is not valid is reported: it counts as 0, or as no score at all. */
  measure(kind: AmountKind, node: Node, amount: number | Hook, into: Float64Array, place: number): void {
    if (typeof amount === 'number') {
      into[place] = amount
      return
    }
    into[place] = kind === 'score' ? Number.NaN : 0
    try {
      const value = this.run(amount)
      const valid = kind === 'score' ? 'a finite number' : 'a number from 0 up'
      if (isAmount(kind, value)) into[place] = value
      else this.complain(node, `a ${kind} must be ${valid}, but is ${shown(value)}.`)
    } catch (cause) {
      this.fail(`The ${kind}`, node, amount, cause)
    }
  }

  complain(node: Node, problem: string): void {
    report(this.sim, new BitstateError(`In ${this.describe(node)}: ${problem}`))
  }

  /** Marks as idle the nodes from `first` up to `end`, but for those that are running. */
  skip(first: number, end: number): void {
    const { marks } = this.state
    for (let at = this.at + first; at < this.at + end; at++) if (marks[at] !== RUNNING) marks[at] = IDLE
  }

  /** Aborts the running nodes from `first` up to `end`: children in order, and each before its parent. */
  abort(first: number, end: number): void {
    const { store } = this
    for (let i = first; i < end && !this.cut; ) {
      const node = store.program.nodes[i]
      i = node.end
      if (this.markOf(node) !== RUNNING) continue
      this.abort(node.index + 1, node.end)
      if (this.cut) return
      if (node.kind === 'waitFor' && store.isListening(this.row, node))
        store.listenersAt(node).delete(this.eid)
      this.state.marks[this.at + node.index] = ABORTED
      this.tell(node, RUNNING, ABORTED)
      if (node.abort === null) continue
      this.acted = true
      this.call('The abort hook', node, node.abort)
    }
  }

  tell(node: Node, from: number, to: number): void {
    this.sim.tracer?.node(this.eid, this.store.program.id, node.path, STATUSES[from], STATUSES[to])
  }

  /** Tells the trace whose work follows. `sim.tracer?.endPass()` ends it. */
  announce(): void {
    if (this.sim.tracer === null) return
    const host = this.store.hostOf(this.eid)
    this.sim.tracer.beginPass(this.eid, this.store.program.id, host?.machine ?? '', host?.path ?? '')
  }

  private run(hook: Hook): unknown {
    const { host } = this
    return hook.run(this.world, this.eid, this.event, host === null ? hook.params : host.paramsOf(hook))
  }

  private fail(what: string, node: Node, { name }: Hook, cause: unknown): void {
    report(this.sim, wrapped(`${what}${name && ` "${name}"`} in ${this.describe(node)}`, cause))
  }

  private describe({ path }: Node): string {
    const where = path === '' ? 'the root node' : `node "${path}"`
    return `tree "${this.store.program.id}", ${where}, entity ${this.eid}, event "${this.event.type}"`
  }
}
