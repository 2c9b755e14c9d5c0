import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import type { Bitset } from '../collections/bitset.ts'
import type { OpenEvent } from '../events/channel.ts'
import { drain } from '../machine/run/dispatch.ts'
import { TRANSITION } from '../machine/run/frame.ts'
import type { EventReceiver } from '../machine/run/receiver.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import { type Grove, HEARD, NOBODY } from './grove.ts'
import { type Node, type Program, RUNNING } from './program.ts'
import { Visit } from './visit.ts'

/** A world's trees, and the stack of work in progress on them. */
export class Forest implements Subsystem, EventReceiver {
  readonly sim: Simulation
  readonly rt: Runtime
  /** In order of their ids. The list is replaced, never changed. */
  groves: readonly Grove[] = []
  private readonly bySerial: (Grove | undefined)[] = []
  private readonly visits: Visit[] = []
  depth = 0

  constructor(sim: Simulation) {
    this.sim = sim
    this.rt = runtimeOf(sim)
    this.rt.receiver = this
  }

  /** Adds a grove, or replaces the one whose tree has the same id. */
  install(grove: Grove): void {
    const { id, serial } = grove.program
    this.groves = [...this.groves.filter(({ program }) => program.id !== id), grove].sort((a, b) =>
      a.program.id < b.program.id ? -1 : 1,
    )
    this.bySerial.forEach((old, i) => {
      if (old?.program.id === id) this.bySerial[i] = grove
    })
    this.bySerial[serial] = grove
  }

  /** The grove of a tree that the world has registered. */
  groveFor({ serial }: Program): Grove | undefined {
    return serial < this.bySerial.length ? this.bySerial[serial] : undefined
  }

  groveNamed(id: string): Grove | undefined {
    return this.groves.find(({ program }) => program.id === id)
  }

  /** Visits nest, and each ends with `close`. */
  open(grove: Grove, eid: number, event = this.rt.bus.channels[0].bare): Visit {
    if (this.depth === this.visits.length) this.visits.push(new Visit(this.sim, grove, event))
    const visit = this.visits[this.depth++]
    visit.grove = grove
    visit.event = event
    visit.turnTo(eid)
    return visit
  }

  close(): void {
    this.depth--
  }

  /** Takes the tree from an entity that has it, and runs no hook. */
  drop(grove: Grove, eid: number): void {
    for (let i = 0; i < this.depth; i++) {
      const visit = this.visits[i]
      if (visit.grove === grove && visit.eid === eid) visit.cut = true
    }
    grove.delete(eid)
  }

  /** Aborts what is running and drops the tree. It takes over from an abort in progress, so no hook runs twice. */
  stop(grove: Grove, eid: number, dropped?: (forest: Forest, grove: Grove, eid: number) => void): void {
    const rt = this.rt
    const frame = rt.frames.open(TRANSITION, eid)
    const visit = this.open(grove, eid)
    visit.announce()
    visit.abort(0, grove.stride)
    this.close()
    if (!visit.cut) {
      this.drop(grove, eid)
      dropped?.(this, grove, eid)
    }
    if (frame.waitingEnd !== 0) drain(rt, frame)
    this.sim.tracer?.endPass()
    rt.frames.close()
  }

  despawn(eid: number): void {
    const { groves, sim } = this
    const generation = sim.generations[eid]
    for (let i = 0; i < groves.length && sim.generations[eid] === generation; i++) {
      if (groves[i].ownerOf(eid) !== NOBODY) this.stop(groves[i], eid)
    }
  }

  forget(eid: number): void {
    const groves = this.groves
    for (let i = 0; i < groves.length; i++) {
      const grove = groves[i]
      if (grove.ownerOf(eid) !== NOBODY) this.drop(grove, eid)
      grove.cells.fill(0, eid * grove.program.cells, (eid + 1) * grove.program.cells)
    }
  }

  gather(type: string, audience: Bitset): void {
    const groves = this.groves
    for (let i = 0; i < groves.length; i++) {
      const nodes = groves[i].program.waiting.get(type)
      if (nodes === undefined) continue
      for (let j = 0; j < nodes.length; j++) audience.addAll(groves[i].listeners[nodes[j].index])
    }
  }

  /** A tree begins to listen only in a pass, so nothing that a hook starts here can take this event. */
  offer(eid: number, event: OpenEvent): boolean {
    const groves = this.groves
    let taken = false
    for (let i = 0; i < groves.length; i++) {
      const grove = groves[i]
      const nodes = grove.ownerOf(eid) === NOBODY ? undefined : grove.program.waiting.get(event.type)
      if (nodes === undefined) continue
      for (let j = 0; j < nodes.length; j++) {
        if (grove.listeners[nodes[j].index].has(eid) && this.hear(grove, nodes[j], eid, event)) taken = true
      }
    }
    return taken
  }

  private hear(grove: Grove, node: Node, eid: number, event: OpenEvent): boolean {
    const visit = this.open(grove, eid, event)
    const taken = (node.hook === null || Boolean(visit.call('The guard', node, node.hook))) && !visit.cut
    if (taken) {
      grove.listeners[node.index].delete(eid)
      grove.cells[visit.cellAt + node.cell] = HEARD
      grove.wake(eid)
      visit.tell(node, RUNNING, RUNNING)
      if (node.start !== null) visit.call('The receive hook', node, node.start)
    }
    this.close()
    return taken
  }
}

/** The world's forest, if it has registered a tree. */
export const forestIn = (sim: Simulation): Forest | undefined =>
  sim.subsystemsByKind.get(Forest) as Forest | undefined
