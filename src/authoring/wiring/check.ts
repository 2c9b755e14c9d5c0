// Checks a wiring, given as plain data, against the kinds that are known.
import type { Place, Problems } from '../../machine/define/problems.ts'
import { isRecord, shown } from '../../world/error.ts'
import { isDuration } from '../../world/time.ts'
import { HEADER_KEYS } from '../files/format.ts'
import type { Settings } from './circuit.ts'
import {
  BUILT_IN_KINDS,
  builtInNamed,
  isPortName,
  type NodeKind,
  PORT_TYPES,
  type Ports,
  typeOf,
} from './kind.ts'

/** Nodes and wires as plain data, in the shape of a wiring file. */
export interface Wiring {
  readonly description?: string
  /** The ports of the game's kinds, so that the file can be checked without the game. */
  readonly kinds?: { readonly [name: string]: { readonly inputs?: Ports; readonly outputs?: Ports } }
  /** `at` is a place on an editor's canvas. Any other key is a setting of a built-in kind. */
  readonly nodes: {
    readonly [name: string]: {
      readonly kind: string
      readonly at?: readonly number[]
      readonly [setting: string]: unknown
    }
  }
  /** Each end is `node.port`. */
  readonly wires: readonly { readonly from: string; readonly to: string }[]
}

export interface CheckedNode {
  readonly name: string
  readonly kindName: string
  /** Missing for a kind that is taken on trust. */
  readonly kind: NodeKind | undefined
  readonly settings: Settings
}

export interface CheckedWire {
  readonly from: CheckedNode
  readonly output: string
  readonly to: CheckedNode
  readonly input: string
}

export function isSetting(kind: NodeKind, key: string, value: unknown): boolean {
  const allowed = kind.settings[key]
  if (typeof allowed !== 'number') return allowed.includes(value as string)
  return key === 'ms' ? isDuration(value) : Number.isFinite(value)
}

function entriesOf(value: unknown, place: Place, problems: Problems): [string, unknown][] {
  if (value !== undefined && value !== null && !isRecord(value))
    problems.expected(place, 'names with values', value)
  return isRecord(value) ? Object.entries(value) : []
}

/** With `known` null, the game's kinds are those that the file declares, and any other is taken on trust. */
export function checkWiring(
  config: Record<string, unknown>,
  known: readonly NodeKind[] | null,
  problems: Problems,
) {
  problems.keys([], config, ['description', 'kinds', 'nodes', 'wires', ...HEADER_KEYS])
  if (typeof (config.description ?? '') !== 'string')
    problems.expected(['description'], 'text', config.description)
  const declared = entriesOf(config.kinds, ['kinds'], problems).map(([name, ports]) =>
    checkKind(name, ports, problems),
  )
  const kinds = new Map([...(known ?? declared), ...BUILT_IN_KINDS].map((kind) => [kind.name, kind]))
  const trusting = known === null && config.kinds === undefined
  const nodes = new Map<string, CheckedNode>()
  for (const [name, node] of entriesOf(config.nodes, ['nodes'], problems)) {
    nodes.set(name, checkNode(name, node, kinds, trusting, problems))
  }
  const list = config.wires ?? []
  if (!Array.isArray(list)) problems.expected(['wires'], 'a list of { from, to }', list)
  return { nodes: [...nodes.values()], wires: checkWires(Array.isArray(list) ? list : [], nodes, problems) }
}

function checkKind(name: string, config: unknown, problems: Problems): NodeKind {
  const place = ['kinds', name]
  if (builtInNamed(name)) problems.add(place, `"${name}" is built in, and needs no declaring.`)
  const sides = Object.fromEntries(entriesOf(config, place, problems))
  problems.keys(place, sides, ['inputs', 'outputs'])
  const [inputs, outputs] = ['inputs', 'outputs'].map((side) => {
    const ports = entriesOf(sides[side], [...place, side], problems)
    for (const [port, type] of ports) {
      if (!isPortName(port))
        problems.add([...place, side, port], "a port's name is not empty and has no dot.")
      if (!PORT_TYPES.includes(type as string))
        problems.unknown([...place, side, port], 'port type', String(type), PORT_TYPES)
    }
    return Object.fromEntries(ports) as Ports
  })
  return { name, inputs, outputs, settings: {} }
}

