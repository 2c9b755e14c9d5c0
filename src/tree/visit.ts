import type { World } from 'bitecs'
import type { Simulation } from '../../components/simulation.ts'
import type { OpenEvent } from '../events/channel.ts'
import type { Hook } from '../machine/compile/chart.ts'
import { report, wrapped } from '../world/calls.ts'
import { BitstateError, shown } from '../world/error.ts'
import { isDuration } from '../world/time.ts'
import type { Grove } from './grove.ts'
import { ABORTED, IDLE, type Node, RUNNING, STATUSES } from './program.ts'

/**
 * Work in progress on one entity's tree: a pass, an abort or a delivery. Visits are used again. A hook may grow
 * the grove's columns, so they are read afresh after each.
 */
export class Visit {
  readonly sim: Simulation
  readonly world: World
  grove: Grove
  event: OpenEvent
  eid = 0
  /** Where the entity's marks and cells begin. */
  at = 0
  cellAt = 0
  /** Set when a hook takes the tree from the entity. From then on, nothing may run or be written. */
  cut = false
  /** Whether an action has run since the guards above the current node were asked. */
  acted = false
  /** The guard that has just refused, while the nodes below it return. */
  refusal: Node | null = null
  /** By depth: the status that the trace last saw of each node being run. */
  readonly told: number[] = []
  /** Amounts are written here, because a returned double would be boxed. */
  amounts = new Float64Array(1)

  constructor(sim: Simulation, grove: Grove, event: OpenEvent) {
    this.sim = sim
    this.world = sim.world
    this.grove = grove
    this.event = event
  }

  turnTo(eid: number): void {
    this.eid = eid
    this.at = eid * this.grove.stride
    this.cellAt = eid * this.grove.program.cells
    this.cut = this.acted = false
    this.refusal = null
  }

  /** Returns false if the hook threw. */
  call(what: string, node: Node, hook: Hook): unknown {
    try {
      return hook.run(this.world, this.eid, this.event, hook.params)
    } catch (cause) {
      this.fail(what, node, hook, cause)
      return false
    }
  }

  /** Writes a delay or weight to `amounts`. One that is not valid is reported, and counts as 0. */
  measure(what: 'delay' | 'weight', node: Node, amount: number | Hook, place: number): void {
    this.amounts[place] = typeof amount === 'number' ? amount : 0
    if (typeof amount === 'number') return
    try {
      const value = amount.run(this.world, this.eid, this.event, undefined)
      if (isDuration(value)) this.amounts[place] = value
      else this.complain(node, `a ${what} must be a number from 0 up, but is ${shown(value)}.`)
    } catch (cause) {
      this.fail(`The ${what}`, node, amount, cause)
    }
  }

  complain(node: Node, problem: string): void {
    report(this.sim, new BitstateError(`In ${this.describe(node)}: ${problem}`))
  }

  /** Marks as idle the nodes from `first` up to `end`, but for those that are running. */
  skip(first: number, end: number): void {
    const marks = this.grove.marks
    for (let at = this.at + first; at < this.at + end; at++) if (marks[at] !== RUNNING) marks[at] = IDLE
  }

  /** Aborts the running nodes from `first` up to `end`: children in order, and each before its parent. */
  abort(first: number, end: number): void {
    const { grove, eid } = this
    for (let i = first; i < end && !this.cut; ) {
      const node = grove.program.nodes[i]
      i = node.end
      if (grove.marks[this.at + node.index] !== RUNNING) continue
      this.abort(node.index + 1, node.end)
      if (this.cut) return
      grove.marks[this.at + node.index] = ABORTED
      grove.listeners[node.index].discard(eid)
      this.tell(node, RUNNING, ABORTED)
      if (node.abort === null) continue
      this.acted = true
      this.call('The abort hook', node, node.abort)
    }
  }

  tell(node: Node, from: number, to: number): void {
    this.sim.tracer?.node(this.eid, this.grove.program.id, node.path, STATUSES[from], STATUSES[to])
  }

  /** Tells the trace whose work follows. `sim.tracer?.endPass()` ends it. */
  announce(): void {
    if (this.sim.tracer === null) return
    const host = this.grove.hostOf(this.eid)
    this.sim.tracer.beginPass(this.eid, this.grove.program.id, host?.machine ?? '', host?.path ?? '')
  }

  private fail(what: string, node: Node, { name }: Hook, cause: unknown): void {
    report(this.sim, wrapped(`${what}${name && ` "${name}"`} in ${this.describe(node)}`, cause))
  }

  private describe({ path }: Node): string {
    const where = path === '' ? 'the root node' : `node "${path}"`
    return `tree "${this.grove.program.id}", ${where}, entity ${this.eid}, event "${this.event.type}"`
  }
}
