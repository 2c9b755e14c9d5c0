import type { Channel } from '../events/channel.ts'
import { BATCH, TRANSITION } from '../machine/run/frame.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import type { Origin } from './cause.ts'
import { type Cause, causedBy, type Entering, type Link } from './cause.ts'
import type { Log } from './log.ts'
import { senderOf } from './message.ts'
import { Span } from './span.ts'

/** What the engine is doing now, and so what is behind anything that a hook does now. */
export class SpanStack {
  /** The name of the system that is running, or empty. */
  system = ''
  /** The state whose update is running, or ran last. */
  updatingMachine = ''
  updatingPath = ''
  /** The open steps of machines. */
  steps = 0
  top: Span

  private readonly log: Log
  private readonly rt: Runtime
  private readonly stack: Span[]
  private depth = 0

  constructor(log: Log, rt: Runtime) {
    this.log = log
    this.rt = rt
    this.top = new Span(rt.bus.channels[0])
    this.stack = [this.top]
  }

  open(kind: Span['kind']): Span {
    if (++this.depth === this.stack.length) this.stack.push(new Span(this.rt.bus.channels[0]))
    this.top = this.stack[this.depth].open(kind)
    return this.top
  }

  /** Tracing may begin inside a hook, so the end of a span can come without its start. */
  close(kind: Span['kind']): Span | null {
    const closed = this.top
    if (closed.kind !== kind) return null
    this.top = this.stack[--this.depth]
    return closed
  }

  reset(system: string): void {
    this.system = system
    this.depth = this.steps = 0
    this.top = this.stack[0].open('none')
  }

  /** The entity whose hook is sending this payload. An `updateAll` serves many, so the payload has to tell. */
  senderOf(channel: Channel, payload: number, target: number): number {
    const { rt } = this
    if (rt.frames.depth === 0) return 0
    const frame = rt.frames.innermost
    return frame.kind === BATCH ? this.memberOfBatch(senderOf(channel, payload), target) : frame.eid
  }

  originFor(sender: number, target: number): Origin {
    const { log, system } = this
    const cause = this.cause(target, sender)
    return { tick: log.sim.tick, system, entity: sender, generation: log.generationOf(sender), cause }
  }

  /** Null outside any hook. `subject` is the entity that the hook acts on, and `sender` its own. */
  cause(subject: number, sender = 0): Cause | null {
    const { top, rt, log } = this
    if (top.kind === 'step') return causedBy(top.entries[top.frame?.turn ?? 0] ?? null, 'hook')
    if (top.kind === 'pass') return log.inTree('hook', top.entity, top.tree, top.node)
    if (top.kind === 'delivery') {
      const entry = top.last ?? top.published
      return entry === null && top.origin !== null ? top.origin.cause : causedBy(entry, 'hook')
    }
    if (rt.frames.depth === 0 || this.system !== 'StateSystem') return null
    const { outermost } = rt.frames
    if (outermost.kind === TRANSITION) return null
    const entity = outermost.kind === BATCH ? this.memberOfBatch(sender, subject) : outermost.eid
    return entity === 0 ? null : this.entering('update', entity, this.updatingMachine, this.updatingPath)
  }

  entering(link: Link, entity: number, machine: string, path: string): Entering | null {
    const store = this.rt.storeNamed(machine)
    const state = store?.chart.byPath.get(path)
    return store && state ? this.log.entering(link, store, entity, state, false) : null
  }

  private memberOfBatch(first: number, second: number): number {
    const { batch } = this.rt.frames
    if (first > 0 && batch.includes(first)) return first
    if (second > 0 && batch.includes(second)) return second
    return batch.count === 1 ? batch.eids[0] : 0
  }
}
