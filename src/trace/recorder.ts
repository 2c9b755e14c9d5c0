import type { Tracer } from '../../components/tracer.ts'
import type { Plan } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { ChoiceRecorder } from './choice-recorder.ts'
import type { Span } from './span.ts'

/** Hears the engine's trace points. It is `sim.tracer` only while a buffer, a listener or a watcher needs it. */
export class Recorder extends ChoiceRecorder implements Tracer {
  /** Call it after changing who needs the trace points. */
  attachIfNeeded(): void {
    const { sim, log } = this
    const needed = log.ring.capacity > 0 || log.listeners.length > 0 || this.watcher !== null
    // The end of what was open when it was last detached went unheard.
    if (needed && sim.tracer === null && sim.busy === 0) this.spans.reset('')
    if (!needed) log.dropOrigins()
    sim.tracer = needed ? this : null
  }

  get paused(): boolean {
    return this.watcher?.paused ?? false
  }

  mayTick(): boolean {
    return this.watcher?.mayTick() ?? true
  }

  systemBegan(name: string): void {
    this.spans.reset(name)
    this.waiting.clear()
    this.log.isPublishing = false
    this.watcher?.systemBegan(name)
  }

  callEnded(): void {
    if (this.sim.busy > 1) return
    this.log.announce()
    if (this.spans.system !== '') this.watcher?.systemEnded()
    this.spans.system = ''
  }

  taking(store: object, compiled: readonly object[], count: number): void {
    const { spans, rt } = this
    const frame = rt.frames.innermost
    const plans = compiled as readonly Plan[]
    const outer = spans.top
    let entries: Span['entries'] | null = null
    for (let place = 0; place < count; place++) {
      this.watcher?.taking(frame.eid, store as Store, plans[place])
      if (!this.log.wants(frame.eid)) continue
      entries ??= []
      entries.push(this.builder.transition(frame, store as Store, plans[place]))
    }
    outer.last = entries?.at(-1) ?? null
    if (plans[0].transition.event !== '') {
      outer.eventChoices.clear()
      this.markTaken(outer)
    }
    const step = spans.open('step')
    step.frame = frame
    if (entries !== null) step.entries.push(...entries)
    spans.steps++
  }

  taken(): void {
    if (this.spans.close('step') !== null && --this.spans.steps === 0) this.log.announce()
  }

  timerResumed(state: string, key: string, ticksLeft: number): void {
    const { top } = this.spans
    const entry = top.entries[top.frame?.turn ?? 0]
    if (entry !== undefined) entry.resumed = [...entry.resumed, { state, key, ticksLeft }]
  }

  timeScaled(eid: number, from: number, to: number): void {
    if (this.log.wants(eid)) this.builder.timeScale(eid, from, to)
  }

  updating(machine: string, path: string): void {
    this.spans.updatingMachine = machine
    this.spans.updatingPath = path
  }

  beginPass(eid: number, tree: string, machine: string, path: string): void {
    const interruption = this.log.wants(eid) ? this.spans.cause(eid) : null
    const pass = this.spans.open('pass')
    pass.interruption = interruption
    pass.node = null
    pass.entity = eid
    pass.tree = tree
    pass.machine = machine
    pass.path = path
  }

  endPass(): void {
    this.spans.close('pass')
  }

  node(eid: number, tree: string, path: string, from: string, to: string): void {
    const { top } = this.spans
    top.node = to === 'running' ? path : null
    // In a pass, this only says whose hooks follow. In a delivery, the node has heard the event.
    if (from === to && to === 'running' && top.kind !== 'delivery') return
    if (this.log.wants(eid)) top.last = this.builder.node(eid, tree, path, from, to)
    if (top.kind === 'pass') top.eventChoices.clear()
    if (to === 'running') top.startChoices.clear()
  }

  saved(bytes: Uint8Array): void {
    if (this.log.ring.capacity > 0) this.log.mark(bytes)
    this.watcher?.saved(bytes)
  }

  restored(bytes: Uint8Array, isAnotherGame: boolean): void {
    this.log.rollBack(bytes)
    this.watcher?.restored(bytes, isAnotherGame)
  }
}
