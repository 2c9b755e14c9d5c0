import type { World } from 'bitecs'
import { MachineState, NEXT_ROW, SLOT } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { Bitset } from '../../collections/bitset.ts'
import { type IdTable, NONE } from '../../collections/id-table.ts'
import { busOf, type EventBus } from '../../events/bus.ts'
import type { Channel } from '../../events/channel.ts'
import { subsystemOf } from '../../world/simulation.ts'
import { BETWEEN, type Chart } from '../compile/chart.ts'
import { chartOf } from '../compile/machine.ts'
import type { Machine } from '../types.ts'
import { countDeferred, discardDeferred } from './deferral.ts'
import { FrameStack } from './frame-stack.ts'
import { QueueLimits } from './queue-limits.ts'
import type { EventReceiver } from './receiver.ts'
import { Route } from './route.ts'
import { Store } from './store.ts'
import { stopAllTimers } from './timers.ts'

/** The machines that a world has registered, and which entities run them. */
export class Runtime implements Subsystem {
  readonly sim: Simulation
  readonly world: World
  readonly bus: EventBus
  readonly state = new MachineState()
  readonly frames: FrameStack
  readonly limits = new QueueLimits()
  /** In order of their ids. The list is replaced, never changed. */
  stores: readonly Store[] = []
  /** By chart serial. Several charts may name one store, after a reload. */
  readonly bySerial: (Store | undefined)[] = []
  /** Set by a reload that came before a machine's first use: any definition of those ids names the current one. */
  reloaded: { readonly ids: Set<string>; adopt(machine: Machine): void } | null = null
  receiver: EventReceiver | null = null
  /** The entities that the event being published has to reach, and those that the poll under way has to. */
  readonly audience = new Bitset()
  polled: IdTable | null = null

  private readonly bySlot: (Store | undefined)[] = [undefined]
  private readonly byId = new Map<string, Store>()

  constructor(sim: Simulation) {
    this.sim = sim
    this.world = sim.world
    this.bus = busOf(sim)
    this.frames = new FrameStack(sim, this.state, this.bySlot)
  }

  /** It can be given rows at once, but hears no event until it is installed. */
  newStore(machine: Machine): Store {
    const store = new Store(this.sim, machine, chartOf(machine, ''), this.state, this.bySlot.length)
    this.bySlot.push(store)
    this.frames.slotChanged(store.slot)
    return store
  }

  /** Adds a store, or replaces the one whose machine has the same id, which must have no rows left. */
  install(store: Store): void {
    const { id, serial } = store.chart
    const old = this.byId.get(id)
    if (old !== undefined) {
      this.bySlot[old.slot] = undefined
      this.frames.slotChanged(old.slot)
    }
    this.byId.set(id, store)
    this.stores = [...this.byId.values()].sort((a, b) => (a.chart.id < b.chart.id ? -1 : 1))
    this.bySerial[serial] = store
    for (const channel of this.bus.channels) channel.route = null
    store.addColumns(old?.columns ?? [])
    for (const subsystem of this.sim.subsystems) subsystem.registered?.(store.machine)
  }

  storeFor(chart: Chart): Store | undefined {
    const store = chart.serial < this.bySerial.length ? this.bySerial[chart.serial] : undefined
    return store ?? (this.reloaded?.ids.has(chart.id) ? this.byId.get(chart.id) : undefined)
  }

  storeNamed(id: string): Store | undefined {
    return this.byId.get(id)
  }

  storeOfRow(row: number): Store {
    return this.bySlot[this.state.cells[row + SLOT]] as Store
  }

  routeOf(channel: Channel): Route {
    return channel.route !== null ? (channel.route as Route) : this.findRoute(channel)
  }

  private findRoute(channel: Channel): Route {
    const own = channel.local && this.byId.get(channel.local.machine)
    const route = new Route(own === null ? this.stores : own ? [own] : [], channel)
    channel.route = route
    return route
  }

  /** Gives the entity a row in which no state is active yet, and the initial context. */
  addRow(store: Store, eid: number): number {
    const { state } = this
    let previous = 0
    for (let row = state.firstRowOf(eid); row !== 0; row = state.cells[row + NEXT_ROW]) {
      if (this.storeOfRow(row).chart.id > store.chart.id) break
      previous = row
    }
    const row = state.add(eid, store.slot, store.chart.stride, previous)
    state.cells[row] = BETWEEN
    store.members.add(eid)
    store.context?.add(eid, row)
    return row
  }

  /** Frees the entity's row, with its timers, deferred events and context. Runs no hook, and leaves the trees of its states alone. */
  removeRow(store: Store, eid: number, row: number): void {
    this.frames.dropRow(store, eid, row)
    store.delist(eid, row)
    store.members.delete(eid)
    stopAllTimers(this.bus, store, row)
    this.bus.deadLetters += countDeferred(store, row)
    discardDeferred(this.bus, store, row)
    store.context?.remove(eid, row)
    store.writeColumns(eid, 0)
    this.state.remove(eid, row, store.chart.stride)
  }

  /** Takes the machine from an entity that has it, and runs no hook. */
  drop(store: Store, eid: number): void {
    const { hosting } = store.chart
    for (let i = 0; i < hosting.length; i++) {
      const { tree } = hosting[i]
      tree?.activity.drop(this.world, eid, tree.host)
    }
    this.removeRow(store, eid, store.rowOf(eid))
  }

  /** Frees every row, for a restore. Their timers stay in the queue, which the caller replaces. */
  clearRows(): void {
    for (const store of this.stores) {
      for (const eid of store.columns.length > 0 || store.chart.deferredCell >= 0
        ? store.members.toArray()
        : []) {
        discardDeferred(this.bus, store, store.rowOf(eid))
        store.writeColumns(eid, 0)
      }
      store.clearLists()
    }
    this.state.clear()
  }

  forget(eid: number): void {
    const { state, stores } = this
    for (let row = state.firstRowOf(eid); row !== 0; row = state.firstRowOf(eid)) {
      this.drop(this.storeOfRow(row), eid)
    }
    for (let i = 0; this.sim.overdue !== null && i < stores.length; i++) stores[i].waiting.delete(eid)
    this.frames.forget(eid)
    this.audience.discard(eid)
    this.polled?.overwrite(eid, NONE)
  }
}

export function runtimeOf(sim: Simulation): Runtime {
  sim.runtime ??= subsystemOf(sim, Runtime)
  return sim.runtime as Runtime
}
