// The hooks of a reload. For an entity they are the two halves of one transition, with the swap in between.
import { Plan, type State, Transition } from '../machine/compile/chart.ts'
import { reportThrow } from '../machine/run/errors.ts'
import { type Frame, WAITING_WORDS } from '../machine/run/frame.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import { settle } from '../machine/run/settle.ts'
import { exit, take } from '../machine/run/step.ts'
import type { Store } from '../machine/run/store.ts'
import { startLatePeriod, startLateTimer } from './late-timers.ts'
import { type Deferred, offerReleased } from './released.ts'
import type { Fate, StateMigration } from './states.ts'

const treeIdOf = (state: State | undefined): unknown =>
  (state?.tree?.definition as { id: string } | undefined)?.id

export class Handover {
  private readonly rt: Runtime
  private readonly old: Store
  private readonly migration: StateMigration
  private readonly fates = new Map<number, Fate>()
  /** What each entity's exit actions raised, as in a frame. It waits for the new definition. */
  private readonly raised = new Map<number, Int32Array>()

  constructor(rt: Runtime, old: Store, migration: StateMigration) {
    this.rt = rt
    this.old = old
    this.migration = migration
  }

  /** Under the old definition: exits the states that do not go on, and aborts the trees that do not. */
  leave(eid: number): void {
    const { rt, old } = this
    const fate = this.migration.fateOf(old.cells, old.rowOf(eid))
    this.fates.set(eid, fate)
    if (old.isFinished(eid) || (fate.lost.length === 0 && old.chart.hosting.length === 0)) return
    const frame = rt.frames.openOn(old, eid)
    for (const state of old.activeStates(eid).reverse()) {
      if (frame.abandoned) break
      if (fate.lost.includes(state.path)) exit(frame, old, state, 0, rt.bus.noEvent)
      else if (
        treeIdOf(state) !== treeIdOf([...fate.sources].find(([, source]) => source === state.path)?.[0])
      ) {
        this.runTree(old, state, eid, 'abort')
      }
    }
    if (frame.waitingEnd !== 0) this.raised.set(eid, frame.waiting.slice(0, frame.waitingEnd))
    frame.waitingEnd = 0
    rt.frames.close()
  }

  /** Under the new one: starts what kept states have gained, and enters what is missing below and beside them. */
  arrive(store: Store, eid: number, unlisted: readonly Deferred[] = []): void {
    const { rt } = this
    const frame = rt.frames.openOn(store, eid)
    const raised = this.raised.get(eid) ?? []
    for (let at = 0; at < raised.length; at += WAITING_WORDS) {
      frame.hold(raised[at], raised[at + 1], raised[at + 2], raised[at + 3])
    }
    if (store.has(eid) && !store.isFinished(eid)) this.resume(frame, store, eid)
    offerReleased(rt, frame, store, unlisted)
    rt.frames.close()
  }

  private resume(frame: Frame, store: Store, eid: number): void {
    const { rt, migration } = this
    const active = store.activeStates(eid)
    const fate = this.fates.get(eid)
    const { kept = [], surviving = [] } = fate ?? {}
    for (const state of kept) {
      if (frame.abandoned) return
      if (!active.includes(state)) continue
      const source = fate?.sources.get(state)
      if (treeIdOf(state) !== treeIdOf(source === undefined ? undefined : this.old.chart.byPath.get(source)))
        this.runTree(store, state, eid, 'start')
      for (const timer of migration.newTimers(fate as Fate, state)) startLateTimer(frame, store, state, timer)
      if (migration.hasNewPeriod(fate as Fate, state)) startLatePeriod(frame, store, state)
    }
    // Another entity's hook may have moved it since its fate was read.
    const isUnmoved = active.length === kept.length && active.every((state, i) => state === kept[i])
    const wanted = migration.complete(isUnmoved ? surviving : active, store.cells, frame.row)
    const missing = wanted.filter((state) => !active.includes(state))
    if (missing.length === 0 || frame.abandoned) return
    const transition = new Transition(missing[0].parent ?? missing[0], '')
    transition.targets = [missing[0]]
    const event = rt.bus.noEvent
    take(frame, store, [new Plan(transition, missing)], 1, event)
    if (store.hasAlways) settle(frame, store, event)
  }

  private runTree(store: Store, state: State, eid: number, call: 'start' | 'abort'): void {
    const { rt } = this
    try {
      state.tree?.activity[call](rt.world, eid, state.tree.host)
    } catch (cause) {
      reportThrow(rt.sim, 'The tree', [store, state, eid, rt.bus.noEvent], cause)
    }
  }
}
