import { areEqual, type Ids, isEmpty, listIds, overlap } from '../../collections/id-bits.ts'
import type { SpareWords } from '../../collections/spare.ts'
import type { Chart, State, Timer } from '../../machine/compile/chart.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { drain } from '../../machine/run/dispatch.ts'
import { startLater } from '../../machine/run/register.ts'
import type { Runtime } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Machine } from '../../machine/types.ts'
import { startLateTimer } from '../../migration/late-timers.ts'
import { StateMigration } from '../../migration/states.ts'
import { damaged, idsIn, refuse, wordsIn } from '../codec/checks.ts'
import { layoutWords, parseLayout } from './layout.ts'
import { findImpossibleRow } from './rows.ts'

/** One machine's part of a save: checked, and in the layout of the definition that the world will run. */
export class LoadedMachine {
  readonly machine: Machine
  readonly chart: Chart
  readonly holders: Ids
  /** The entities that have started, ascending, and their rows without timers. */
  readonly eids: Int32Array
  readonly rows: Int32Array
  /** Whether it was saved under another definition. */
  readonly migrated: boolean
  private readonly waiting: Ids
  private readonly newTimers: [eid: number, state: State, timer: Timer][] = []

  constructor(machine: Machine, saved: readonly unknown[], alive: Ids, tick: number, spare: SpareWords) {
    const what = `machine "${machine.id}"`
    this.machine = machine
    this.chart = chartOf(machine, 'restore')
    this.holders = idsIn(saved[2], alive, what)
    const running = idsIn(saved[3], this.holders, what)
    this.waiting = idsIn(saved[4], this.holders, what)
    if (overlap(this.waiting, running)) damaged(what)
    this.eids = listIds(running, spare)
    const words = wordsIn(saved[1], what)
    const rows = wordsIn(saved[5], what)
    this.migrated = !areEqual(words, layoutWords(this.chart))
    const layout = this.migrated ? parseLayout(words, what) : null
    if (rows.length !== this.eids.length * (layout?.width ?? this.chart.firstTimerCell)) damaged(what)
    this.rows = layout ? this.migrate(new StateMigration(layout, this.chart), rows, tick) : rows
    const impossible = findImpossibleRow(this.chart, this.rows)
    if (impossible >= 0) damaged(`${what}, entity ${this.eids[impossible]}`)
  }

  /** False if it is only a component, as on a prefab. */
  get runs(): boolean {
    return this.eids.length > 0 || !isEmpty(this.waiting)
  }

  /** The store must have no rows. Their timers are the caller's to put back. */
  write(rt: Runtime, store: Store): void {
    const { eids, rows: saved } = this
    const width = this.chart.firstTimerCell
    for (let i = 0, from = 0; i < eids.length; i++) {
      const row = rt.addRow(store, eids[i])
      const { cells } = rt.state
      for (let at = row; at < row + width; at++) cells[at] = saved[from++]
      store.enlist(eids[i], row)
    }
  }

  /** Runs once the mail is back. */
  resume(rt: Runtime, store: Store): void {
    if (!isEmpty(this.waiting)) for (const eid of listIds(this.waiting)) startLater(rt, store, eid)
    for (const [eid, state, timer] of this.newTimers) {
      const frame = rt.frames.openOn(store, eid)
      startLateTimer(frame, store, state, timer)
      drain(rt, frame)
      rt.frames.close()
    }
  }

  /** States that the new definition adds below or beside the saved ones are active from the saved tick. */
  private migrate(migration: StateMigration, old: Int32Array, tick: number): Int32Array {
    const { chart, eids } = this
    const width = chart.firstTimerCell
    const rows = new Int32Array(eids.length * width)
    for (let i = 0; i < eids.length; i++) {
      const at = i * width
      const { kept, lost } = migration.carry(old, i * migration.layout.width, rows, at)
      if (lost.length > 0) this.refuseState(lost, `is in`, eids[i])
      if (migration.forgotten.size > 0) this.refuseState([...migration.forgotten], 'recalls', eids[i])
      if (kept.length === 0) damaged(`machine "${chart.id}", entity ${eids[i]}`)
      for (const state of migration.complete(kept, rows, at)) {
        const isNew = !kept.includes(state)
        rows[at + state.lane] = state.index
        if (isNew) rows[at + state.sinceCell] = tick
        for (const timer of isNew ? state.timers : migration.newTimers(state)) {
          this.newTimers.push([eids[i], state, timer])
        }
      }
    }
    return rows
  }

  private refuseState(paths: readonly string[], verb: string, eid: number): never {
    const { id, byPath } = this.chart
    const gone = paths.find((path) => !byPath.has(path))
    refuse(
      `entity ${eid} ${verb} state "${gone ?? paths[0]}" in the snapshot, which machine "${id}" ` +
        `${gone === undefined ? 'now has as another type, or under another type of parent' : 'no longer has'}. ` +
        'Restore with the old definition, and then call reloadMachine',
    )
  }
}
