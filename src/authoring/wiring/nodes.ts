// The calls by which a game gives its entities ports, joins them, and drives their outputs.
import type { World } from 'bitecs'
import type { EventOf } from '../../events/define.ts'
import { defineMachine } from '../../machine/define/define.ts'
import { addMachine } from '../../machine/run/lifecycle.ts'
import { register } from '../../machine/run/register.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { BitstateError, listed, shown } from '../../world/error.ts'
import { requireEntity, simulationOf, subsystemOf } from '../../world/simulation.ts'
import {
  type Circuit,
  levelOf,
  MAX_PULSES,
  type Node,
  type Settings,
  Signal,
  setLevel,
  TooManyPulses,
} from './circuit.ts'
import { builtInNamed, type NodeKind, type PortType, type PortValue, requireKinds, typeOf } from './kind.ts'
import { Elapsed, react } from './logic.ts'
import { SavedCircuit } from './save.ts'

export const circuitOf = (world: World): Circuit => subsystemOf(simulationOf(world), SavedCircuit)

function arrive(world: World, eid: number, { from, data }: EventOf<typeof Signal>): void {
  const circuit = circuitOf(world)
  const node = circuit.nodes.get(eid)
  if (node === undefined) return
  const { output, input, value } = data
  const type = typeOf(node.kind.inputs, input)
  // What an entity emits as it is removed, such as a pickup's "taken", outlives its wire.
  const isParting = type === 'pulse' && from === 0
  const current =
    output === ''
      ? !node.incoming.some((wire) => wire.input === input)
      : isParting || circuit.find(circuit.nodes.get(from), output, node, input) !== undefined
  if (!type || !current || (type !== 'pulse' && !setLevel(node.inputs, input, value))) return
  // A `receive` that throws for one pulse still gets the others, as it would with separate events.
  const errors: unknown[] = []
  let left = type === 'pulse' ? Math.min(value, MAX_PULSES) : 1
  while (left-- > 0 && circuit.nodes.get(eid) === node) {
    try {
      if (builtInNamed(node.kind.name)) react(circuit, node, input)
      else node.kind.receive?.(world, eid, input, type === 'number' ? value : value !== 0)
    } catch (error) {
      if (error instanceof TooManyPulses) throw error
      if (errors.length === 0) errors.push(error)
    }
  }
  if (errors.length > 0) throw errors[0]
}

function elapse(world: World, eid: number, { data }: EventOf<typeof Elapsed>): void {
  const circuit = circuitOf(world)
  const node = circuit.nodes.get(eid)
  if (node?.settings.ms === data.ms) circuit.emit(node, 'out', data.value)
}

/** Every node runs this machine, which is how its signals reach it. */
const Wired = /* @__PURE__ */ defineMachine(
  { id: 'wiring', on: { 'wiring.signal': { actions: arrive }, 'wiring.elapsed': { actions: elapse } } },
  { events: [Signal, Elapsed] },
)

/** Prepares a world for wiring, with the game's kinds. Their entities then join through `addNode`. */
export function addWiring<W extends World>(world: W, kinds: readonly NodeKind<W>[]): void {
  const circuit = circuitOf(world)
  requireKinds('addWiring', kinds)
  for (const kind of kinds) {
    if ((circuit.kinds.get(kind.name) ?? kinds.find(({ name }) => name === kind.name)) === kind) continue
    throw new BitstateError(`addWiring: two kinds are named "${kind.name}". Define a kind once.`)
  }
  register(runtimeOf(circuit.sim), Wired, 'addWiring')
  for (const kind of kinds) circuit.kinds.set(kind.name, kind)
}

export function attach(
  circuit: Circuit,
  eid: number,
  name: string,
  kind: NodeKind,
  settings: Settings,
): Node {
  addMachine(circuit.sim.world, eid, Wired)
  return circuit.add(eid, name, kind, settings)
}

