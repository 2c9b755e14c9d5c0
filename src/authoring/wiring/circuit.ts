// A world's nodes and wires, and how a value travels along one.
import type { Simulation } from '../../../components/simulation.ts'
import type { Description, Subsystem } from '../../../components/subsystem.ts'
import { defineEvent } from '../../events/define.ts'
import { cancel, send } from '../../events/send.ts'
import { BitstateError } from '../../world/error.ts'
import { replayingOf } from '../../world/replaying.ts'
import { BUILT_IN_KINDS, type NodeKind, type PortType, type PortValue } from './kind.ts'

/** A value on its way to an input. Without an `output` it says that the input's wire is gone. */
export const Signal = defineEvent('wiring.signal', { output: 'string', input: 'string', value: 'number' })

/** Pulses that one wire carries in a tick. More is an error, which is how a loop that multiplies them ends. */
export const MAX_PULSES = 100_000
/** The limit when recordings of version 1 were made, past which pulses were dropped. */
const VERSION_1_PULSES = 64

export class TooManyPulses extends BitstateError {
  constructor({ from, output, to, input }: Wire) {
    super(
      `The wire from "${from.name}.${output}" to "${to.name}.${input}" was given over ${MAX_PULSES} pulses in one ` +
        'tick. Look for a loop that multiplies its pulses, or send a count through a number port.',
    )
  }
}

export type Settings = Readonly<Record<string, number | string>>

export interface Node {
  readonly eid: number
  readonly name: string
  readonly kind: NodeKind
  settings: Settings
  /** Levels by port, with true as 1. A port at 0 is absent. */
  readonly inputs: Map<string, number>
  readonly outputs: Map<string, number>
  /** By target and then ports, so that the order of sends does not depend on the order of connecting. */
  readonly outgoing: Wire[]
  readonly incoming: Wire[]
}

export interface Wire {
  readonly from: Node
  readonly output: string
  readonly to: Node
  readonly input: string
  /** Its latest signal, which a later one in the same tick replaces. */
  sentTick: number
  handle: number
  pulses: number
}

export function setLevel(levels: Map<string, number>, port: string, value: number): boolean {
  if ((levels.get(port) ?? 0) === value) return false
  if (value === 0) levels.delete(port)
  else levels.set(port, value)
  return true
}

export function levelOf(levels: Map<string, number>, port: string, type: PortType): PortValue {
  const level = levels.get(port) ?? 0
  return type === 'number' ? level : level !== 0
}

export class Circuit implements Subsystem {
  readonly sim: Simulation
  readonly kinds = new Map(BUILT_IN_KINDS.map((kind) => [kind.name, kind]))
  readonly nodes = new Map<number, Node>()
  readonly byName = new Map<string, Node>()

  constructor(sim: Simulation) {
    this.sim = sim
  }

  add(eid: number, name: string, kind: NodeKind, settings: Settings): Node {
    const node = {
      eid,
      name,
      kind,
      settings,
      inputs: new Map(),
      outputs: new Map(),
      outgoing: [],
      incoming: [],
    }
    this.nodes.set(eid, node)
    this.byName.set(name, node)
    return node
  }

  inOrder(): Node[] {
    return [...this.nodes.values()].sort((a, b) => a.eid - b.eid)
  }

  find(from: Node | undefined, output: string, to: Node, input: string): Wire | undefined {
    const [wires, others] = [from?.outgoing ?? [], to.incoming]
    return (wires.length < others.length ? wires : others).find(
      (wire) => wire.from === from && wire.output === output && wire.to === to && wire.input === input,
    )
  }

  /** Adds a wire and sends nothing. */
  link(from: Node, output: string, to: Node, input: string): Wire {
    const wire = { from, output, to, input, sentTick: -1, handle: 0, pulses: 0 }
    const before = from.outgoing.findLastIndex(
      (other) =>
        other.to.eid < to.eid || (other.to === to && `${other.input}.${other.output}` < `${input}.${output}`),
    )
    from.outgoing.splice(before + 1, 0, wire)
    to.incoming.push(wire)
    return wire
  }

  /** A new wire brings its output's level. */
  connect(from: Node, output: string, to: Node, input: string): void {
    const wire = this.link(from, output, to, input)
    if (from.kind.outputs[output] !== 'pulse') this.carry(wire, from.outputs.get(output) ?? 0)
  }

  /** An input that loses its wire falls to false or 0. */
  disconnect(wire: Wire): void {
    const { from, to, input } = wire
    from.outgoing.splice(from.outgoing.lastIndexOf(wire), 1)
    to.incoming.splice(to.incoming.lastIndexOf(wire), 1)
    if (this.nodes.has(to.eid) && to.kind.inputs[input] !== 'pulse') this.signal(0, '', to, input, 0)
  }

  emit(node: Node, output: string, value: number): void {
    if (node.kind.outputs[output] !== 'pulse' && !setLevel(node.outputs, output, value)) return
    for (const wire of node.outgoing) if (wire.output === output) this.carry(wire, value)
  }

  /** A wire takes a tick and carries one signal in it, so no loop can hold a tick up. */
  private carry(wire: Wire, level: number): void {
    const again = wire.sentTick === this.sim.tick
    if (again && wire.pulses >= MAX_PULSES) throw new TooManyPulses(wire)
    if (again) cancel(this.sim.world, wire.handle)
    const isPulse = wire.to.kind.inputs[wire.input] === 'pulse'
    wire.pulses = isPulse ? (again ? wire.pulses : 0) + 1 : 0
    if (wire.pulses > VERSION_1_PULSES && replayingOf(this.sim).playsVersion1) wire.pulses = VERSION_1_PULSES
    wire.sentTick = this.sim.tick
    wire.handle = this.signal(wire.from.eid, wire.output, wire.to, wire.input, isPulse ? wire.pulses : level)
  }

  private signal(from: number, output: string, to: Node, input: string, value: number): number {
    const delay = 1000 / this.sim.tickRate
    return send(this.sim.world, to.eid, Signal, { from, delay, data: { output, input, value } })
  }

  describe(eid: number): Description[] {
    const node = this.nodes.get(eid)
    if (node === undefined) return []
    const levels = (side: 'inputs' | 'outputs') =>
      Object.entries(node.kind[side])
        .filter(([, type]) => type !== 'pulse')
        .map(([label, type]) => ({ label, value: levelOf(node[side], label, type) }))
    const rows = [
      ...levels('inputs'),
      ...levels('outputs'),
      ...node.incoming.map(({ from, output, input }) => ({
        label: `${input} ← ${from.name}.${output}`,
        entity: from.eid,
      })),
      ...node.outgoing.map(({ to, output, input }) => ({
        label: `${output} → ${to.name}.${input}`,
        entity: to.eid,
      })),
    ]
    return [{ title: `Node ${node.name} (${node.kind.name})`, rows }]
  }

  forget(eid: number): void {
    const node = this.nodes.get(eid)
    if (node === undefined) return
    this.nodes.delete(eid)
    this.byName.delete(node.name)
    for (const wires of [node.outgoing, node.incoming]) {
      while (wires.length > 0) this.disconnect(wires[wires.length - 1])
    }
  }
}
