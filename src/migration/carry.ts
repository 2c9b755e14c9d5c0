import { RECORD_WORDS } from '../../components/event-queue/queue.ts'
import { BETWEEN } from '../machine/compile/chart.ts'
import { timerChannel } from '../machine/run/enter-exit.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import type { Migration } from '../snapshot/migration.ts'

/** Moves one entity's row and running timers to the new store. The states that it has yet to enter are left out. */
export function carry(rt: Runtime, migration: Migration, old: Store, store: Store, eid: number): void {
  const { queue } = rt.bus
  const from = eid * old.stride
  const to = eid * store.stride
  store.reserve(eid)
  store.rows[to] = BETWEEN
  for (const state of migration.carry(old.rows, from, store.rows, to).kept) {
    for (const { key, cell } of old.chart.byPath.get(state.path)?.timers ?? []) {
      const record = old.rows[from + cell]
      const timer = state.timers.find((timer) => timer.key === key)
      if (record === 0 || timer === undefined) continue
      // A timer's event is named after its state's id, which may have changed.
      const channel = store.timerChannels[timer.index] ?? timerChannel(rt, store, state, timer)
      queue.words[record * RECORD_WORDS] = channel.index
      store.rows[to + timer.cell] = record
      old.rows[from + cell] = 0
    }
  }
  rt.stopTimers(old, eid)
}
