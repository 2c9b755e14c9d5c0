import { removeComponent, type World } from 'bitecs'
import { Owners } from '../../../components/owners.ts'
import type { Simulation } from '../../../components/simulation.ts'
import type { Subsystem } from '../../../components/subsystem.ts'
import { Bitset } from '../../collections/bitset.ts'
import { busOf, type EventBus } from '../../events/bus.ts'
import type { Channel, OpenEvent } from '../../events/channel.ts'
import { report, wrapped } from '../../world/calls.ts'
import { BitstateError } from '../../world/error.ts'
import { subsystemOf } from '../../world/simulation.ts'
import type { Chart, State } from '../compile/chart.ts'
import { BATCH, Frame, OVERRUN, STRETCH, TRANSITION, WAITING_WORDS } from './frame.ts'
import type { EventReceiver } from './receiver.ts'
import { Route } from './route.ts'
import type { Store } from './store.ts'

/** A world's machines, and the stack of work in progress on them. */
export class Runtime implements Subsystem {
  readonly sim: Simulation
  readonly world: World
  readonly bus: EventBus
  /** In order of their ids. The list is replaced, never changed. */
  stores: readonly Store[] = []
  readonly bySerial: (Store | undefined)[] = []
  readonly bySlot: (Store | null)[] = [null]
  readonly owners = new Owners()
  receiver: EventReceiver | null = null
  /** By channel index, made on first use. */
  private routes: (Route | null)[] = []

  readonly frames = [new Frame()]
  depth = 0
  /** Open `sendNow`, `raise` and `goTo` calls. */
  nested = 0
  /** The entities that the event being published, or the poll of `always`, has to reach. */
  readonly audience = new Bitset()
  /** Room for a list of entities. Systems do not nest, so one serves them all. */
  list = new Uint32Array(0)
  /** Views of the start of that list, by length. */
  readonly shortLists: Uint32Array[] = []
  /** While an update runs: its state's set, and how much of the list an `updateAll` was given. */
  batch = this.audience
  batchSize = 0
  /** The entities whose rows `readAhead` reads. */
  readonly ahead = new Int32Array(STRETCH)
  /** What it read, kept only so that the reads are not optimised away. */
  glimpse = 0

  constructor(sim: Simulation) {
    this.sim = sim
    this.world = sim.world
    this.bus = busOf(sim)
  }

  /** Adds a store, or replaces the one whose machine has the same id. */
  install(store: Store): void {
    const id = store.chart.id
    store.slot = this.storeNamed(id)?.slot ?? this.stores.length + 1
    this.stores = [...this.stores.filter(({ chart }) => chart.id !== id), store].sort((a, b) =>
      a.chart.id < b.chart.id ? -1 : 1,
    )
    this.bySerial[store.chart.serial] = this.bySlot[store.slot] = store
    this.routes = []
  }

  /** The store of a machine that the world has registered. */
  storeFor(chart: Chart): Store | undefined {
    return chart.serial < this.bySerial.length ? this.bySerial[chart.serial] : undefined
  }

  storeNamed(id: string): Store | undefined {
    return this.stores.find(({ chart }) => chart.id === id)
  }

  /** The machine after this one in id order, counting any that the world has registered in the meantime. */
  storeAfter(store: Store, place: number): number {
    return (this.stores[place] === store ? place : this.stores.indexOf(store)) + 1
  }

  routeOf(channel: Channel): Route {
    return (channel.index < this.routes.length ? this.routes[channel.index] : null) ?? this.findRoute(channel)
  }

  private findRoute(channel: Channel): Route {
    const route = new Route(this.stores, this.owners, channel)
    while (this.routes.length <= channel.index) this.routes.push(null)
    this.routes[channel.index] = route
    return route
  }

  open(kind: number, eid: number): Frame {
    if (this.depth === this.frames.length) this.frames.push(new Frame())
    const frame = this.frames[this.depth++]
    frame.kind = kind
    frame.eid = eid
    frame.steps = 0
    return frame
  }

  /** Ends every open transition's steps. Ending only the innermost would let a runaway that branches go on. */
  overrun(): void {
    for (let i = 0; i < this.depth; i++)
      if (this.frames[i].kind === TRANSITION) this.frames[i].steps = OVERRUN
  }

  /** Throws for a call that is nested too deep, and ends the transitions that it is in. */
  refuseNested(call: string, limit: string, remedy: string): never {
    const where = this.isOverrun ? 'calls that have passed a limit' : limit
    this.overrun()
    throw new BitstateError(`${call} is inside ${where}. ${remedy}.`)
  }

  get isOverrun(): boolean {
    const innermost = this.depth === 0 ? null : this.frames[this.depth - 1]
    return innermost?.kind === TRANSITION && innermost.steps >= OVERRUN
  }