function checkNode(
  name: string,
  config: unknown,
  kinds: Map<string, NodeKind>,
  trusting: boolean,
  problems: Problems,
): CheckedNode {
  const place = ['nodes', name]
  if (name === '') problems.add(place, 'a node needs a name.')
  if (!isRecord(config) || typeof config.kind !== 'string') {
    problems.expected(place, 'a node such as { kind: gate }', config)
    return { name, kindName: '', kind: undefined, settings: {} }
  }
  const kind = kinds.get(config.kind)
  if (!kind && !trusting) problems.unknown([...place, 'kind'], 'kind', config.kind, kinds.keys())
  const allowed = Object.entries(kind?.settings ?? {})
  if (kind || trusting) problems.keys(place, config, ['kind', 'at', ...allowed.map(([key]) => key)])
  const { at = [0, 0] } = config
  if (!Array.isArray(at) || at.length !== 2) problems.expected([...place, 'at'], '[x, y]', at)
  else {
    for (const [i, value] of at.entries()) {
      if (!Number.isFinite(value)) problems.expected([...place, 'at', i], 'a number', value)
    }
  }
  const settings = allowed.map(([key, choices]) => {
    const value = config[key] ?? (typeof choices === 'number' ? choices : choices[0])
    if (kind && !isSetting(kind, key, value)) {
      if (typeof choices !== 'number') problems.unknown([...place, key], key, String(value), choices)
      else problems.expected([...place, key], key === 'ms' ? '0 or more milliseconds' : 'a number', value)
    }
    return [key, value]
  })
  return { name, kindName: config.kind, kind, settings: Object.fromEntries(settings) }
}

function checkEnd(
  text: unknown,
  side: 'inputs' | 'outputs',
  nodes: Map<string, CheckedNode>,
  place: Place,
  problems: Problems,
) {
  const dot = typeof text === 'string' ? text.lastIndexOf('.') : -1
  if (typeof text !== 'string' || dot < 1 || dot === text.length - 1) {
    problems.expected(place, 'node.port', text)
    return null
  }
  const [name, port] = [text.slice(0, dot), text.slice(dot + 1)]
  const node = nodes.get(name)
  const type = node?.kind && typeOf(node.kind[side], port)
  if (!node) problems.unknown(place, 'node', name, nodes.keys())
  else if (node.kind && !type) problems.unknown(place, side.slice(0, -1), port, Object.keys(node.kind[side]))
  // A misspelt type is reported where it is declared, and not again for each wire.
  else return { node, port, type: PORT_TYPES.includes(type as string) ? type : undefined }
  return null
}

function checkWires(list: unknown[], nodes: Map<string, CheckedNode>, problems: Problems): CheckedWire[] {
  const sources = new Map<unknown, Set<unknown>>()
  return list.flatMap((wire, i) => {
    const place = ['wires', i]
    if (!isRecord(wire)) {
      problems.expected(place, 'a wire such as { from: plate.pressed, to: door.open }', wire)
      return []
    }
    problems.keys(place, wire, ['from', 'to'])
    const from = checkEnd(wire.from, 'outputs', nodes, [...place, 'from'], problems)
    const to = checkEnd(wire.to, 'inputs', nodes, [...place, 'to'], problems)
    if (!from || !to) return []
    const others = sources.get(wire.to) ?? new Set()
    if (from.type && to.type && from.type !== to.type) {
      problems.add(
        place,
        `${shown(wire.from)} gives a ${from.type}, but ${shown(wire.to)} takes a ${to.type}.`,
      )
    } else if (others.has(wire.from)) problems.add(place, 'this wire is listed twice.')
    else if (others.size > 0 && (to.type ?? from.type ?? 'pulse') !== 'pulse') {
      problems.add(place, `${shown(wire.to)} already has a wire. Join the two through a gate.`)
    }
    sources.set(wire.to, others.add(wire.from))
    return [{ from: from.node, output: from.port, to: to.node, input: to.port }]
  })
}
