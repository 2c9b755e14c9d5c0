// Nodes, levels and wires in a snapshot. Kinds and ports are saved by name.

import type { Restoring, Saved } from '../../../components/saved.ts'
import { countIn, damaged, listIn, refuse, textIn } from '../../snapshot/codec/checks.ts'
import { isSetting } from './check.ts'
import { Circuit, MAX_PULSES, type Settings } from './circuit.ts'
import { type NodeKind, type Ports, typeOf } from './kind.ts'

const sorted = (pairs: Iterable<[string, number | string]>) => [...pairs].sort(([a], [b]) => (a < b ? -1 : 1))

function save(circuit: Circuit, withHandles: boolean): Saved {
  if (circuit.nodes.size === 0) return null
  return circuit.inOrder().map(({ eid, name, kind, settings, inputs, outputs, outgoing }) => [
    eid,
    name,
    kind.name,
    sorted(Object.entries(settings)),
    sorted(inputs),
    sorted(outputs),
    outgoing.map(({ output, to, input, sentTick, handle, pulses }) => {
      const sent = sentTick === circuit.sim.tick ? [sentTick, withHandles ? handle : 0, pulses] : []
      return [output, to.eid, input, ...sent]
    }),
  ])
}

function portIn(kind: NodeKind, ports: Ports, saved: unknown): string {
  const port = textIn(saved, 'a port')
  if (!typeOf(ports, port))
    refuse(`the snapshot uses the port "${port}", which the kind "${kind.name}" no longer has`)
  return port
}

function levelsIn(kind: NodeKind, ports: Ports, saved: unknown): [string, number][] {
  return listIn(saved, 'levels').map((pair) => {
    const [port, level] = listIn(pair, 'a level')
    return [portIn(kind, ports, port), Number.isFinite(level) ? (level as number) : damaged('a level')]
  })
}

function nodeIn(circuit: Circuit, saved: unknown, restoring: Restoring) {
  const [id, name, kindName, pairs, inputs, outputs, wires] = listIn(saved, 'a node')
  const eid = countIn(id, 'a node')
  const kind =
    circuit.kinds.get(textIn(kindName, 'a kind')) ??
    refuse(`the snapshot has a node of the kind "${kindName}". List that kind in addWiring first`)
  const settings: Settings = Object.fromEntries(
    listIn(pairs, 'settings').map((pair) => listIn(pair, 'a setting')),
  )
  const settled = Object.keys(kind.settings).every((key) => isSetting(kind, key, settings[key]))
  if (!settled || !restoring.isAlive(eid)) damaged('a node')
  return {
    eid,
    name: textIn(name, 'a node'),
    kind,
    settings,
    inputs: levelsIn(kind, kind.inputs, inputs),
    outputs: levelsIn(kind, kind.outputs, outputs),
    wires: listIn(wires, 'wires'),
  }
}

function load(circuit: Circuit, saved: Saved, restoring: Restoring): () => void {
  const nodes = listIn(saved ?? [], 'wiring').map((node) => nodeIn(circuit, node, restoring))
  const places = new Map(nodes.map(({ eid }, place) => [eid, place]))
  if (places.size !== nodes.length || new Set(nodes.map(({ name }) => name)).size !== nodes.length)
    damaged('wiring')
  const wires = nodes.flatMap(({ kind, wires }, from) =>
    wires.map((wire) => {
      const [port, target, targetPort, sentTick, handle = 0, pulses = 0] = listIn(wire, 'a wire')
      const to = places.get(countIn(target, 'a wire')) ?? damaged('a wire')
      const other = nodes[to].kind
      const [output, input] = [portIn(kind, kind.outputs, port), portIn(other, other.inputs, targetPort)]
      if (kind.outputs[output] !== other.inputs[input]) {
        refuse(
          `the snapshot wires "${kind.name}.${output}" to "${other.name}.${input}", whose types now differ`,
        )
      }
      const sent = {
        sentTick: sentTick === undefined ? -1 : countIn(sentTick, 'a wire'),
        handle: countIn(handle, 'a wire'),
        pulses: Math.min(countIn(pulses, 'a wire'), MAX_PULSES),
      }
      return { from, output, to, input, sent }
    }),
  )
  return () => {
    circuit.nodes.clear()
    circuit.byName.clear()
    const made = nodes.map(({ eid, name, kind, settings, inputs, outputs }) => {
      const node = circuit.add(eid, name, kind, settings)
      for (const [port, level] of inputs) node.inputs.set(port, level)
      for (const [port, level] of outputs) node.outputs.set(port, level)
      return node
    })
    for (const { from, output, to, input, sent } of wires)
      Object.assign(circuit.link(made[from], output, made[to], input), sent)
  }
}

export class SavedCircuit extends Circuit {
  readonly name = 'wiring'

  save(): Saved {
    return save(this, true)
  }

  digest(): Saved {
    return save(this, false)
  }

  load(saved: Saved, restoring: Restoring): () => void {
    return load(this, saved, restoring)
  }
}