  /** The outermost frame in which the entity is in mid-transition. */
  transitionOf(eid: number): Frame | null {
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.eid === eid && frame.kind === TRANSITION) return frame
    }
    return null
  }

  /** The frame in which an event that the entity raises has to wait, if any. Updates are always outermost. */
  holderOf(eid: number): Frame | null {
    if (this.depth === 0) return null
    const outermost = this.frames[0]
    const frame = this.depth > 1 ? this.transitionOf(eid) : null
    if (frame !== null) return frame
    if (outermost.kind !== BATCH) return outermost.eid === eid ? outermost : null
    return this.batch.hasStayed(eid) || this.wasInBatch(eid) ? outermost : null
  }

  private wasInBatch(eid: number): boolean {
    let low = 0
    for (let high = this.batchSize; low < high; ) {
      const middle = (low + high) >>> 1
      if (this.list[middle] < eid) low = middle + 1
      else high = middle
    }
    return low < this.batchSize && this.list[low] === eid
  }

  /** Stops the work in progress on one machine of one entity. Unless `forGood`, its exits will be resumed. */
  abandon(store: Store, eid: number, forGood: boolean): void {
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.eid !== eid || frame.serial !== store.chart.serial) continue
      frame.abandoned = true
      if (forGood) frame.exiting = 0
    }
  }

  /** Clears the entity's row and timers, and runs no hook. */
  drop(store: Store, eid: number): void {
    this.abandon(store, eid, true)
    for (let i = 0; i < this.depth; i++) this.voidPrivateEvents(this.frames[i], store, eid)
    for (const { tree } of store.chart.hosting) tree?.activity.drop(this.world, eid, tree.host)
    if (!store.isFinished(eid)) store.leaveSets(eid)
    this.stopTimers(store, eid)
    store.rows.fill(0, eid * store.stride, (eid + 1) * store.stride)
  }

  /** A machine that is started again must not get the done events and `goTo`s that wait for this one. */
  private voidPrivateEvents(frame: Frame, store: Store, eid: number): void {
    const { waiting, waitingAt, waitingEnd } = frame
    if (frame.eid !== eid) return
    for (let at = waitingAt; at < waitingEnd; at += WAITING_WORDS) {
      if (this.bus.channels[waiting[at]].local?.machine === store.chart.id) waiting[at + 2] = 0
    }
  }

  stopTimers({ rows, stride, chart }: Store, eid: number): void {
    for (let cell = eid * stride + chart.firstTimerCell; cell < (eid + 1) * stride; cell++) {
      if (rows[cell] !== 0) this.bus.queue.remove(rows[cell])
      rows[cell] = 0
    }
  }

  /** Takes away the components of a state that was left, but for those that another active state lists. */
  untag(store: Store, eid: number, state: State, event: OpenEvent): void {
    for (const component of state.components) {
      if (this.isListed(eid, component) || !this.sim.roster?.has(eid)) continue
      try {
        removeComponent(this.world, eid, component)
      } catch (cause) {
        this.fail('An observer of a component', store, state, eid, event, cause)
      }
    }
  }

  private isListed(eid: number, component: object): boolean {
    for (const store of this.stores) {
      const states = store.chart.tagged.get(component)
      if (states !== undefined) for (const state of states) if (store.isActive(eid, state)) return true
    }
    return false
  }

  /** Reports host code that threw. `eid` is 0 for an `updateAll`. */
  fail(what: string, store: Store, state: State, eid: number, event: OpenEvent, cause: unknown): void {
    report(this.sim, wrapped(`${what} in ${describe(store, state, eid, event)}`, cause))
  }

  complain(store: Store, state: State, eid: number, event: OpenEvent, problem: string): void {
    report(this.sim, new BitstateError(`In ${describe(store, state, eid, event)}: ${problem}`))
  }

  forget(eid: number): void {
    const stores = this.stores
    for (let i = 0; i < stores.length; i++) {
      const store = stores[i]
      if (store.has(eid)) this.drop(store, eid)
      else store.waiting.discard(eid)
    }
    this.owners.clear(eid)
    for (let i = 0; i < this.depth; i++) if (this.frames[i].eid === eid) this.frames[i].eid = 0
    this.audience.discard(eid)
  }
}

function describe({ chart }: Store, state: State, eid: number, event: OpenEvent): string {
  const where = state.path === '' ? 'the root state' : `state "${state.path}"`
  return `machine "${chart.id}", ${where}, ${eid === 0 ? 'all entities' : `entity ${eid}`}, event "${event.type}"`
}

export function runtimeOf(sim: Simulation): Runtime {
  sim.runtime ??= subsystemOf(sim, Runtime)
  return sim.runtime as Runtime
}
