import type { Simulation } from '../../components/simulation.ts'
import type { Subsystem } from '../../components/subsystem.ts'
import { TreeState } from '../../components/tree-state.ts'
import type { Bitset } from '../collections/bitset.ts'
import type { OpenEvent } from '../events/channel.ts'
import { drain } from '../machine/run/dispatch.ts'
import { TRANSITION } from '../machine/run/frame.ts'
import type { EventReceiver } from '../machine/run/receiver.ts'
import { type Runtime, runtimeOf } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { report } from '../world/calls.ts'
import { BitstateError } from '../world/error.ts'
import { TreeFrame } from './frame.ts'
import { HostData } from './host-data.ts'
import { HEARD, type Node, type Program, RUNNING } from './program.ts'
import { FIRST_HOST, NOBODY, TreeStore } from './store.ts'
import type { Tree } from './types.ts'

/** Trees may wait this long, and two ticks at least, for the first run of their system. */
const PATIENCE_MS = 125

/** A world's trees, and the stack of work in progress on them. */
export class TreeRuntime implements Subsystem, EventReceiver {
  readonly sim: Simulation
  readonly rt: Runtime
  readonly state = new TreeState()
  /** In order of their ids. The list is replaced, never changed. */
  stores: readonly TreeStore[] = []
  /** Slots start at 1. */
  private readonly bySlot: TreeStore[] = []
  private readonly slotsBySerial = new Map<number, number>()
  /** By slot, and then by owner. It is emptied whenever a machine or a tree is replaced. */
  private hostData: (HostData | undefined)[][] = []
  private readonly frames: TreeFrame[] = []
  depth = 0
  /** The ticks left until it is an error that the system has never run; -1 once it has. */
  patience: number

  constructor(sim: Simulation) {
    this.sim = sim
    this.rt = runtimeOf(sim)
    this.rt.receiver = this
    this.patience = Math.max(2, Math.ceil((sim.tickRate * PATIENCE_MS) / 1000))
  }

  /** Makes the tree's store. It replaces any with the same id, which must have no rows left. */
  install(tree: Tree): TreeStore {
    const old = this.storeNamed(tree.id)
    const store = new TreeStore(this.sim, this.state, old?.slot ?? this.stores.length + 1, tree)
    for (const edition of old?.editions ?? []) store.editions.add(edition)
    store.wasHosted = old?.wasHosted ?? false
    this.bySlot[store.slot - 1] = store
    this.stores = [...this.bySlot].sort((a, b) => (a.program.id < b.program.id ? -1 : 1))
    for (const [rank, each] of this.stores.entries()) each.rank = rank
    this.hostData = []
    return store
  }

  /** Makes a definition a name for the store. */
  alias({ serial }: Program, store: TreeStore): void {
    this.slotsBySerial.set(serial, store.slot)
  }

  /** The store of a definition that the world has registered. */
  storeFor({ serial }: Program): TreeStore | undefined {
    const slot = this.slotsBySerial.get(serial)
    return slot === undefined ? undefined : this.bySlot[slot - 1]
  }

  storeNamed(id: string): TreeStore | undefined {
    return this.stores.find(({ program }) => program.id === id)
  }

  storeAt(row: number): TreeStore {
    return this.bySlot[this.state.slotOf(row) - 1]
  }

  /** The next tree that the entity runs, in order of ids. It holds no place, so hooks may add and remove trees. */
  storeAfter(eid: number, previous: TreeStore | null): TreeStore | null {
    const { state } = this
    let next: TreeStore | null = null
    for (let row = state.firstRowOf(eid); row !== 0; row = state.rowAfter(row)) {
      const store = this.storeAt(row)
      if (state.ownerOf(row) < NOBODY || (previous !== null && store.rank <= previous.rank)) continue
      if (next === null || store.rank < next.rank) next = store
    }
    return next
  }

  /** The registered machines that have this tree in a state. */
  machinesWith({ program }: TreeStore): Store[] {
    return this.rt.stores.filter(({ chart }) =>
      chart.hosting.some(({ tree }) => (tree?.definition as Tree | undefined)?.id === program.id),
    )
  }

  /** Whether the tree was taken out of its states, and nothing is left of it. */
  isRetired(store: TreeStore): boolean {
    return store.wasHosted && store.rowCount === 0 && this.machinesWith(store).length === 0
  }

  /** Frames nest, and each ends with `close`. */
  open(store: TreeStore, event = this.rt.bus.noEvent): TreeFrame {
    if (this.depth === this.frames.length) this.frames.push(new TreeFrame(store, event))
    const frame = this.frames[this.depth++]
    frame.store = store
    frame.event = event
    frame.eid = 0
    return frame
  }

  close(): void {
    this.depth--
  }

  /** Turns a frame to an entity that runs its tree. Returns the slot of the machine whose context its hooks get, or 0. */
  turn(frame: TreeFrame, eid: number): number {
    const { store } = frame
    const row = store.rowOf(eid)
    const owner = this.state.ownerOf(row)
    frame.turnTo(eid, row, owner < FIRST_HOST ? null : this.hostDataOf(store, owner - FIRST_HOST))
    return frame.host === null ? 0 : frame.host.slot
  }

  private hostDataOf({ slot, hosts }: TreeStore, index: number): HostData {
    this.hostData[slot] ??= []
    this.hostData[slot][index] ??= new HostData(this.rt, hosts[index])
    return this.hostData[slot][index]
  }

