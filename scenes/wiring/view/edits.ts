// A change of wiring as edits of its file, so that the file keeps its comments and its order.
import type { FileEdit, Wiring } from 'bitstate/authoring'

export type Wire = Wiring['wires'][number]

export const isSame = (a: Wire, b: Wire) => a.from === b.from && a.to === b.to

const missingFrom = (wires: readonly Wire[], others: readonly Wire[]) =>
  wires.filter((wire) => !others.some((other) => isSame(wire, other)))

/** `shown` is how the canvas has the file's nodes, with the settings that the file leaves out filled in. */
function nodeEdits(file: Wiring['nodes'], shown: Wiring['nodes'], wanted: Wiring['nodes']): FileEdit[] {
  const gone = Object.keys(file).filter((name) => !Object.hasOwn(wanted, name))
  const changes = Object.entries(wanted).flatMap(([name, node]): FileEdit[] => {
    if (!Object.hasOwn(file, name) || file[name].kind !== node.kind)
      return [{ set: ['nodes', name], value: node }]
    return Object.entries(node)
      .filter(([key, value]) => String(value) !== String(file[name][key] ?? shown[name]?.[key]))
      .map(([key, value]) => ({ set: ['nodes', name, key], value }))
  })
  return [...gone.map((name) => ({ remove: ['nodes', name] })), ...changes]
}

/** A new wire that shares an end with one that has gone is that wire, moved. */
function wireEdits(file: readonly Wire[], wanted: readonly Wire[]): FileEdit[] {
  const gone = missingFrom(file, wanted)
  let count = file.length
  const changes = missingFrom(wanted, file).map((wire) => {
    const index = gone.findIndex(({ from, to }) => from === wire.from || to === wire.to)
    const place = index < 0 ? count++ : file.indexOf(gone.splice(index, 1)[0])
    return { set: ['wires', place], value: wire }
  })
  return [...changes, ...gone.toReversed().map((wire) => ({ remove: ['wires', file.indexOf(wire)] }))]
}

export const editsBetween = (file: Wiring, shown: Wiring, wanted: Wiring): FileEdit[] => [
  ...nodeEdits(file.nodes, shown.nodes, wanted.nodes),
  ...wireEdits(file.wires, wanted.wires),
]
