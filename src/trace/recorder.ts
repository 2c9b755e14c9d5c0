import type { Subsystem } from '../../components/subsystem.ts'
import type { Tracer } from '../../components/tracer.ts'
import type { Plan, Transition } from '../machine/compile/chart.ts'
import type { Store } from '../machine/run/store.ts'
import { targetOf } from './choices.ts'
import { MailRecorder } from './mail-recorder.ts'
import type { Span } from './span.ts'

/** Hears the engine's trace points. It is `sim.tracer` only while a buffer, a listener or a watcher needs it. */
export class Recorder extends MailRecorder implements Tracer, Subsystem {
  /** Call it after changing who needs the trace points. */
  attachIfNeeded(): void {
    const { sim, log } = this
    const needed = log.ring.capacity > 0 || log.listeners.length > 0 || this.watcher !== null
    // The end of what was open when it was last detached went unheard.
    if (needed && sim.tracer === null && sim.busy === 0) this.spans.reset('')
    if (!needed) log.dropOrigins()
    sim.tracer = needed ? this : null
  }

  forget(eid: number): void {
    this.log.forget(eid)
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
    this.watcher?.systemBegan(name)
  }

  callEnded(): void {
    if (this.sim.busy > 1) return
    this.log.announce()
    if (this.spans.system !== '') this.watcher?.systemEnded()
    this.spans.system = ''
  }

  settling(): void {
    this.spans.top.alwaysChoices.clear()
  }

  refused(store: object, candidate: object): void {
    this.choicesFor(candidate as Transition).refuse(store as Store, candidate as Transition)
  }

  drew(store: object, candidates: readonly object[], weights: Float64Array, roll: number): void {
    const { rt } = this
    if (!this.log.wants(rt.frames.innermost.eid)) return
    const { top } = this.spans
    if (top.kind === 'pass') {
      const paths = (candidates as { path: string }[]).map(({ path }) => path)
      top.eventChoices.draw(top.tree, paths, weights, roll)
    } else {
      const targets = (candidates as Transition[]).map(targetOf)
      this.choicesFor(candidates[0] as Transition).draw((store as Store).chart.id, targets, weights, roll)
    }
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
    if (plans[0].transition.event !== '') outer.eventChoices.clear()
    const step = spans.open('step')
    step.frame = frame
    if (entries !== null) step.entries.push(...entries)
    spans.steps++
  }

  taken(): void {
    if (this.spans.close('step') !== null && --this.spans.steps === 0) this.log.announce()
  }

  deferred(): void {}
  recalled(): void {}
  skipped(): void {}
  passed(): void {}
  read(): void {}
  weighed(): void {}
  scored(): void {}
  timerResumed(): void {}
  timeScaled(): void {}
  checked(): void {}
  shuffled(): void {}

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
  }

  saved(bytes: Uint8Array): void {
    if (this.log.ring.capacity > 0) this.log.mark(bytes)
    this.watcher?.saved(bytes)
  }

  restored(bytes: Uint8Array): void {
    this.log.rollBack(bytes)
    this.watcher?.restored(bytes)
  }

  private choicesFor({ event }: Transition) {
    return event === '' ? this.spans.top.alwaysChoices : this.spans.top.eventChoices
  }
}
