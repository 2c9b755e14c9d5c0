import type { Owners } from '../../components/owners.ts'
import type { Channel } from '../events/channel.ts'
import { type Handlers, NO_HANDLERS, type State } from './chart.ts'
import { handlersFor } from './handlers.ts'
import type { Store } from './store.ts'

/** One machine that an event has to reach. */
export interface Binding {
  readonly store: Store
  readonly handlers: Handlers
  /** The target, if the event is a `goTo`. */
  readonly forced: State | null
  /** The row cell of the timer, if the event is one; else -1. */
  readonly timerCell: number
}

const NOWHERE: readonly Binding[] = []

/** The machines of one world that one type of event has to reach, in order of their ids. */
export class Route {
  readonly all: Binding[] = []
  /** What is left of that list for an entity whose only machine is the one in each slot. */
  readonly bySlot: (readonly Binding[])[]
  private readonly owners: Owners

  /** A machine with `always` is on every route, because it looks again after an event that it did not take. */
  constructor(stores: readonly Store[], owners: Owners, { name, local }: Channel) {
    this.owners = owners
    this.bySlot = Array.from({ length: stores.length + 1 }, () => NOWHERE)
    for (const store of stores) {
      if (local !== null && local.machine !== store.chart.id) continue
      const state = local === null ? undefined : store.chart.byPath.get(local.path)
      const forced = local?.kind === 'goTo' ? (state ?? null) : null
      const timerCell = state?.timers.find(({ key }) => key === local?.delay)?.cell ?? -1
      const handlers = local?.kind === 'goTo' ? NO_HANDLERS : handlersFor(store.chart, name)
      if (handlers === NO_HANDLERS && !store.hasAlways && local === null) continue
      const binding = { store, handlers, forced, timerCell }
      this.all.push(binding)
      this.bySlot[store.slot] = [binding]
    }
  }

  /** The part of the route that an entity may be on. */
  bindingsOf(eid: number): readonly Binding[] {
    const { all, bySlot } = this
    if (all.length < 2) return all
    const slot = this.owners.slotOf(eid)
    return slot < bySlot.length ? bySlot[slot] : all
  }
}