  /** Takes the tree from an entity that runs it, and runs no hook. */
  drop(store: TreeStore, eid: number): void {
    this.cut(store, eid)
    store.end(eid)
  }

  private cut(store: TreeStore, eid: number): void {
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.store === store && frame.eid === eid) frame.cut = true
    }
  }

  /** Aborts what is running and drops the tree. It takes over from an abort in progress, so no hook runs twice. */
  stop(store: TreeStore, eid: number, dropped?: (store: TreeStore, eid: number) => void): void {
    const { rt } = this
    const transition = rt.frames.open(TRANSITION, eid)
    const frame = this.open(store)
    transition.slot = this.turn(frame, eid)
    frame.announce()
    frame.abort(0, store.program.nodes.length)
    transition.slot = 0
    this.close()
    if (!frame.cut) {
      this.drop(store, eid)
      dropped?.(store, eid)
    }
    if (transition.waitingEnd !== 0) drain(rt, transition)
    this.sim.tracer?.endPass()
    rt.frames.close()
  }

  /** A tree that an abort hook adds has had no pass, so it has nothing to abort. */
  despawn(eid: number): boolean {
    const { generations } = this.sim
    const generation = generations[eid]
    const first = this.storeAfter(eid, null)
    for (let store = first; store !== null; store = this.storeAfter(eid, store)) {
      this.stop(store, eid)
      if (this.sim.generations[eid] !== generation) break
    }
    return first !== null
  }

  forget(eid: number): void {
    for (let row = this.state.firstRowOf(eid); row !== 0; row = this.state.firstRowOf(eid)) {
      const store = this.storeAt(row)
      this.cut(store, eid)
      store.release(eid, row)
    }
  }

  /** A tree that no state has any longer forgets the cooldowns and places of the runs that states made. */
  registered(): void {
    this.hostData = []
    for (const store of this.stores) {
      if (!store.wasHosted || store.rowCount === 0 || this.machinesWith(store).length > 0) continue
      for (const eid of store.entities()) {
        const row = store.rowOf(eid)
        if (Math.abs(this.state.ownerOf(row)) >= FIRST_HOST) store.release(eid, row)
      }
    }
  }

  tickBegan(): void {
    if (this.patience < 0) return
    const waiting = this.stores.find(({ awake }) => awake.size > 0)
    if (waiting === undefined || this.patience-- > 0) return
    report(
      this.sim,
      new BitstateError(
        `Tree "${waiting.program.id}" has never run, as step and advance do not run trees. Call ` +
          'BehaviorTreeSystem(world) after step(world) on each tick. With advance, do both in its option tick.',
      ),
    )
  }

  /** Those that are awake are scheduled when their pass ends. */
  timeScaled(eid: number): void {
    const { state } = this
    for (let row = state.firstRowOf(eid), next = 0; row !== 0; row = next) {
      next = state.rowAfter(row)
      if (!state.isAwake(row)) this.storeAt(row).schedule(eid, row)
    }
  }

  readonly alarmRang = (eid: number, row: number): void => {
    const store = this.storeAt(row)
    if (this.state.ownerOf(row) < NOBODY) store.release(eid, row)
    else store.wake(eid, row)
  }

  gather(type: string, audience: Bitset): void {
    const { stores } = this
    for (let i = 0; i < stores.length; i++) {
      const nodes = stores[i].program.waiting.get(type)
      for (let j = 0; nodes !== undefined && j < nodes.length; j++) {
        const listeners = stores[i].listenersAt(nodes[j])
        listeners.pin()
        const { ids, count } = listeners
        for (let k = 0; k < count; k++) audience.add(ids[k])
        listeners.unpin()
      }
    }
  }

  /** A tree begins to listen only in a pass, so nothing that a hook starts here can take this event. */
  offer(eid: number, event: OpenEvent): boolean {
    if (this.state.firstRowOf(eid) === 0) return false
    let taken = false
    for (let store = this.storeAfter(eid, null); store !== null; store = this.storeAfter(eid, store)) {
      const nodes = store.program.waiting.get(event.type)
      for (let i = 0; nodes !== undefined && i < nodes.length; i++) {
        const row = store.rowOf(eid)
        if (row !== 0 && store.isListening(row, nodes[i]) && this.hear(store, nodes[i], eid, event))
          taken = true
      }
    }
    return taken
  }

  private hear(store: TreeStore, node: Node, eid: number, event: OpenEvent): boolean {
    const frame = this.open(store, event)
    const delivery = this.rt.frames.innermost
    const { slot } = delivery
    delivery.slot = this.turn(frame, eid)
    const taken = (node.hook === null || frame.ask('The guard', node, node.hook)) && !frame.cut
    if (taken) {
      store.listenersAt(node).delete(eid)
      this.state.cells[frame.cellAt + node.cell] = HEARD
      store.wake(eid, frame.row)
      frame.tell(node, RUNNING, RUNNING)
      if (node.start !== null) frame.call('The receive hook', node, node.start)
    }
    delivery.slot = slot
    this.close()
    return taken
  }
}

/** The world's trees, if it has registered any. */
export const treesIn = (sim: Simulation): TreeRuntime | undefined =>
  sim.subsystemsByKind.get(TreeRuntime) as TreeRuntime | undefined
