import type { Simulation } from '../../components/simulation.ts'
import { firstCell, firstMark, rowLength, type TreeState } from '../../components/tree-state.ts'
import { IdSet } from '../collections/id-set.ts'
import type { Host } from '../machine/compile/activity.ts'
import { Deadlines, NEVER } from './deadlines.ts'
import { HEARD, IDLE, type Node, type Program, programOf, RUNNING } from './program.ts'
import { keptUntil, nextWork } from './sleep.ts'
import type { Tree } from './types.ts'

/**
 * An entity's owner is one of these, or FIRST_HOST plus the index of the state that runs the tree. A row that is
 * kept after the run, for a cooldown or a place to resume at, has its last owner negated.
 */
export const NOBODY = 0
export const ALONE = 1
export const FIRST_HOST = 2

/** One tree in one world: who has it, and who is awake or listening. The progress is in the world's TreeState. */
export class TreeStore {
  readonly sim: Simulation
  readonly state: TreeState
  readonly deadlines: Deadlines
  /** Its number in the rows. A store that replaces another takes it over. */
  readonly slot: number
  /** Its place among the world's trees, in order of their ids. */
  rank = 0
  readonly tree: Tree
  readonly program: Program
  /** The tree, and the other definitions that are names for it. Each is a component of all who run it alone. */
  readonly editions = new Set<Tree>()
  /** Whether `reloadTree` chose the tree, so that any definition with its id is a name for it. */
  isReloaded = false
  /** Whether a state has ever had it. */
  wasHosted = false
  readonly hosts: Host[] = []
  rowCount = 0

  /** Who has work on the next run of the system. This and the listeners follow from the rows. */
  readonly awake = new IdSet()
  /** For each waitFor: who waits there for an event that has not come. */
  readonly listeners = new Map<Node, IdSet>()
  private readonly rowLength: number

  constructor(sim: Simulation, state: TreeState, slot: number, tree: Tree) {
    this.sim = sim
    this.state = state
    this.deadlines = new Deadlines(sim, state)
    this.slot = slot
    this.tree = tree
    this.program = programOf(tree, '')
    this.editions.add(tree)
    this.rowLength = rowLength(this.program.cells, this.program.nodes.length)
    for (const node of this.program.nodes) if (node.kind === 'waitFor') this.listeners.set(node, new IdSet())
  }

  rowOf(eid: number): number {
    return this.state.rowOf(eid, this.slot)
  }

  firstMarkOf(row: number): number {
    return firstMark(row, this.program.cells)
  }

  /** The entities that have a row, ascending. */
  entities(): number[] {
    return this.rowCount === 0 ? [] : this.state.entities().filter((eid) => this.rowOf(eid) !== 0)
  }

  ownerOf(eid: number): number {
    const row = this.rowOf(eid)
    return row === 0 ? NOBODY : Math.max(this.state.ownerOf(row), NOBODY)
  }

  hostOf(eid: number): Host | null {
    const owner = this.ownerOf(eid)
    return owner < FIRST_HOST ? null : this.hosts[owner - FIRST_HOST]
  }

  /** The owner that stands for a state. */
  ownerFor(host: Host): number {
    const hosts = this.hosts
    let i = 0
    while (i < hosts.length && (hosts[i].path !== host.path || hosts[i].machine !== host.machine)) i++
    if (i === hosts.length) hosts.push(host)
    return FIRST_HOST + i
  }

  /** The entity's row, made if it has none. */
  claim(eid: number): number {
    const row = this.rowOf(eid)
    if (row !== 0) return row
    this.rowCount++
    return this.state.add(eid, this.slot, this.rowLength)
  }

  /** The entity must not be running the tree. */
  start(eid: number, owner: number): void {
    const row = this.claim(eid)
    this.state.setOwner(row, owner)
    this.wake(eid, row)
  }

  /** Ends the entity's run. Its row stays for as long as a cooldown or a place to resume at needs it. */
  end(eid: number): void {
    const row = this.rowOf(eid)
    this.clearMarks(eid, row)
    this.state.setOwner(row, -this.state.ownerOf(row))
    this.schedule(eid, row)
  }

  /** Drops the row, and all that it remembers. */
  release(eid: number, row: number): void {
    this.clearMarks(eid, row)
    if (this.state.isAwake(row)) this.awake.delete(eid)
    this.state.remove(eid, row, this.rowLength)
    this.rowCount--
  }

  isListening(row: number, node: Node): boolean {
    const { marks, cells } = this.state
    return (
      marks[this.firstMarkOf(row) + node.index] === RUNNING && cells[firstCell(row) + node.cell] !== HEARD
    )
  }

  listenersAt(node: Node): IdSet {
    return this.listeners.get(node) as IdSet
  }

  wake(eid: number, row: number): void {
    if (this.state.isAwake(row)) return
    this.state.setAwake(row)
    this.awake.add(eid)
  }

  /**
   * Has the entity sleep for as long as a pass could do nothing. Who is awake shows in the order of things, so it
   * must follow from the row alone, and be the same after a restore or a reload.
   */
  schedule(eid: number, row: number): void {
    const { state, sim } = this
    const owner = state.ownerOf(row)
    const tick = owner < NOBODY ? keptUntil(this, eid, row) : nextWork(this, eid, row, owner === ALONE)
    if (tick === NEVER || tick > sim.tick) {
      if (state.isAwake(row)) this.awake.delete(eid)
      state.clearAlarm(row)
      if (tick !== NEVER) state.setAlarm(eid, row, tick)
    } else if (owner < NOBODY) this.release(eid, row)
    else this.wake(eid, row)
  }

  private clearMarks(eid: number, row: number): void {
    const { nodes } = this.program
    const { marks } = this.state
    const at = this.firstMarkOf(row)
    for (let i = 0; i < nodes.length; i++) {
      if (nodes[i].kind === 'waitFor' && this.isListening(row, nodes[i]))
        this.listenersAt(nodes[i]).delete(eid)
      marks[at + i] = IDLE
    }
  }
}
