// A wiring in the shape that the canvas library draws.
import type { Edge, Node } from '@xyflow/react'
import type { PortType, Wiring } from 'bitstate/authoring'
import { BUILT_IN_KINDS } from 'bitstate/authoring'
import { createContext, useContext, useSyncExternalStore } from 'react'
import type { Wire } from '../edits.ts'
import { kindNamed, splitEnd, type Workbench } from '../workbench.ts'

export type Card = Node<{ name: string; node: Wiring['nodes'][string] }>
export type Cable = Edge<{ wire: Wire; type: PortType }>

export const BenchContext = createContext<Workbench | null>(null)
export const useBench = () => useContext(BenchContext) as Workbench

/** Renders again only when what `read` gives has changed. */
export function useLive<Value>(read: (bench: Workbench) => Value): Value {
  const bench = useBench()
  return useSyncExternalStore(bench.subscribe, () => read(bench))
}

/** The library puts ids into CSS selectors, so a name goes in as its character codes. */
const idOf = (name: string) => Array.from(name, (letter) => letter.codePointAt(0)).join('_')
const nameOf = (id: string) => id.replace(/(\d+)_?/g, (_, code) => String.fromCodePoint(Number(code)))

export const endOf = (id: string, port?: string | null) => `${nameOf(id)}.${port}`

/** `before` lends each card its measured size and whether it is selected. */
export function cardsOf({ nodes }: Wiring, before: readonly Card[]): Card[] {
  const old = new Map(before.map((card) => [card.id, card]))
  return Object.entries(nodes).map(([name, node]) => {
    const [x, y] = node.at ?? [0, 0]
    const known = old.get(idOf(name))
    return {
      ...(known?.data.node.kind === node.kind && known),
      id: idOf(name),
      type: 'card',
      position: { x, y },
      data: { name, node },
      ariaLabel: name,
      deletable: BUILT_IN_KINDS.includes(kindNamed(node.kind)),
    }
  })
}

export function cablesOf({ nodes, wires }: Wiring): Cable[] {
  return wires.map((wire) => {
    const [[from, output], [to, input]] = [splitEnd(wire.from), splitEnd(wire.to)]
    return {
      id: `${idOf(wire.from)}-${idOf(wire.to)}`,
      type: 'cable',
      source: idOf(from),
      sourceHandle: output,
      target: idOf(to),
      targetHandle: input,
      data: { wire, type: kindNamed(nodes[from].kind).outputs[output] },
      ariaLabel: `${wire.from} to ${wire.to}`,
    }
  })
}