/** Gives an entity the ports of a kind, and the name by which a wiring knows it. */
export function addNode<W extends World>(world: W, eid: number, kind: NodeKind<W>, name: string): void {
  const circuit = circuitOf(world)
  requireEntity(circuit.sim, eid, 'addNode')
  const refuse = (problem: string) => new BitstateError(`addNode ${shown(name)}: ${problem}.`)
  if (circuit.kinds.get(kind?.name) !== kind || builtInNamed(kind.name))
    throw refuse('its kind must be one listed in addWiring')
  if (typeof name !== 'string' || name === '') throw refuse('a node needs a name')
  if (circuit.byName.has(name)) throw refuse('another node has that name')
  if (circuit.nodes.has(eid))
    throw refuse(`entity ${eid} is already the node "${circuit.nodes.get(eid)?.name}"`)
  attach(circuit, eid, name, kind, {})
}

/** The entity of the node with that name, or 0. */
export const findNode = (world: World, name: string): number => circuitOf(world).byName.get(name)?.eid ?? 0

function portOf(
  circuit: Circuit,
  eid: number,
  side: 'inputs' | 'outputs',
  port: string,
  call: string,
): [Node, PortType] {
  const node = circuit.nodes.get(eid)
  if (node === undefined)
    throw new BitstateError(`${call}: entity ${shown(eid)} is not a node. Call addNode first.`)
  const type = typeOf(node.kind[side], port)
  if (type) return [node, type]
  const valid = listed(Object.keys(node.kind[side]))
  throw new BitstateError(
    `${call}: ${shown(port)} is not one of the ${side} of "${node.name}". They are: ${valid}.`,
  )
}

/** Joins an output to an input of the same type. A level input takes one wire; a pulse input any number. */
export function connect(world: World, from: number, output: string, to: number, input: string): void {
  const circuit = circuitOf(world)
  const [source, sent] = portOf(circuit, from, 'outputs', output, 'connect')
  const [target, taken] = portOf(circuit, to, 'inputs', input, 'connect')
  if (circuit.find(source, output, target, input)) return
  const end = `${target.name}.${input}`
  if (sent !== taken) {
    throw new BitstateError(
      `connect: "${source.name}.${output}" gives a ${sent}, but "${end}" takes a ${taken}.`,
    )
  }
  if (taken !== 'pulse' && target.incoming.some((wire) => wire.input === input)) {
    throw new BitstateError(`connect: "${end}" already has a wire. Join the two through a gate.`)
  }
  circuit.connect(source, output, target, input)
}

/** Removes a wire, with whatever is on its way along it. Returns whether there was one. */
export function disconnect(world: World, from: number, output: string, to: number, input: string): boolean {
  const circuit = circuitOf(world)
  const target = circuit.nodes.get(to)
  const wire = target && circuit.find(circuit.nodes.get(from), output, target, input)
  if (wire) circuit.disconnect(wire)
  return wire !== undefined
}

/** Sets an output's level, or with no value sends a pulse. It reaches the inputs wired to it on the next tick. */
export function emit(world: World, eid: number, output: string, value?: PortValue): void {
  const circuit = circuitOf(world)
  const [node, type] = portOf(circuit, eid, 'outputs', output, 'emit')
  const valid =
    type === 'pulse' ? value === undefined : typeof value === type && Number.isFinite(Number(value))
  if (!valid) {
    const wanted = type === 'pulse' ? 'no value' : type === 'number' ? 'a finite number' : 'true or false'
    throw new BitstateError(`emit: "${node.name}.${output}" takes ${wanted}, but got ${shown(value)}.`)
  }
  circuit.emit(node, output, Number(value ?? 1))
}

/** The level of a node's port: its output of that name, else its input. A pulse reads false. */
export function readPort(world: World, eid: number, port: string): PortValue {
  const circuit = circuitOf(world)
  const side = typeOf(circuit.nodes.get(eid)?.kind.outputs ?? {}, port) ? 'outputs' : 'inputs'
  const [node, type] = portOf(circuit, eid, side, port, 'readPort')
  return levelOf(node[side], port, type)
}
