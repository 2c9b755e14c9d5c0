import type { Owners } from '../../../components/owners.ts'
import type { Channel } from '../../events/channel.ts'
import { type Handlers, NO_HANDLERS, type State } from '../compile/chart.ts'
import { handlersFor } from '../compile/handlers.ts'
import type { Store } from './store.ts'

/** One machine that an event has to reach. */
export interface Binding {
  readonly store: Store
  readonly handlers: Handlers
  /** Copied from the handlers, to save a load in every hop. */
  readonly first: number
  readonly hops: Handlers['hops']
  /** The target, if the event is a `goTo`. */
  readonly forced: State | null
  /** The row cell of the timer, if the event is one; else -1. */
  readonly timerCell: number
  /** A list of just itself. */
  readonly alone: Binding[]
}

const NOWHERE: readonly Binding[] = []

/** The machines of one world that one type of event has to reach, in order of their ids. */
export class Route {
  readonly all: Binding[] = []
  readonly bySlot: (Binding | null)[]
  /** The only binding, if there is just one and its rows are its own. */
  private readonly only: Binding | null
  private readonly owners: Owners

  /** A machine with `always` is on every route, because it looks again after an event that it did not take. */
  constructor(stores: readonly Store[], owners: Owners, { name, local }: Channel) {
    this.bySlot = Array.from({ length: stores.length + 1 }, () => null)
    this.owners = owners
    for (const store of stores) {
      if (local !== null && local.machine !== store.chart.id) continue
      const state = local === null ? undefined : store.chart.byPath.get(local.path)
      const forced = local?.kind === 'goTo' ? (state ?? null) : null
      const timerCell = state?.timers.find(({ key }) => key === local?.delay)?.cell ?? -1
      const handlers = local?.kind === 'goTo' ? NO_HANDLERS : handlersFor(store.chart, name)
      if (handlers === NO_HANDLERS && !store.hasAlways && local === null) continue
      const binding: Binding = {
        store,
        handlers,
        first: handlers.first,
        hops: handlers.hops,
        forced,
        timerCell,
        alone: [],
      }
      binding.alone.push(binding)
      this.all.push(binding)
      this.bySlot[store.slot] = binding
    }
    this.only = this.all.length === 1 && this.all[0].store.owners === null ? this.all[0] : null
  }

  /** The one machine of the route that an entity may have, or null for none or several. */
  soleBindingOf(eid: number): Binding | null {
    if (this.only !== null) return this.only
    const { bySlot, all } = this
    const slot = this.owners.slotOf(eid)
    return slot < bySlot.length ? bySlot[slot] : all.length === 1 ? all[0] : null
  }

  /** The part of the route that an entity may be on, given its sole binding. */
  bindingsOf(eid: number, sole: Binding | null): readonly Binding[] {
    if (sole !== null) return sole.alone
    return this.owners.slotOf(eid) < this.bySlot.length ? NOWHERE : this.all
  }
}
