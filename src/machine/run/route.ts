import type { Channel } from '../../events/channel.ts'
import { type Handlers, NO_HANDLERS, type State } from '../compile/chart.ts'
import { handlersFor } from '../compile/handlers.ts'
import type { Store } from './store.ts'

/** What one type of event means to one machine. */
export interface Binding {
  readonly store: Store
  readonly channel: Channel
  readonly handlers: Handlers
  /** Copied from the handlers, to save a load for each event. */
  readonly first: number
  readonly programs: Handlers['programs']
  /** The target, if the event is a `goTo`. */
  readonly forced: State | null
  /** The row cell of the timer, if the event is one; else -1. */
  readonly timerCell: number
}

/** The machines of one world that one type of event has to reach. */
export class Route {
  /** In order of their ids. */
  readonly all: Binding[] = []
  /** By slot, from `firstSlot` on. */
  private readonly bySlot: (Binding | null)[] = []
  private readonly firstSlot: number

  /** A machine with `always` is on every route, because it looks again after an event that it did not take. */
  constructor(stores: readonly Store[], channel: Channel) {
    const { name, local } = channel
    this.firstSlot = stores.length === 1 ? stores[0].slot : 0
    for (const store of stores) {
      const state = local === null ? undefined : store.chart.byPath.get(local.path)
      const forced = local?.kind === 'goTo' ? (state ?? null) : null
      const timerCell = state?.timers.find(({ key }) => key === local?.delay)?.cell ?? -1
      const handlers = local?.kind === 'goTo' ? NO_HANDLERS : handlersFor(store.chart, name)
      if (handlers === NO_HANDLERS && !store.hasAlways && local === null) continue
      const binding = {
        store,
        channel,
        handlers,
        first: handlers.first,
        programs: handlers.programs,
        forced,
        timerCell,
      }
      this.all.push(binding)
      while (this.bySlot.length <= store.slot - this.firstSlot) this.bySlot.push(null)
      this.bySlot[store.slot - this.firstSlot] = binding
    }
  }

  bindingOf(slot: number): Binding | null {
    const place = slot - this.firstSlot
    return place >= 0 && place < this.bySlot.length ? this.bySlot[place] : null
  }
}
