// A grove's contents by name, so that they outlive a change of definition. Saves and reloads both use it.
import { FIRST_HOST, type Grove, HEARD, NOBODY } from './grove.ts'
import { type Node, type Program, RUNNING } from './program.ts'

export type Progress = {
  readonly id: string
  /** For each node, in document order. */
  readonly paths: readonly string[]
  readonly kinds: readonly string[]
  /** The node that each number of a row belongs to. */
  readonly cellNodes: readonly number[]
  /** Machine id and state path, by owner from FIRST_HOST up, in order of first use. */
  readonly hosts: readonly (readonly string[])[]
  /** Ascending, with a row each in the columns below. One with no owner has only a cooldown left. */
  readonly eids: Uint32Array
  readonly owners: Uint16Array
  readonly marks: Uint8Array
  readonly cells: Float64Array
}

/** Leaves out all that depends on the past: dead cells, spent cooldowns, and the order in which hosts were registered. */
export function readProgress(grove: Grove, tick: number): Progress {
  const { nodes, cells: width, id } = grove.program
  const withCell = nodes.filter(({ cell }) => cell >= 0)
  const cooldowns = withCell.filter(({ kind }) => kind === 'cooldown')
  const isCooling = (eid: number) => cooldowns.some(({ cell }) => grove.cells[eid * width + cell] > tick)
  const listed: number[] = []
  for (let eid = 0; eid < grove.owners.length; eid++) {
    if (grove.owners[eid] !== NOBODY || isCooling(eid)) listed.push(eid)
  }
  const used: number[] = []
  const owners = new Uint16Array(listed.length)
  const marks = new Uint8Array(listed.length * nodes.length)
  const cells = new Float64Array(listed.length * width)
  listed.forEach((eid, row) => {
    const owner = grove.owners[eid]
    if (owner >= FIRST_HOST && !used.includes(owner)) used.push(owner)
    owners[row] = owner < FIRST_HOST ? owner : FIRST_HOST + used.indexOf(owner)
    for (let i = 0; i < nodes.length; i++) marks[row * nodes.length + i] = grove.marks[eid * nodes.length + i]
    for (const { kind, index, cell } of withCell) {
      const value = grove.cells[eid * width + cell]
      const isLive = kind === 'cooldown' ? value > tick : marks[row * nodes.length + index] === RUNNING
      if (isLive) cells[row * width + cell] = value
    }
  })
  return {
    id,
    paths: nodes.map(({ path }) => path),
    kinds: nodes.map(({ kind }) => kind),
    cellNodes: withCell.map(({ index }) => index),
    hosts: used.map((owner) => grove.hosts[owner - FIRST_HOST]).map(({ machine, path }) => [machine, path]),
    eids: Uint32Array.from(listed),
    owners,
    marks,
    cells,
  }
}

/** For each node that the progress names, the program's node with that path and kind. */
export function counterparts({ paths, kinds }: Progress, program: Program): (Node | undefined)[] {
  return paths.map((path, i) => {
    const node = program.byPath.get(path)
    return node?.kind === kinds[i] ? node : undefined
  })
}

/** The innermost running node of a row that has no counterpart, or -1. */
export function lostNode({ marks }: Progress, nodes: readonly (Node | undefined)[], row: number): number {
  let i = nodes.length - 1
  while (i >= 0 && (nodes[i] !== undefined || marks[row * nodes.length + i] !== RUNNING)) i--
  return i
}

/** The grove must be empty, and each running node must have a counterpart. Everyone is left awake. */
export function writeProgress(grove: Grove, progress: Progress): void {
  const { eids, owners, marks, cells, cellNodes } = progress
  const nodes = counterparts(progress, grove.program)
  const hosts = progress.hosts.map(([machine, path]) => grove.ownerFor({ machine, path }))
  const waits = grove.program.nodes.filter(({ kind }) => kind === 'waitFor')
  eids.forEach((eid, row) => {
    const owner = owners[row]
    const at = eid * grove.stride
    const cellAt = eid * grove.program.cells
    grove.reserve(eid)
    for (let cell = 0; cell < cellNodes.length; cell++) {
      const node = nodes[cellNodes[cell]]
      if (node && node.cell >= 0) grove.cells[cellAt + node.cell] = cells[row * cellNodes.length + cell]
    }
    if (owner === NOBODY) return
    grove.add(eid, owner < FIRST_HOST ? owner : hosts[owner - FIRST_HOST])
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i]
      if (node) grove.marks[at + node.index] = marks[row * nodes.length + i]
    }
    for (const { index, cell } of waits) {
      if (grove.marks[at + index] === RUNNING && grove.cells[cellAt + cell] !== HEARD)
        grove.listeners[index].add(eid)
    }
  })
}
