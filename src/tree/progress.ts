// A store's contents by name, so that they outlive a change of definition. Saves and reloads both use it.
import { firstCell } from '../../components/tree-state.ts'
import type { Host } from '../machine/compile/activity.ts'
import { type Node, type Program, RUNNING } from './program.ts'
import { ALONE, FIRST_HOST, NOBODY, type TreeStore } from './store.ts'

export type Progress = {
  readonly id: string
  /** For each node, in document order. */
  readonly paths: readonly string[]
  readonly kinds: readonly string[]
  /** The node that each cell of a row belongs to. */
  readonly cellNodes: readonly number[]
  /** Machine id and state path, by owner from FIRST_HOST up, in order of first use. */
  readonly hosts: readonly (readonly string[])[]
  /** Ascending, with a row each in the columns below. One with no owner has only a cooldown or a place left. */
  readonly eids: Uint32Array
  readonly owners: Uint16Array
  readonly marks: Uint8Array
  readonly cells: Float64Array
  /**
   * For each row with no owner, in order: whether a state made the run that has ended. It matters only once the tree
   * has left its states, so the checksum leaves it out. Version 1 of the snapshot has none.
   */
  readonly wereHosted?: Uint8Array
}

/** Leaves out all that depends on the past: dead cells, spent cooldowns, and the order in which hosts came. */
export function readProgress(store: TreeStore, entities: readonly number[]): Progress {
  const { state, deadlines, program } = store
  const { nodes, cells: width, lasting } = program
  const withCell = nodes.filter(({ cell }) => cell >= 0)
  const lasts = (eid: number, row: number, node: Node) => {
    const cell = firstCell(row) + node.cell
    return node.kind === 'cooldown' ? !deadlines.hasPassed(eid, cell) : state.cells[cell] !== 0
  }
  const listed = entities.filter(
    (eid) => store.ownerOf(eid) !== NOBODY || lasting.some((node) => lasts(eid, store.rowOf(eid), node)),
  )
  const used: number[] = []
  const wereHosted: number[] = []
  const owners = new Uint16Array(listed.length)
  const marks = new Uint8Array(listed.length * nodes.length)
  const cells = new Float64Array(listed.length * width)
  listed.forEach((eid, i) => {
    const row = store.rowOf(eid)
    const at = store.firstMarkOf(row)
    const owner = state.ownerOf(row)
    if (owner >= FIRST_HOST && !used.includes(owner)) used.push(owner)
    if (owner < NOBODY) wereHosted.push(Number(owner !== -ALONE))
    else owners[i] = owner < FIRST_HOST ? owner : FIRST_HOST + used.indexOf(owner)
    for (let j = 0; j < nodes.length; j++) marks[i * nodes.length + j] = state.marks[at + j]
    for (const node of withCell) {
      const isLive = node.lasts ? lasts(eid, row, node) : state.marks[at + node.index] === RUNNING
      if (isLive) cells[i * width + node.cell] = state.cells[firstCell(row) + node.cell]
    }
  })
  return {
    id: program.id,
    paths: nodes.map(({ path }) => path),
    kinds: nodes.map(({ kind }) => kind),
    cellNodes: withCell.map(({ index }) => index),
    hosts: used.map((owner) => store.hosts[owner - FIRST_HOST]).map(({ machine, path }) => [machine, path]),
    eids: Uint32Array.from(listed),
    owners,
    marks,
    cells,
    wereHosted: Uint8Array.from(wereHosted),
  }
}

/** The nodes of a program that stand for those that a progress names. */
export class Counterparts {
  /** The node of the same kind at each path, or at what `renamed` makes of it. */
  readonly nodes: readonly (Node | undefined)[]
  /** Whether it is also under the same parent, so that a run can go on in it. */
  readonly fits: readonly boolean[]
  private readonly progress: Progress
  private readonly isWhole: boolean

  constructor(progress: Progress, program: Program, renamed = (path: string): string | null => path) {
    const { paths, kinds } = progress
    const byPath = new Map<string, Node>()
    const taken = new Set<Node>()
    this.progress = progress
    this.nodes = paths.map((path, i) => {
      const now = renamed(path)
      const node = now === null ? undefined : program.byPath.get(now)
      if (node?.kind !== kinds[i] || taken.has(node)) return undefined
      byPath.set(path, node)
      taken.add(node)
      return node
    })
    this.fits = paths.map((path, i) => {
      const parent = path === '' ? null : byPath.get(path.slice(0, Math.max(0, path.lastIndexOf('.'))))
      return parent !== undefined && this.nodes[i]?.parent === parent
    })
    this.isWhole = !this.fits.includes(false)
  }

  /** The nodes that a row is running and cannot go on in, outermost first. */
  lostNodes(row: number): number[] {
    const { fits, progress } = this
    if (this.isWhole) return []
    return fits.flatMap((fit, i) => (fit || progress.marks[row * fits.length + i] !== RUNNING ? [] : i))
  }
}

/**
 * Fills an empty store. `hosts` are those of the progress as they are called now; the rows of one that is null are
 * left out. An entity that is running a lost node starts afresh.
 */
export function writeProgress(
  store: TreeStore,
  progress: Progress,
  counterparts: Counterparts,
  hosts: readonly (Host | null)[] = progress.hosts.map(([machine, path]) => ({ machine, path })),
): void {
  const owners = [NOBODY, ALONE, ...hosts.map((host) => (host === null ? NOBODY : store.ownerFor(host)))]
  let ended = 0
  progress.eids.forEach((eid, i) => {
    const saved = progress.owners[i]
    const owner = saved !== NOBODY ? owners[saved] : progress.wereHosted?.[ended++] ? -FIRST_HOST : -ALONE
    if (owner === NOBODY) return
    const row = store.claim(eid)
    store.state.setOwner(row, owner)
    writeCells(store, row, progress, i, counterparts)
    if (owner > NOBODY && counterparts.lostNodes(i).length === 0)
      writeMarks(store, eid, row, progress, i, counterparts)
    store.schedule(eid, row)
  })
}

function writeCells(
  { state }: TreeStore,
  row: number,
  progress: Progress,
  i: number,
  { nodes }: Counterparts,
): void {
  const { cellNodes, cells } = progress
  for (let cell = 0; cell < cellNodes.length; cell++) {
    const node = nodes[cellNodes[cell]]
    if (node === undefined || node.cell < 0) continue
    const value = cells[i * cellNodes.length + cell]
    // A sequence's cell names the child to resume at, by its index.
    const child = node.kind === 'sequence' ? nodes[value] : null
    state.cells[firstCell(row) + node.cell] =
      child === null ? value : child?.parent === node ? child.index : 0
  }
}

function writeMarks(
  store: TreeStore,
  eid: number,
  row: number,
  { marks }: Progress,
  i: number,
  { nodes, fits }: Counterparts,
): void {
  const { state } = store
  const at = store.firstMarkOf(row)
  for (let j = 0; j < nodes.length; j++) {
    const node = nodes[j]
    if (node === undefined || !fits[j]) continue
    const mark = marks[i * nodes.length + j]
    state.marks[at + node.index] = mark
    if (mark !== RUNNING) continue
    if (node.kind === 'waitFor' && store.isListening(row, node)) store.listenersAt(node).add(eid)
    if (node.parent?.kind === 'sequence' && node.parent.lasts)
      state.cells[firstCell(row) + node.parent.cell] = node.index
  }
}
