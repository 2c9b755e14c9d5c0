// The calls by which a game gives its entities ports, joins them, and drives their outputs.
import type { World } from 'bitecs'
import type { EventOf } from '../../events/define.ts'
import { defineMachine } from '../../machine/define/define.ts'
import { addMachine } from '../../machine/run/lifecycle.ts'
import { register } from '../../machine/run/register.ts'
import { runtimeOf } from '../../machine/run/runtime.ts'
import { BitstateError, listed, shown } from '../../world/error.ts'
import { requireEntity, simulationOf, subsystemOf } from '../../world/simulation.ts'
import { type Board, MAX_PULSES, type Node, type Settings, Signal, setLevel } from './board.ts'
import { builtInNamed, type NodeKind, type PortType, type PortValue, typeOf } from './kind.ts'
import { Elapsed, react } from './logic.ts'
import { SavedBoard } from './section.ts'

export const boardOf = (world: World): Board => subsystemOf(simulationOf(world), SavedBoard)

function arrive(world: World, eid: number, { from, data }: EventOf<typeof Signal>): void {
  const board = boardOf(world)
  const node = board.nodes.get(eid)
  if (node === undefined) return
  const { output, input, value } = data
  const type = typeOf(node.kind.inputs, input)
  // What an entity emits as it is removed, such as a pickup's "taken", outlives its wire.
  const isParting = type === 'pulse' && from === 0
  const current =
    output === ''
      ? !node.incoming.some((wire) => wire.input === input)
      : isParting || board.find(board.nodes.get(from), output, node, input) !== undefined
  if (!type || !current || (type !== 'pulse' && !setLevel(node.inputs, input, value))) return
  for (
    let left = type === 'pulse' ? Math.min(value, MAX_PULSES) : 1;
    left > 0 && board.nodes.get(eid) === node;
    left--
  ) {
    if (builtInNamed(node.kind.name)) react(board, node, input)
    else node.kind.receive?.(world, eid, input, type === 'number' ? value : value !== 0)
  }
}

function elapse(world: World, eid: number, { data }: EventOf<typeof Elapsed>): void {
  const board = boardOf(world)
  const node = board.nodes.get(eid)
  if (node?.settings.ms === data.ms) board.emit(node, 'out', data.value)
}

/** Every node runs this machine, which is how its signals reach it. */
const Wired = /* @__PURE__ */ defineMachine(
  { id: 'wiring', on: { 'wiring.signal': { actions: arrive }, 'wiring.elapsed': { actions: elapse } } },
  { events: [Signal, Elapsed] },
)

/** Prepares a world for wiring, with the game's kinds. Their entities then join through `addNode`. */
export function addWiring<W extends World>(world: W, kinds: readonly NodeKind<W>[]): void {
  const board = boardOf(world)
  if (!Array.isArray(kinds) || kinds.some((kind) => kind?.settings === undefined)) {
    throw new BitstateError('addWiring needs a list of kinds made by defineKind.')
  }
  for (const kind of kinds) {
    if ((board.kinds.get(kind.name) ?? kinds.find(({ name }) => name === kind.name)) === kind) continue
    throw new BitstateError(`addWiring: two kinds are named "${kind.name}". Define a kind once.`)
  }
  register(runtimeOf(board.sim), Wired, 'addWiring')
  for (const kind of kinds) board.kinds.set(kind.name, kind)
}

export function attach(board: Board, eid: number, name: string, kind: NodeKind, settings: Settings): Node {
  addMachine(board.sim.world, eid, Wired)
  return board.add(eid, name, kind, settings)
}

/** Gives an entity the ports of a kind, and the name by which a wiring knows it. */
export function addNode<W extends World>(world: W, eid: number, kind: NodeKind<W>, name: string): void {
  const board = boardOf(world)
  requireEntity(board.sim, eid, 'addNode')
  const refuse = (problem: string) => new BitstateError(`addNode ${shown(name)}: ${problem}.`)
  if (board.kinds.get(kind?.name) !== kind || builtInNamed(kind.name))
    throw refuse('its kind must be one listed in addWiring')
  if (typeof name !== 'string' || name === '') throw refuse('a node needs a name')
  if (board.byName.has(name)) throw refuse('another node has that name')
  if (board.nodes.has(eid)) throw refuse(`entity ${eid} is already the node "${board.nodes.get(eid)?.name}"`)
  attach(board, eid, name, kind, {})
}

/** The entity of the node with that name, or 0. */
export const findNode = (world: World, name: string): number => boardOf(world).byName.get(name)?.eid ?? 0

function portOf(
  board: Board,
  eid: number,
  side: 'inputs' | 'outputs',
  port: string,
  call: string,
): [Node, PortType] {
  const node = board.nodes.get(eid)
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
  const board = boardOf(world)
  const [source, sent] = portOf(board, from, 'outputs', output, 'connect')
  const [target, taken] = portOf(board, to, 'inputs', input, 'connect')
  if (board.find(source, output, target, input)) return
  const end = `${target.name}.${input}`
  if (sent !== taken) {
    throw new BitstateError(
      `connect: "${source.name}.${output}" gives a ${sent}, but "${end}" takes a ${taken}.`,
    )
  }
  if (taken !== 'pulse' && target.incoming.some((wire) => wire.input === input)) {
    throw new BitstateError(`connect: "${end}" already has a wire. Join the two through a gate.`)
  }
  board.connect(source, output, target, input)
}

/** Removes a wire, with whatever is on its way along it. Returns whether there was one. */
export function disconnect(world: World, from: number, output: string, to: number, input: string): boolean {
  const board = boardOf(world)
  const target = board.nodes.get(to)
  const wire = target && board.find(board.nodes.get(from), output, target, input)
  if (wire) board.disconnect(wire)
  return wire !== undefined
}

/** Sets an output's level, or with no value sends a pulse. It reaches the inputs wired to it on the next tick. */
export function emit(world: World, eid: number, output: string, value?: PortValue): void {
  const board = boardOf(world)
  const [node, type] = portOf(board, eid, 'outputs', output, 'emit')
  const valid =
    type === 'pulse' ? value === undefined : typeof value === type && Number.isFinite(Number(value))
  if (!valid) {
    const wanted = type === 'pulse' ? 'no value' : type === 'number' ? 'a finite number' : 'true or false'
    throw new BitstateError(`emit: "${node.name}.${output}" takes ${wanted}, but got ${shown(value)}.`)
  }
  board.emit(node, output, Number(value ?? 1))
}

/** The level of a node's port: its output of that name, else its input. A pulse reads false. */
export function readPort(world: World, eid: number, port: string): PortValue {
  const board = boardOf(world)
  const side = typeOf(board.nodes.get(eid)?.kind.outputs ?? {}, port) ? 'outputs' : 'inputs'
  const [node, type] = portOf(board, eid, side, port, 'readPort')
  const level = node[side].get(port) ?? 0
  return type === 'number' ? level : level !== 0
}
