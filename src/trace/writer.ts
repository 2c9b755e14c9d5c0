import type { Plan } from '../machine/compile/chart.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Store } from '../machine/run/store.ts'
import { CAUSE, type Cause, type Caused, causedBy, FINGERPRINT } from './cause.ts'
import type { Context } from './context.ts'
import { GONE, type MailEntry, NOTHING, type TraceMessage } from './entry.ts'
import type { Log } from './log.ts'
import { readMessage } from './message.ts'
import type { Scope } from './scope.ts'
import { deepestOf, statesLeft } from './step.ts'

/** Makes the entries, each with its cause. */
export class Writer {
  private readonly log: Log
  private readonly context: Context

  constructor(log: Log, context: Context) {
    this.log = log
    this.context = context
  }

  messageOf(delivery: Scope): TraceMessage {
    delivery.message ??= readMessage(this.log, delivery)
    return delivery.message
  }

  mail(kind: MailEntry['kind'], delivery: Scope, entity: number, generation: number): Caused {
    const message = this.messageOf(delivery)
    return this.add({
      id: this.log.nextId++,
      kind,
      tick: this.log.sim.tick,
      entity,
      generation,
      event: message.event,
      message,
      refused: delivery.eventNotes.refusals,
      draws: delivery.eventNotes.draws,
      [FINGERPRINT]: 0,
      [CAUSE]: causeOfMail(delivery),
    })
  }

  /** One transition of the frame's entity, before anything has been left. */
  transition(frame: Frame, store: Store, plan: Plan): Caused {
    const { log, context } = this
    const scope = context.top
    const { eid } = frame
    const { transition, entries: entered } = plan
    const { source } = transition
    const starts = transition === store.chart.start && !store.isActive(eid, source)
    const isAlways = source.always.includes(transition)
    const message = scope.kind === 'delivery' && !starts && !isAlways ? this.messageOf(scope) : null

    let cause: Cause | null = causedBy(null, 'hook')
    if (starts) cause = context.cause(eid)
    else if (message !== null) cause = causeOfMail(scope)
    else if (isAlways) {
      const follows = scope.last?.entity === eid && (scope.kind === 'delivery' || frame.steps > 1)
      cause = follows ? causedBy(scope.last, 'always') : null
    }
    if (cause === null && !starts && message?.how !== 'goTo')
      cause = log.entering('state', store, eid, source, true)

    const notes = isAlways ? scope.alwaysNotes : scope.eventNotes
    return this.add({
      id: log.nextId++,
      kind: 'transition',
      tick: log.sim.tick,
      entity: eid,
      generation: log.generationOf(eid),
      machine: store.chart.id,
      from: starts ? '' : (deepestOf(statesLeft(eid, store, plan)) ?? source).path,
      to: (deepestOf(entered) ?? source).path,
      entered: entered.map(({ path }) => path),
      event: message?.event ?? (starts ? 'start' : isAlways ? 'always' : transition.event || 'goTo'),
      message,
      refused: starts ? NOTHING : notes.refusals,
      draws: starts ? NOTHING : notes.draws,
      [FINGERPRINT]: 0,
      [CAUSE]: cause,
    })
  }

  node(entity: number, tree: string, node: string, from: string, to: string): Caused {
    const { log, context } = this
    const scope = context.top
    const message = scope.kind === 'delivery' ? this.messageOf(scope) : null
    let cause: Cause | null = log.inTree('tree', entity, tree, null)
    if (message !== null) cause = causeOfMail(scope) ?? log.inTree('state', entity, tree, node)
    else if (to === 'aborted' && scope.interruption !== null) cause = scope.interruption
    else if (node === '' && from !== 'running')
      cause = context.entering('tree', entity, scope.machine, scope.path)
    return this.add({
      id: log.nextId++,
      kind: 'node',
      tick: log.sim.tick,
      entity,
      generation: log.sim.roster?.has(entity) ? log.generationOf(entity) : GONE,
      machine: tree,
      node,
      from,
      to,
      event: message?.event ?? '',
      message,
      refused: NOTHING,
      draws: scope.kind === 'pass' ? scope.eventNotes.draws : NOTHING,
      [FINGERPRINT]: 0,
      [CAUSE]: cause,
    })
  }

  private add(entry: Caused): Caused {
    this.log.add(entry)
    return entry
  }
}

/** Mail that was sent while nothing traced it has a cause, but not one that can be found. */
const causeOfMail = ({ origin }: Scope): Cause | null =>
  origin === null ? causedBy(null, 'hook') : origin.cause
