import type { Plan } from '../machine/compile/chart.ts'
import type { Frame } from '../machine/run/frame.ts'
import type { Store } from '../machine/run/store.ts'
import { CAUSE, type Cause, type Caused, causedBy, FINGERPRINT, isWithin, type Unfinished } from './cause.ts'
import {
  GONE,
  type MailEntry,
  NOTHING,
  type PublishedEntry,
  type TraceMessage,
  type TransitionEntry,
} from './entry.ts'
import type { Log } from './log.ts'
import { readMessage } from './message.ts'
import type { Span } from './span.ts'
import type { SpanStack } from './span-stack.ts'
import { contextOf, deepestOf, statesLeft } from './states.ts'

/** Makes the entries, each with its cause. */
export class EntryBuilder {
  private readonly log: Log
  private readonly spans: SpanStack

  constructor(log: Log, spans: SpanStack) {
    this.log = log
    this.spans = spans
  }

  messageOf(delivery: Span): TraceMessage {
    delivery.message ??= readMessage(this.log, delivery)
    return delivery.message
  }

  mail(kind: MailEntry['kind'], delivery: Span, entity: number, generation: number): void {
    this.log.add({ ...this.aboutMail(delivery, entity, generation), kind })
  }

  /** Subscribers hear it last, but they are fixed from now on. */
  published(delivery: Span): Unfinished<PublishedEntry> {
    const taken = delivery.channel.subscribers.length > 0
    return this.add({ ...this.aboutMail(delivery, 0, 0), kind: 'published', taken })
  }

  deferred(delivery: Span, entity: number, machine: string, state: string): void {
    const about = this.aboutMail(delivery, entity, this.log.generationOf(entity))
    this.log.add({ ...about, kind: 'deferred', machine, state })
  }

  timeScale(entity: number, from: number, to: number): void {
    const { log } = this
    const cause = this.spans.cause(entity)
    log.hasTimeScales = true
    log.add({
      id: log.nextId++,
      kind: 'timeScale',
      tick: log.sim.tick,
      entity,
      generation: log.generationOf(entity),
      from,
      to,
      event: '',
      message: null,
      passed: null,
      refused: NOTHING,
      draws: NOTHING,
      rankings: NOTHING,
      declined: NOTHING,
      [FINGERPRINT]: 0,
      [CAUSE]: cause,
    })
  }

  /** One transition of the frame's entity, before anything has been left. */
  transition(frame: Frame, store: Store, plan: Plan): Unfinished<TransitionEntry> {
    const { log, spans } = this
    const span = spans.top
    const { eid } = frame
    const { transition, entries: entered } = plan
    const { source } = transition
    const starts = transition === store.chart.start && !store.isActive(eid, source)
    const isAlways = source.always.includes(transition)
    const message = span.kind === 'delivery' && !starts && !isAlways ? this.messageOf(span) : null

    let cause: Cause | null = causedBy(null, 'hook')
    if (starts) cause = spans.cause(eid)
    else if (message !== null) cause = causeOfMail(span)
    else if (isAlways) {
      const follows = span.last?.entity === eid && (span.kind === 'delivery' || frame.steps > 1)
      cause = follows ? causedBy(span.last, 'always') : null
    }
    if (cause === null && !starts && message?.how !== 'goTo')
      cause = log.entering('state', store, eid, source, true)

    const choices = isAlways ? span.alwaysChoices : span.eventChoices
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
      passed: choices.guardOf(transition),
      refused: starts ? NOTHING : choices.refusals,
      draws: starts ? NOTHING : choices.draws,
      rankings: starts ? NOTHING : choices.rankings,
      declined: (message && span.declined) ?? NOTHING,
      context: contextOf(store, eid),
      resumed: NOTHING,
      [FINGERPRINT]: 0,
      [CAUSE]: cause,
    })
  }

  node(entity: number, tree: string, node: string, from: string, to: string): Caused {
    const { log, spans } = this
    const span = spans.top
    const message = span.kind === 'delivery' ? this.messageOf(span) : null
    let cause: Cause | null = log.inTree('tree', entity, tree, null)
    if (message !== null) cause = causeOfMail(span) ?? log.inTree('state', entity, tree, node)
    else if (to === 'aborted' && span.interruption !== null) cause = span.interruption
    else if (node === '' && from !== 'running')
      cause = spans.entering('tree', entity, span.machine, span.path)
    const answer = span.checks.get(node)
    // The guard of an `until` says no while its child runs, which is not why it fails.
    const { last } = span
    const childFailed = last?.kind === 'node' && last.to === 'failure' && isWithin(last.node, node)
    const choices = to === 'running' ? span.startChoices : span.eventChoices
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
      passed: answer?.holds && (to === 'running' || to === 'success') ? answer.check : null,
      refused: answer?.holds === false && to === 'failure' && !childFailed ? [answer.check] : NOTHING,
      draws: span.kind === 'pass' ? choices.draws : NOTHING,
      rankings: span.kind === 'pass' ? choices.rankings : NOTHING,
      declined: span.declined ?? NOTHING,
      [FINGERPRINT]: 0,
      [CAUSE]: cause,
    })
  }

  private aboutMail(delivery: Span, entity: number, generation: number) {
    const message = this.messageOf(delivery)
    const choices = delivery.eventChoices
    return {
      id: this.log.nextId++,
      tick: this.log.sim.tick,
      entity,
      generation,
      event: message.event,
      message,
      passed: null,
      refused: choices.refusals,
      draws: choices.draws,
      rankings: choices.rankings,
      declined: delivery.declined ?? NOTHING,
      [FINGERPRINT]: 0,
      [CAUSE]: causeOfMail(delivery),
    }
  }

  private add<Entry extends Caused>(entry: Entry): Entry {
    this.log.add(entry)
    return entry
  }
}

/** Mail that was sent while nothing traced it has a cause, but not one that can be found. */
const causeOfMail = ({ origin }: Span): Cause | null =>
  origin === null ? causedBy(null, 'hook') : origin.cause
