import { addEntity, removeEntity, type World } from 'bitecs'
import { DefinitionError, Problems } from '../../machine/define/problems.ts'
import { BitstateError, isRecord, shown } from '../../world/error.ts'
import { checkWiring, type Wiring } from './check.ts'
import type { Node } from './circuit.ts'
import { builtInNamed } from './kind.ts'
import { evaluate, startDelay } from './logic.ts'
import { attach, circuitOf } from './nodes.ts'

/**
 * Makes the world's wires and built-in nodes those of `wiring`, so calling it again is a hot reload. Nodes that
 * keep their name and kind keep their levels. On any mistake the world is untouched.
 */
export function applyWiring(world: World, wiring: Wiring): void {
  const circuit = circuitOf(world)
  if (!isRecord(wiring))
    throw new BitstateError(`applyWiring needs { nodes, wires }, but got ${shown(wiring)}.`)
  const problems = new Problems()
  const { nodes, wires } = checkWiring(wiring, [...circuit.kinds.values()], problems)
  const theGames = circuit.inOrder().filter(({ kind }) => !builtInNamed(kind.name))
  for (const { name, kind } of nodes) {
    const existing = circuit.byName.get(name)
    if (!kind || existing?.kind === kind) continue
    if (existing && !builtInNamed(existing.kind.name)) {
      problems.add(['nodes', name], `in this world it is of the kind "${existing.kind.name}".`)
    } else if (!builtInNamed(kind.name)) {
      problems.unknown(
        ['nodes', name],
        'entity added with addNode as',
        name,
        theGames.map((node) => node.name),
      )
    }
  }
  if (problems.found.length > 0) throw new DefinitionError('The wiring', problems.found)

  const kinds = new Map(nodes.map(({ name, kind }) => [name, kind]))
  for (const { eid, name, kind } of circuit.inOrder()) {
    if (builtInNamed(kind.name) && kinds.get(name) !== kind) removeEntity(world, eid)
  }
  const placed = new Map<string, Node>()
  for (const { name, kind, settings } of nodes) {
    if (!kind) continue
    const node = circuit.byName.get(name) ?? attach(circuit, addEntity(world), name, kind, settings)
    const isRetimed = node.settings.ms !== settings.ms
    node.settings = settings
    if (isRetimed) startDelay(circuit, node)
    placed.set(name, node)
  }
  const ends = wires.map(
    ({ from, output, to, input }) =>
      [placed.get(from.name) as Node, output, placed.get(to.name) as Node, input] as const,
  )
  const kept = new Set(ends.map((end) => circuit.find(...end)))
  for (const node of circuit.inOrder()) {
    for (const wire of node.outgoing.filter((each) => !kept.has(each))) circuit.disconnect(wire)
  }
  for (const end of ends) if (!circuit.find(...end)) circuit.connect(...end)
  for (const node of placed.values()) evaluate(circuit, node)
}

/** The world's nodes and wires as they are now, ready for `writeWiring`. */
export function getWiring(world: World): Wiring {
  const nodes = circuitOf(world).inOrder()
  const kinds = nodes.map(({ kind }) => kind).filter(({ name }) => !builtInNamed(name))
  return {
    kinds: Object.fromEntries(kinds.map(({ name, inputs, outputs }) => [name, { inputs, outputs }])),
    nodes: Object.fromEntries(
      nodes.map(({ name, kind, settings }) => [name, { kind: kind.name, ...settings }]),
    ),
    wires: nodes.flatMap(({ name, outgoing }) =>
      outgoing.map(({ output, to, input }) => ({ from: `${name}.${output}`, to: `${to.name}.${input}` })),
    ),
  }
}
