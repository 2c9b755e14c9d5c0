// Moves the entities of a reload from the old store to the new one, with no hook run.
import type { State } from '../machine/compile/chart.ts'
import { firstDeferred, removeDeferred } from '../machine/run/deferral.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Store } from '../machine/run/store.ts'
import { FROZEN, timerChannel } from '../machine/run/timers.ts'
import { generationOf } from '../world/simulation.ts'
import { clocksOf } from '../world/time-scale.ts'
import { migrateContext, writeContext } from './context.ts'
import type { FieldValues } from './fields.ts'
import { Needs } from './needs.ts'
import type { FieldStep } from './plan.ts'
import { type Deferred, keepDeferred } from './released.ts'
import type { StateMigration } from './states.ts'

type Deadline = [channel: number, time: number]

export class Carrier {
  /** By entity, the deferred events that the new definition has no list for. */
  readonly unlisted = new Map<number, readonly Deferred[]>()
  private readonly rt: Runtime
  private readonly old: Store
  private readonly migration: StateMigration
  /** The entities that `context` has a row for. One that an exit action adds gets the next. */
  private readonly eids: number[]
  private readonly rows: Map<number, number>
  private readonly context: (FieldValues | undefined)[]
  private readonly isLive = (eid: unknown) => generationOf(this.rt.sim, eid as number) !== 0

  /** The functions of `migrate` run here, and it throws if they give what the context cannot hold. */
  constructor(rt: Runtime, old: Store, migration: StateMigration, steps: readonly FieldStep[]) {
    this.rt = rt
    this.old = old
    this.migration = migration
    const eids = [...old.members.toArray()]
    this.eids = eids
    this.rows = new Map(eids.map((eid, row) => [eid, row]))
    const { context } = old
    const fields = new Map<string, FieldValues>()
    for (const field of context?.fields ?? []) {
      const at = (row: number) => context?.read(context.placeOfRow(old.rowOf(eids[row])), field)
      fields.set(field.name, { type: field.kind, at })
    }
    const needs = new Needs()
    const isEntity = (eid: unknown) => eid === 0 || this.isLive(eid)
    // A field that is gone, or has another type, is dropped as a state that is gone is.
    this.context = migrateContext(migration.chart, { fields, eids, isEntity }, steps, needs, new Needs())
    needs.check('reloadMachine: the migration does not fit.', true)
  }

  /** Its row, running timers, context and deferred events. The states that it has yet to enter are left out. */
  carry(store: Store, eid: number): void {
    const { rt, old } = this
    const from = old.rowOf(eid)
    const to = rt.addRow(store, eid)
    const { cells } = rt.state
    const deadlines: Deadline[] = []
    for (const [state, source] of this.migration.carry(cells, from, cells, to).sources) {
      const before = old.chart.byPath.get(source) as State
      if (before.tree && state.tree && source !== state.path)
        before.tree.activity.rehost(rt.world, eid, before.tree.host, state.tree.host)
      deadlines.push(...this.carryTimers(store, eid, before, state))
    }
    // Only now, as two states may have swapped names.
    for (const [channel, time] of deadlines) clocksOf(rt.sim).of(eid)?.setDeadline(channel, time)
    if (store.context !== null) {
      const row = this.rows.get(eid)
      const sources =
        row === undefined ? this.context.map((field) => (field?.type ? field : undefined)) : this.context
      writeContext(
        store.context,
        store.context.placeOfRow(to),
        sources,
        row ?? this.eids.push(eid) - 1,
        this.isLive,
      )
    }
    const unlisted = keepDeferred(store, to, this.takeDeferred(from))
    if (unlisted.length > 0) this.unlisted.set(eid, unlisted)
    store.enlist(eid, to)
    rt.removeRow(old, eid, from)
  }

  private carryTimers(store: Store, eid: number, before: State, state: State): Deadline[] {
    const deadlines: Deadline[] = []
    const { old, rt } = this
    const { cells } = rt.state
    const clock = clocksOf(rt.sim).of(eid)
    for (const was of before.timers) {
      const from = old.rowOf(eid) + was.cell
      const timer = state.timers.find(({ key }) => key === was.key)
      if (cells[from] === 0 || timer === undefined) continue
      // A timer's event is named after its state's id, which may have changed.
      const channel = timerChannel(rt.bus, store, state, timer).index
      if (clock) deadlines.push([channel, clock.deadlineOf(timerChannel(rt.bus, old, before, was).index)])
      if (cells[from] !== FROZEN) rt.bus.queue.setChannel(cells[from], channel)
      cells[store.rowOf(eid) + timer.cell] = cells[from]
      cells[from] = 0
    }
    return deadlines
  }

  private takeDeferred(row: number): Deferred[] {
    const { old, rt } = this
    const { deferred } = rt.state
    const events: Deferred[] = []
    for (let entry = firstDeferred(old, row); entry !== 0; entry = firstDeferred(old, row)) {
      events.push({ channel: rt.bus.channels[deferred.channelOf(entry)], payload: deferred.payloadOf(entry) })
      removeDeferred(old, row, entry)
    }
    return events
  }
}
