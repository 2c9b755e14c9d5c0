import type { State } from '../machine/compile/chart.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { timerChannel } from '../machine/run/timers.ts'
import type { StateMigration } from './states.ts'

/** Moves one entity's row and running timers to the new store. The states that it has yet to enter are left out. */
export function carry(rt: Runtime, migration: StateMigration, old: Store, store: Store, eid: number): void {
  const from = old.rowOf(eid)
  const to = rt.addRow(store, eid)
  const { cells } = rt.state
  for (const [state, source] of migration.carry(cells, from, cells, to).sources) {
    const before = old.chart.byPath.get(source) as State
    if (before.tree && state.tree && source !== state.path)
      before.tree.activity.rehost(rt.world, eid, before.tree.host, state.tree.host)
    for (const { key, cell } of before.timers) {
      const record = cells[from + cell]
      const timer = state.timers.find((timer) => timer.key === key)
      if (record === 0 || timer === undefined) continue
      // A timer's event is named after its state's id, which may have changed.
      rt.bus.queue.setChannel(record, timerChannel(rt.bus, store, state, timer).index)
      cells[to + timer.cell] = record
      cells[from + cell] = 0
    }
  }
  store.enlist(eid, to)
  rt.removeRow(old, eid, from)
}
