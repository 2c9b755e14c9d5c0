import { areEqual, type Ids, isEmpty, listIds, overlap } from '../../collections/id-bits.ts'
import type { Chart, State, Timer } from '../../machine/compile/chart.ts'
import { chartOf } from '../../machine/compile/machine.ts'
import { drain } from '../../machine/run/dispatch.ts'
import { startLater } from '../../machine/run/register.ts'
import type { Runtime } from '../../machine/run/runtime.ts'
import type { Store } from '../../machine/run/store.ts'
import type { Machine } from '../../machine/types.ts'
import { writeContext } from '../../migration/context.ts'
import type { FieldValues } from '../../migration/fields.ts'
import { startLatePeriod, startLateTimer } from '../../migration/late-timers.ts'
import { MissingStates } from '../../migration/missing-states.ts'
import type { Needs } from '../../migration/needs.ts'
import type { Plan } from '../../migration/plan.ts'
import { type Fate, StateMigration } from '../../migration/states.ts'
import { generationOf } from '../../world/simulation.ts'
import { damaged, idsIn, wordsIn } from '../codec/checks.ts'
import type { Unpacker } from '../host/unpack.ts'
import { loadContext } from './context.ts'
import { layoutWords, parseLayout } from './layout.ts'
import { findImpossibleRow } from './rows.ts'
import { workspaceOf } from './workspace.ts'

/** As much of a restore as one machine needs. */
interface MachineLoading {
  readonly sim: Runtime['sim']
  readonly tick: number
  readonly entities: { readonly alive: Ids }
  readonly plan: Plan
  readonly needs: Needs
  readonly writing: { readonly values: Unpacker }
}

/** One machine's part of a save: checked, and in the layout of the definition that the world will run. */
export class LoadedMachine {
  readonly machine: Machine
  readonly chart: Chart
  readonly holders: Ids
  /** The entities that have started, ascending, and their rows without timers. */
  readonly eids: Int32Array
  readonly rows: Int32Array
  /** Null if it was saved under a definition whose rows mean the same. */
  readonly migration: StateMigration | null
  private readonly waiting: Ids
  private readonly context: (FieldValues | undefined)[]
  /** What the new definition adds to active states: a timer, or else a period. */
  private readonly late: [eid: number, state: State, timer: Timer | null][] = []

  constructor(machine: Machine, saved: readonly unknown[], loading: MachineLoading) {
    const { sim, entities, plan, needs } = loading
    const savedId = saved[0] as string
    const what = `machine "${machine.id}"`
    this.machine = machine
    this.chart = chartOf(machine, 'restore')
    this.holders = idsIn(saved[2], entities.alive, what)
    const running = idsIn(saved[3], this.holders, what)
    this.waiting = idsIn(saved[4], this.holders, what)
    if (overlap(this.waiting, running)) damaged(what)
    this.eids = listIds(running, workspaceOf(sim).sparesOf(machine.id).eids)
    const words = wordsIn(saved[1], what)
    const rows = wordsIn(saved[5], what)
    const isAsSaved = areEqual(words, layoutWords(this.chart)) && !plan.movesStates(savedId)
    const layout = isAsSaved ? null : parseLayout(words, what)
    if (rows.length !== this.eids.length * (layout?.width ?? this.chart.firstTimerCell)) damaged(what)
    this.migration = layout && new StateMigration(layout, this.chart, (path) => plan.state(savedId, path))
    this.rows = rows
    if (this.migration !== null) {
      const missing = new MissingStates(this.migration, needs, (path) => plan.mentionsState(savedId, path))
      this.rows = this.migrate(this.migration, missing, rows, loading.tick)
    }
    const impossible = findImpossibleRow(this.chart, this.rows)
    if (impossible >= 0) damaged(`${what}, entity ${this.eids[impossible]}`)
    const steps = plan.fieldSteps('context', savedId)
    this.context = loadContext(this.chart, saved[6] ?? [], this.eids, {
      alive: entities.alive,
      values: loading.writing.values,
      steps,
      needs,
    })
  }

  /** What a saved timer is now; undefined if it is gone, or if its entities are sent elsewhere. */
  timerOf(path: string, key: string): { state: State; timer: Timer } | undefined {
    const state = this.migration ? this.migration.successorOf(path) : this.chart.byPath.get(path)
    const timer = state?.timers.find((timer) => timer.key === key)
    return state && timer && { state, timer }
  }

  /** False if it is only a component, as on a prefab. */
  get runs(): boolean {
    return this.eids.length > 0 || !isEmpty(this.waiting)
  }

  /** The store must have no rows. Their timers are the caller's to put back. */
  write(rt: Runtime, store: Store): void {
    const { eids, rows: saved } = this
    const width = this.chart.firstTimerCell
    const { context } = store
    const isLive = (eid: number) => generationOf(rt.sim, eid) !== 0
    for (let i = 0, from = 0; i < eids.length; i++) {
      const row = rt.addRow(store, eids[i])
      const { cells } = rt.state
      for (let at = row; at < row + width; at++) cells[at] = saved[from++]
      if (context !== null) writeContext(context, context.placeOfRow(row), this.context, i, isLive)
      store.enlist(eids[i], row)
    }
  }

  /** Runs once the mail is back. */
  resume(rt: Runtime, store: Store): void {
    if (!isEmpty(this.waiting)) for (const eid of listIds(this.waiting)) startLater(rt, store, eid)
    for (const [eid, state, timer] of this.late) {
      const frame = rt.frames.openOn(store, eid)
      if (timer) startLateTimer(frame, store, state, timer)
      else startLatePeriod(frame, store, state)
      drain(rt, frame)
      rt.frames.close()
    }
  }

  /** States that an entity is sent to, or that are new below or beside its own, are active from the saved tick. */
  private migrate(
    migration: StateMigration,
    missing: MissingStates,
    old: Int32Array,
    tick: number,
  ): Int32Array {
    const { chart, eids } = this
    const width = chart.firstTimerCell
    const rows = new Int32Array(eids.length * width)
    const completed = new Map<Fate, readonly State[]>()
    let i = 0
    migration.onForget = (path) => missing.checkRecalled(path, eids[i])
    for (; i < eids.length; i++) {
      const at = i * width
      const fate = migration.carry(old, i * migration.layout.width, rows, at)
      if (fate.leaves.length === 0) damaged(`machine "${chart.id}", entity ${eids[i]}`)
      const active = completed.get(fate) ?? migration.complete(fate.surviving, rows, at)
      // History can make the same states lead to different ones for each entity.
      if (!chart.remembers) completed.set(fate, active)
      missing.checkActive(fate, active, eids[i])
      for (const state of active) {
        const isNew = !fate.kept.includes(state)
        rows[at + state.lane] = state.index
        if (isNew) rows[at + state.sinceCell] = tick
        if (isNew && state.kind === 'final' && state.parent === chart.root) rows[at + chart.finishedCell] = 1
        for (const timer of isNew ? state.timers : migration.newTimers(fate, state)) {
          this.late.push([eids[i], state, timer])
        }
        if (isNew ? state.everyCell >= 0 : migration.hasNewPeriod(fate, state))
          this.late.push([eids[i], state, null])
      }
    }
    return rows
  }
}
